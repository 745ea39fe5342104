//! What leaves the window as a file for others: a map to print, and a replay for the players.

use std::collections::HashMap;

use bevy_egui::egui::{Color32, Pos2, Vec2, vec2};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use resvg::tiny_skia::{Pixmap, PixmapPaint, Transform};

use super::centre_of;
use crate::{
    app::ui::{
        art::{self, Art},
        theme,
    },
    battle::{Audience, Battle, Unit},
    board::{Board, Hex},
    content::{Look, Setup},
    host::{Follower, Host},
    projection::Projection,
    record::Record,
    scenario::printable,
    words::{Line, Tone, describe},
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
fn placed(art: Art, at: Pos2, size: f32, fill: Color32) -> Markup {
    let Pos2 { x, y } = (at + FIRST_CENTRE) * 64.0;
    let transform = format!("translate({x:.0} {y:.0})scale({:.2})", size / 2.0);
    html! { g transform=(transform) fill=(fill.to_hex()) { (PreEscaped(art.svg())) } }
}

fn tile(battle: &Battle, audience: Audience, hex: Hex) -> Markup {
    let terrain = battle.terrain_at(hex).filter(|_| battle.has_explored(audience, hex));
    let art = Art::tile(terrain.map_or(Look::Void, |it| it.look), battle.setup().theme, hex);
    placed(art, centre_of(hex), 2.0, Color32::BLACK)
}

fn token(battle: &Battle, unit: &Unit) -> Markup {
    let sheet = battle.sheet(unit);
    let at = centre_of(unit.hex);
    let name = battle.name(unit.id);
    let parts = Art::emblem_from(None, sheet.icon, sheet.is_hero()).on_token(unit.party);
    let Pos2 { x, y } = ((at + FIRST_CENTRE) * 64.0).round();
    let health = describe::health(battle, unit);
    html! {
        g opacity=(if unit.is_up() { 1.0 } else { 0.35 }) {
            title { (printable(&name)) ": " (health.label) }
            @for (art, size, colour) in parts { (placed(art, at, 1.42 * size, colour)) }
            rect x=(x - 34.0) y=(y + 36.0) width=((68.0 * health.share).round()) height="9"
                fill=(theme::health(health.share).to_hex()) {}
            text x=(x) y=(y - 46.0) { (printable(&name)) }
        }
    }
}

/// The terrain that differs from `start`'s or has been explored since, and the units.
fn picture(start: &Battle, projection: &Projection) -> Result<Markup, String> {
    let battle = projection.battle()?;
    let audience = projection.audience;
    let known =
        |battle: &Battle, hex| (battle.board().terrain(hex), battle.has_explored(audience, hex));
    let changed = battle.board().hexes().filter(|&hex| known(&battle, hex) != known(start, hex));
    Ok(html! {
        @for hex in changed { (tile(&battle, audience, hex)) }
        @for unit in battle.units().iter().filter(|it| it.is_on_board()) { (token(&battle, unit)) }
    })
}

const PAGE: &str = include_str!("../../../assets/pages/players-replay.html");

/// One page made from the players' feed alone: pictures of the board, and their log.
pub fn players_replay(record: &Record) -> String {
    page_of_feed(record).expect("a feed that was made here can be followed")
}

fn page_of_feed(record: &Record) -> Result<String, String> {
    let mut follower = Follower::default();
    let mut updates = Host::new(record.clone()).news(record.terms.players()).into_iter();
    follower.follow(updates.next().unwrap_or_default())?;
    let start = follower.projection()?.battle()?;
    let audience = follower.projection()?.audience;
    let setup = start.setup();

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
    let lines = frames.iter().zip(ends).map(|(frame, end)| &follower.log()[frame.1..end]);
    let (width, height) = extent(&setup.board);
    let view_box = format!("0 -16 {:.0} {:.0}", 64.0 * width, 64.0 * height + 16.0);
    let page = html! {
        (DOCTYPE)
        meta charset="utf-8";
        title { (printable(&setup.name)) }
        (PreEscaped(PAGE))
        div style="position:absolute;width:0;height:0;overflow:hidden" {
            (PreEscaped(art::definitions()))
        }
        section #log {
            h2 { (printable(&setup.name)) }
            @for lines in lines {
                div {
                    @for Line { tone, text, .. } in lines {
                        p class=(format!("{tone:?}")) { (printable(text)) }
                    }
                }
            }
        }
        svg #board viewBox=(view_box) {
            @for hex in setup.board.hexes() { (tile(&start, audience, hex)) }
            @for (picture, _) in &frames { g.frame { (picture) } }
        }
    };
    Ok(page.into_string())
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
