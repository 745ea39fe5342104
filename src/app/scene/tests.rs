//! The draw list, without a window.

use std::collections::HashSet;

use super::{
    drawing::{Layer, Piece},
    scenery,
    site::{Ground, Sign, Site},
    *,
};
use crate::{
    app::ui::art::Art,
    battle::Battle,
    board::hex_at,
    content::{Look, Theme, keywords},
    projection::Sight,
    testing::Sketch,
};

fn site_of(rows: &[&str]) -> Site {
    let setup = Sketch::on(rows).red("A", (0, 0), "").blue("B", (1, 0), "").setup();
    Site::of(&setup, &setup.board, |_| Sight::InView)
}

#[test]
fn all_scenery_of_every_theme_has_a_drawing() {
    let mut all = HashSet::new();
    for theme in keywords::<Theme>() {
        let cells = keywords::<Look>().into_iter().flat_map(|look| [Ground::plain(look); 12]);
        for (_, piece) in scenery::of(&Site::new(theme, 12, cells.collect())) {
            if let Piece::Stamps(art, _) = piece {
                // A theme changes only the colours.
                all.insert(match art {
                    Art::Scenery { name, variant, .. } => {
                        Art::Scenery { name, variant, theme: Theme::Grass }
                    }
                    other => other,
                });
            }
        }
    }
    assert!(all.len() > 50);
    for art in all {
        assert!(art.raster(24).pixels().iter().any(|it| it.alpha() > 0), "{art:?} is blank");
    }
}

#[test]
fn every_look_is_drawn_in_its_own_way() {
    let mut seen = HashSet::new();
    for look in keywords::<Look>() {
        let site = Site::new(Theme::Grass, 1, vec![Ground::plain(look)]);
        let mut drawing = drawing::Drawing::default();
        weather::Weather::of(&site).draw(&mut drawing, site.extent(), 0.0, true);
        let drawn = format!("{:?} {:?}", scenery::sample(&site), drawing.finish());
        assert!(seen.insert(drawn), "{look:?} has a twin");
    }
}

#[test]
fn signs_tell_the_rules_of_terrain() {
    let site = site_of(&[". . T = ~ ^ _ #"]);
    let signs = |column| site.at(hex_at(column, 0)).unwrap().signs;
    assert_eq!(signs(0), [None, None]);
    assert_eq!(signs(2), [Some(Sign::Cover), Some(Sign::Slow)]);
    let alone = [Sign::Cover, Sign::Slow, Sign::Harm, Sign::Fall].map(|sign| [Some(sign), None]);
    assert_eq!([3, 4, 5, 6].map(signs), alone);
}

#[test]
fn nothing_that_is_only_scenery_stands_on_the_board() {
    let site = site_of(&[". . . . . ."; 6]);
    let pieces = scenery::of(&site);
    assert!(pieces.iter().any(|((layer, _), _)| *layer == Layer::Beyond));
    assert!(pieces.iter().all(|((layer, _), _)| *layer != Layer::Standing));
    let veiled = pieces.iter().find_map(|(depth, piece)| match piece {
        Piece::Patch(hexes, _) if depth.0 == Layer::Veil => Some(hexes),
        _ => None,
    });
    assert!(veiled.unwrap().iter().all(|&hex| site.at(hex).is_none()));
}

#[test]
fn figures_face_their_nearest_foe() {
    let sketch = Sketch::on(&[". . . . . . . ."]).red("A", (3, 0), "");
    let battle = Battle::new(sketch.blue("B", (1, 0), "").blue("C", (7, 0), "").setup());
    let facing: Vec<_> = battle.units().iter().map(|it| Pose::of(&battle, it).faces_left).collect();
    assert_eq!(facing, [true, false, true]);
}
