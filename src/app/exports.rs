//! What leaves the window as a file for others: a map to print, and a replay for the players.

use std::collections::HashMap;

use bevy_egui::egui::{Color32, Pos2, Vec2, vec2};
use resvg::tiny_skia::{Pixmap, PixmapPaint, Transform};

use super::{
    art::{self, Art},
    play::centre_of,
    theme,
};
use crate::{
    battle::{Battle, Unit, View},
    board::{Board, Hex},
    content::{Look, Setup},
    record::Record,
    words::{Narrator, Tone, describe, html},
};

/// The board's width and height in hex radii, with the first hex's centre at [`FIRST_CENTRE`].
fn extent(board: &Board) -> (f32, f32) {
    let overhang = if board.rows() > 1 { 0.5 } else { 0.0 };
    (3_f32.sqrt() * (board.columns() as f32 + overhang), 1.5 * board.rows() as f32 + 0.5)
}

const FIRST_CENTRE: Vec2 = vec2(0.866_025_4, 1.0);

/// The terrain alone, with hexes 140 pixels from side to side unless the map is huge.
pub fn map_png(setup: &Setup) -> Result<Vec<u8>, String> {
    const LONGEST_SIDE: f32 = 8_192.0;
    let (width, height) = extent(&setup.board);
    let radius = (140.0 / 3_f32.sqrt()).min(LONGEST_SIDE / width.max(height));
    let mut sheet = Pixmap::new((width * radius).round() as u32, (height * radius).round() as u32)
        .ok_or("There is no map to export.")?;
    let mut tiles = HashMap::new();
    for (hex, kind) in setup.board.hexes().zip(setup.board.kinds()) {
        let art = Art::tile(setup.content[kind].look, setup.theme, hex);
        let tile =
            tiles.entry(art).or_insert_with(|| art.drawing().raster((2.0 * radius).round() as u32));
        let corner = (centre_of(hex) + FIRST_CENTRE) * radius - Vec2::splat(radius);
        sheet.draw_pixmap(
            corner.x.round() as i32,
            corner.y.round() as i32,
            tile.as_ref(),
            &PixmapPaint::default(),
            Transform::identity(),
            None,
        );
    }
    sheet.encode_png().map_err(|error| error.to_string())
}

/// `art` at `size` hex radii, on a board whose hexes have a radius of 64.
fn placed(art: Art, at: Pos2, size: f32, fill: Color32) -> String {
    let (Pos2 { x, y }, fill) = ((at + FIRST_CENTRE) * 64.0, fill.to_hex());
    format!(
        r#"<g transform="translate({x:.0} {y:.0})scale({:.2})" fill="{fill}">{}</g>"#,
        size / 2.0,
        art.svg()
    )
}

fn tile(battle: &Battle, hex: Hex) -> String {
    let look = battle.terrain_at(hex).map_or(Look::Void, |terrain| terrain.look);
    placed(Art::tile(look, battle.setup().theme, hex), centre_of(hex), 2.0, Color32::BLACK)
}

fn token(view: &View<'_>, unit: &Unit) -> String {
    let (sheet, at, name) = (view.sheet(unit), centre_of(unit.hex), html(&view.name(unit.id)));
    let parts = Art::emblem_from(None, sheet.icon, sheet.is_hero()).on_token(unit.party);
    let parts: String =
        parts.into_iter().map(|(art, size, colour)| placed(art, at, 1.42 * size, colour)).collect();
    let (Pos2 { x, y }, health) = ((at + FIRST_CENTRE) * 64.0, describe::health(view, unit));
    let bar = format!(
        r#"<rect x="{:.0}" y="{:.0}" width="{:.0}" height="9" fill="{}"/>"#,
        x - 34.0,
        y + 36.0,
        68.0 * health.share,
        theme::health(health.share).to_hex()
    );
    let opacity = if unit.is_up() { 1.0 } else { 0.35 };
    format!(
        r#"<g opacity="{opacity}"><title>{name}: {}</title>{parts}{bar}<text x="{x:.0}" y="{:.0}">{name}</text></g>"#,
        health.label,
        y - 46.0
    )
}

const PAGE: &str = include_str!("../../assets/pages/players-replay.html");

/// One page that holds only what the players' screen showed: pictures of the board, and their log.
pub fn players_replay(record: &Record) -> String {
    let (setup, audience) = (record.terms.setup(), record.terms.players());
    let mut narrator = Narrator::new(Battle::new(setup.clone()), audience);
    let ground: String = setup.board.hexes().map(|hex| tile(narrator.battle(), hex)).collect();
    let (mut frames, mut log, mut latest, mut events) =
        (String::new(), String::new(), String::new(), 0..);
    for count in [0]
        .into_iter()
        .chain(record.steps()[..record.cursor()].iter().map(|step| step.events.len()))
    {
        let told = narrator.lines().len();
        events.by_ref().take(count).for_each(|index| record.tell(index, &mut narrator));
        let view = narrator.battle().view(audience);
        let changed = view.snapshot().terrain.into_iter().map(|(hex, _)| tile(&view, hex));
        let picture: String = changed
            .chain(
                view.units()
                    .iter()
                    .filter(|unit| unit.is_on_board())
                    .map(|unit| token(&view, unit)),
            )
            .collect();
        // A step that showed nothing gets no frame, which would tell that there was one.
        if frames.is_empty() || picture != latest || narrator.lines().len() > told {
            let line = |(tone, text): (Tone, &str)| format!("<p class={tone:?}>{}", html(text));
            let lines: String =
                narrator.lines()[told..].iter().map(|each| line((each.tone, &each.text))).collect();
            frames += &format!("<g class=frame>{picture}</g>\n");
            log += &format!("<div>{lines}</div>\n");
            latest = picture;
        }
    }
    let ((width, height), title) = (extent(&setup.board), html(&setup.name));
    format!(
        "<!doctype html>\n<meta charset=utf-8><title>{title}</title>{PAGE}<div \
         style='position:absolute;width:0;height:0;overflow:hidden'>{}</div>\n<section \
         id=log><h2>{title}</h2>\n{log}</section><svg id=board viewBox='0 -16 {:.0} \
         {:.0}'>{ground}\n{frames}</svg>\n",
        art::definitions(),
        64.0 * width,
        64.0 * height + 16.0,
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Sketch;

    #[test]
    fn an_exported_map_has_hexes_of_140_pixels() {
        let setup =
            Sketch::on(&[". . ~", ". . ."]).red("A", (0, 0), "").blue("B", (1, 0), "").setup();
        let sheet = Pixmap::decode_png(&map_png(&setup).unwrap()).unwrap();
        let [grass, water] = [70, 350].map(|x| sheet.pixel(x, 80).unwrap());
        assert_eq!((sheet.width(), sheet.height()), (490, 283));
        assert!(grass.green() > grass.blue() && water.blue() > water.green());
    }
}
