//! What leaves the window as a file for others: a map to print, and a replay for the players.

use std::{borrow::Cow, collections::HashMap};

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
    host::{Follower, Host},
    projection::Projection,
    record::Record,
    words::{Line, Tone, describe, html},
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

/// The terrain that differs from `start`'s, and the units.
fn picture(start: &Battle, projection: &Projection) -> Result<String, String> {
    let battle = projection.battle()?;
    let view = View::whole(Cow::Borrowed(&battle), projection.audience);
    let is_changed = |&hex: &Hex| view.board().terrain(hex) != start.board().terrain(hex);
    let tiles = view.board().hexes().filter(is_changed).map(|hex| tile(&view, hex));
    let units = view.units().iter().filter(|unit| unit.is_on_board());
    Ok(tiles.chain(units.map(|unit| token(&view, unit))).collect())
}

const PAGE: &str = include_str!("../../assets/pages/players-replay.html");

/// One page made from the players' feed alone: pictures of the board, and their log.
pub fn players_replay(record: &Record) -> String {
    page_of_feed(record).expect("a feed that was made here can be followed")
}

fn page_of_feed(record: &Record) -> Result<String, String> {
    let mut follower = Follower::default();
    let mut updates = Host::new(record.clone()).news(record.terms.players()).into_iter();
    follower.follow(updates.next().unwrap_or_default())?;
    let start = follower.projection()?.battle()?;
    let setup = start.setup();
    let ground: String = setup.board.hexes().map(|hex| tile(&start, hex)).collect();
    // Each frame is its picture, and how many lines of the log it comes after.
    let mut frames = vec![(picture(&start, &follower.projection()?)?, 0)];
    for update in updates {
        let told = follower.log().len();
        follower.follow(update)?;
        // A deed shares a frame with its arithmetic.
        let opens_frame = follower.caption().is_some_and(|caption| {
            !caption.revises && caption.lines.iter().any(|(tone, _)| *tone != Tone::Arithmetic)
        });
        let latest = picture(&start, &follower.projection()?)?;
        match frames.last_mut() {
            Some(frame) if !opens_frame => frame.0 = latest,
            _ => frames.push((latest, told)),
        }
    }
    let ends = frames.iter().skip(1).map(|frame| frame.1).chain([follower.log().len()]);
    let line = |line: &Line| format!("<p class={:?}>{}", line.tone, html(&line.text));
    let lines = frames.iter().zip(ends).map(|(frame, end)| &follower.log()[frame.1..end]);
    let log: String = lines
        .map(|lines| format!("<div>{}</div>\n", String::from_iter(lines.iter().map(line))))
        .collect();
    let frames: String =
        frames.iter().map(|frame| format!("<g class=frame>{}</g>\n", frame.0)).collect();
    let ((width, height), title) = (extent(&setup.board), html(&setup.name));
    Ok(format!(
        "<!doctype html>\n<meta charset=utf-8><title>{title}</title>{PAGE}<div \
         style='position:absolute;width:0;height:0;overflow:hidden'>{}</div>\n<section \
         id=log><h2>{title}</h2>\n{log}</section><svg id=board viewBox='0 -16 {:.0} \
         {:.0}'>{ground}\n{frames}</svg>\n",
        art::definitions(),
        64.0 * width,
        64.0 * height + 16.0,
    ))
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
