//! All of a site that stands still: its ground, walls, trees and props, its signs, and its fog.

use std::{collections::HashMap, f32::consts::TAU};

use bevy_egui::egui::{Color32, Pos2, Rect, Vec2, vec2};

use super::{
    centre_of,
    drawing::{Depth, Drawing, Layer, Piece, Stamp, jitter, noise},
    pools::{self, Pool},
    site::{Ground, Sign, Site, standing_art},
};
use crate::{
    app::ui::{
        art::Art,
        palette::{INK, Palette, darker, lighter},
        theme,
    },
    board::Hex,
    content::Look,
    projection::Sight,
};

/// The size at which scenery's hex, of radius 50 in its art, is a hex of the board.
pub const PROP_SIZE: f32 = 2.56;
/// How much higher than the ground these are drawn.
const WALL_HEIGHT: f32 = 0.42;
pub const LEDGE_HEIGHT: f32 = 0.24;
const SHADOWS: Depth = (Layer::Shadows, 0);

pub fn of(site: &Site) -> Vec<(Depth, Piece)> {
    let mut scenery = Scenery::new(site);
    let board: Vec<_> = site.grounds().map(|(hex, _)| hex).collect();
    let beyond: Vec<_> = site.beyond().collect();
    let all = [board.as_slice(), &beyond].concat();
    scenery.soil(&all);
    scenery.terrain(&all);
    scenery.surroundings(&board, beyond);
    scenery.signs();
    scenery.fog(&all);
    scenery.drawing.finish()
}

/// The board of `site` with nothing under it or round it.
pub fn sample(site: &Site) -> Vec<(Depth, Piece)> {
    let mut scenery = Scenery::new(site);
    scenery.terrain(&site.grounds().map(|(hex, _)| hex).collect::<Vec<_>>());
    scenery.drawing.finish()
}

pub(super) struct Scenery<'a> {
    site: &'a Site,
    pub palette: &'static Palette,
    pub drawing: Drawing,
}

impl<'a> Scenery<'a> {
    pub fn new(site: &'a Site) -> Self {
        Self { site, palette: Palette::of(site.theme), drawing: Drawing::default() }
    }

    pub fn art(&self, name: &'static str) -> Art {
        Art::Scenery { name, variant: None, theme: self.site.theme }
    }

    fn one_of(&self, name: &'static str, variants: u8, hex: Hex) -> Art {
        let variant = Some((noise(hex, 7) * f32::from(variants)) as u8);
        Art::Scenery { name, variant, theme: self.site.theme }
    }

    /// The ground's colour, with broad patches of light and shade.
    fn soil(&mut self, hexes: &[Hex]) {
        let Palette { ground, growth, .. } = *self.palette;
        self.drawing.plate((Layer::Soil, 0), self.site.extent(), 0.0, ground);
        for &hex in hexes.iter().filter(|hex| hex.x % 3 == 0 && hex.y % 2 == 0) {
            let colour = [growth, darker(ground, 0.11), lighter(ground, 0.1)];
            let colour = colour[(3.0 * noise(hex, 4)) as usize].gamma_multiply(0.75);
            let patch = Stamp::at(centre_of(hex) + jitter(hex, 5, 1.6), 5.0 + 2.5 * noise(hex, 6));
            let patch = patch.stretched(1.0, 0.7).tinted(colour);
            self.drawing.stamp((Layer::Soil, 1), Art::Stencil("glow"), patch);
        }
    }

    fn terrain(&mut self, hexes: &[Hex]) {
        pools::draw(&mut self.drawing, self.site, hexes);
        for &hex in hexes {
            if let Some(ground) = self.site.at(hex) {
                self.floor(
                    hex,
                    Ground { look: self.site.floor_at(hex).unwrap_or(ground.look), ..ground },
                );
                self.standing(hex, ground);
            }
        }
    }

    fn floor(&mut self, hex: Hex, ground: Ground) {
        let centre = centre_of(hex);
        let whole = Stamp::at(centre, PROP_SIZE);
        let lift = if ground.is_raised { vec2(0.0, LEDGE_HEIGHT) } else { Vec2::ZERO };
        if ground.is_raised {
            let top = Stamp::at(centre - lift, PROP_SIZE);
            self.shadow((Layer::Decks, -2), centre + vec2(0.2, 0.25), Vec2::splat(2.6));
            self.drawing.stamp((Layer::Decks, 0), self.art("wall-rim"), top);
            self.drawing.stamp((Layer::Decks, 1), self.art("ledge-side"), whole);
            self.drawing.stamp((Layer::Decks, 2), self.art("ledge-top"), top);
        }
        let lying = match ground.look {
            Look::Planks => Some(self.art("planks")),
            Look::RottenPlanks => Some(self.art("rotten-planks")),
            Look::RopeBridge => Some(self.art("rope-bridge")),
            Look::Trapdoor => Some(self.art("trapdoor")),
            Look::Rubble => Some(self.one_of("rubble", 2, hex)),
            Look::Embers | Look::Flames => Some(self.art("coals")),
            Look::Oil => Some(self.art("sheen")),
            _ => None,
        };
        if ground.look.is_deck() {
            self.drawing.stamp((Layer::Decks, -1), self.art("deck-side"), whole);
        }
        if let Some(art) = lying {
            let is_round = matches!(ground.look, Look::Embers | Look::Flames);
            let turn = if is_round { TAU * noise(hex, 8) } else { 0.0 };
            let stray = jitter(hex, 17, if ground.look == Look::Oil { 0.25 } else { 0.0 });
            let stamp = Stamp::at(centre - lift + stray, PROP_SIZE).turned(turn);
            self.drawing.stamp((Layer::Decks, 3), art, stamp);
        } else if !matches!(ground.look, Look::Water | Look::Chasm | Look::Wall) {
            self.litter(hex);
        }
        if !matches!(ground.look, Look::Chasm | Look::Wall | Look::CrackedWall) {
            let line = Stamp::at(centre - lift, 2.0).tinted(Color32::from_black_alpha(60));
            self.drawing.stamp((Layer::Grid, 0), Art::Stencil("grid"), line);
        }
    }

    fn litter(&mut self, hex: Hex) {
        let stamp = if self.palette.is_paved {
            Stamp::at(centre_of(hex), PROP_SIZE).turned((6.0 * noise(hex, 9)).floor() * TAU / 6.0)
        } else if noise(hex, 10) < 0.7 {
            let facing = if noise(hex, 9) < 0.5 { -1.0 } else { 1.0 };
            Stamp::at(centre_of(hex) + jitter(hex, 11, 0.15), PROP_SIZE).stretched(facing, 1.0)
        } else {
            return;
        };
        self.drawing.stamp((Layer::Litter, 0), self.one_of(self.palette.litter, 3, hex), stamp);
    }

    pub fn shadow(&mut self, depth: Depth, centre: Pos2, size: Vec2) {
        let shadow = Stamp { size, ..Stamp::at(centre, 1.0).tinted(Color32::from_black_alpha(84)) };
        self.drawing.stamp(depth, Art::Stencil("shadow"), shadow);
    }

    fn standing(&mut self, hex: Hex, ground: Ground) {
        match ground.look {
            Look::Wall | Look::CrackedWall => return self.wall(hex, ground.look),
            Look::Trees => return self.tree(hex, (Layer::Standing, 2 * hex.y + 1), 0.06),
            _ => {}
        }
        let Some(name) = standing_art(ground.look) else { return };
        self.shadow(SHADOWS, centre_of(hex) + vec2(0.16, 0.46), vec2(1.8, 0.75));
        let stamp = Stamp::at(centre_of(hex), PROP_SIZE);
        self.drawing.stamp((Layer::Standing, 2 * hex.y + 1), self.art(name), stamp);
    }

    fn tree(&mut self, hex: Hex, depth: Depth, stray: f32) {
        let centre = centre_of(hex) + jitter(hex, 12, stray);
        self.shadow(SHADOWS, centre + vec2(0.2, 0.48), vec2(2.0, 0.9));
        let tree = Stamp::at(centre, PROP_SIZE * (0.94 + 0.12 * noise(hex, 13)));
        self.drawing.stamp(depth, self.one_of(self.palette.tree, 2, hex), tree);
    }

    /// A row's tops cover the sides of the row behind, so that walls that touch are one mass.
    fn wall(&mut self, hex: Hex, look: Look) {
        let foot = Stamp::at(centre_of(hex), PROP_SIZE);
        let top = Stamp { centre: foot.centre - vec2(0.0, WALL_HEIGHT), ..foot };
        let is_wall = |near: Hex| {
            self.site.at(near).is_some_and(|it| matches!(it.look, Look::Wall | Look::CrackedWall))
        };
        if !hex.all_neighbors().into_iter().all(is_wall) {
            self.shadow(SHADOWS, foot.centre + vec2(0.3, 0.3), Vec2::splat(2.8));
            self.drawing.stamp((Layer::Standing, i32::MIN), self.art("wall-rim"), top);
            self.drawing.stamp((Layer::Standing, i32::MIN + 1), self.art("wall-side"), foot);
        }
        self.drawing.stamp((Layer::Standing, 2 * hex.y), self.one_of("wall-top", 2, hex), top);
        if look == Look::CrackedWall {
            self.drawing.stamp((Layer::Standing, i32::MAX), self.art("cracks"), top);
        }
    }

    /// What lies off the board is dimmed and fenced off, so that nobody takes it for cover.
    fn surroundings(&mut self, board: &[Hex], beyond: Vec<Hex>) {
        let site = self.site;
        let Palette { night, wildness, is_paved, .. } = *self.palette;
        for &hex in beyond.iter().filter(|&&hex| Pool::at(site, hex).is_none()) {
            let is_clear = |near| Pool::at(site, near).is_none() && site.at(near).is_none();
            let density = wildness * (0.5 + 0.16 * site.distance_to(hex) as f32).min(1.0);
            if noise(hex, 14) >= density || !hex.all_neighbors().into_iter().all(is_clear) {
                self.litter(hex);
            } else if noise(hex, 15) < if is_paved { 0.3 } else { 0.88 } {
                self.tree(hex, (Layer::Beyond, hex.y), 0.4);
            } else {
                let rocks = Stamp::at(centre_of(hex), PROP_SIZE);
                self.drawing.stamp((Layer::Decks, 3), self.one_of("rubble", 2, hex), rocks);
            }
        }
        let veil = night.lerp_to_gamma(Color32::BLACK, 0.45);
        let veil = veil.gamma_multiply(if is_paved { 0.62 } else { 0.44 });
        self.drawing.add((Layer::Veil, 0), Piece::Patch(beyond, veil));
        let fence = darker(night, 0.2).lerp_to_gamma(self.palette.ground, 0.2);
        self.drawing.outline((Layer::Veil, 1), board, |hex| site.at(hex).is_some(), fence);
        self.frame();
    }

    /// The scenery fades into the night, which has no end.
    fn frame(&mut self) {
        const FADE: f32 = 6.0;
        const FAR: f32 = 10_000.0;
        let extent = self.site.extent();
        let night = self.palette.night;
        for quarter in 0..4_u8 {
            let angle = f32::from(quarter) * TAU / 4.0;
            let outwards = Vec2::angled(angle).round();
            let reach = (extent.size() * outwards).length() / 2.0;
            let size = vec2(FADE, (extent.size() * outwards.rot90()).length());
            let centre = extent.center() + outwards * (reach - FADE / 2.0);
            let fade = Stamp { size, ..Stamp::at(centre, 1.0).turned(angle).tinted(night) };
            self.drawing.stamp((Layer::Frame, 0), Art::Stencil("fade"), fade);
            let centre = extent.center() + outwards * (reach + FAR - 0.2);
            let rest = Rect::from_center_size(centre, Vec2::splat(2.0 * FAR));
            self.drawing.plate((Layer::Frame, 1), rest, 0.0, night);
        }
    }

    /// A stretch of like terrain shares its signs, or a river would be all signs.
    pub fn signs(&mut self) {
        let mut signed = HashMap::new();
        for (hex, ground) in self.site.grounds().filter(|(_, it)| it.signs[0].is_some()) {
            let kind = (ground.look, ground.signs);
            let spacing = match ground.look {
                Look::Water | Look::Chasm => 2,
                look => u32::from(matches!(look, Look::Trees | Look::Rubble | Look::Ledge)),
            };
            if hex.range(spacing).any(|near| signed.get(&near) == Some(&kind)) {
                continue;
            }
            signed.insert(hex, kind);
            let count = ground.signs.iter().flatten().count() as f32;
            for (index, sign) in ground.signs.into_iter().flatten().enumerate() {
                let centre =
                    centre_of(hex) + vec2(0.44 * (index as f32 - (count - 1.0) / 2.0), 0.62);
                let (name, colour) = match sign {
                    Sign::Fall => ("drops-away", theme::BAD),
                    Sign::Harm => ("harms", Color32::from_rgb(0xff, 0xa8, 0x38)),
                    Sign::Status => ("hinders", theme::BAD),
                    Sign::Height => ("raises", theme::GOLD),
                    Sign::Cover => ("covers", Color32::from_rgb(0xbf, 0xdc, 0xff)),
                    Sign::Slow => ("slows", Color32::from_rgb(0xe6, 0xcf, 0x9c)),
                };
                let disc = Stamp::at(centre, 0.5).tinted(INK);
                self.drawing.stamp((Layer::Signs, 0), Art::Stencil("disc"), disc);
                let glyph = Stamp::at(centre, 0.34).tinted(colour);
                self.drawing.stamp((Layer::Signs, 1), Art::Stencil(name), glyph);
            }
        }
    }

    /// Cloud covers what has never been seen, and dusk lies on what is only remembered.
    pub fn fog(&mut self, hexes: &[Hex]) {
        let site = self.site;
        let sight = |hex| site.source_of(hex).map_or(Sight::InView, |ground| ground.sight);
        let those = |wanted| hexes.iter().copied().filter(move |&hex| sight(hex) == wanted);
        let cloud = lighter(self.palette.night, 0.09);
        let remembered: Vec<_> = those(Sight::Remembered).collect();
        for &hex in remembered.iter().filter(|&&hex| site.at(hex).is_some()) {
            let hatch = Stamp::at(centre_of(hex), 2.0).tinted(cloud.gamma_multiply(0.25));
            self.drawing.stamp((Layer::Fog, 1), Art::Stencil("hatch"), hatch);
        }
        self.drawing.add((Layer::Fog, 0), Piece::Patch(remembered, cloud.gamma_multiply(0.6)));
        self.drawing.add((Layer::Fog, 3), Piece::Patch(those(Sight::Unexplored).collect(), cloud));
        for hex in those(Sight::Unexplored) {
            let centre = centre_of(hex);
            if hex.all_neighbors().into_iter().any(|next| sight(next) != Sight::Unexplored) {
                let edge = Stamp::at(centre, 3.0).tinted(cloud);
                self.drawing.stamp((Layer::Fog, 2), Art::Stencil("shadow"), edge);
            } else if noise(hex, 16) < 0.25 {
                let billow = Stamp::at(centre, 4.4).stretched(1.0, 0.6).tinted(lighter(cloud, 0.1));
                self.drawing.stamp((Layer::Fog, 4), Art::Stencil("glow"), billow);
            }
            if site.at(hex).is_some() {
                let line = Stamp::at(centre, 2.0).tinted(lighter(cloud, 0.1));
                self.drawing.stamp((Layer::Fog, 5), Art::Stencil("grid"), line);
            }
        }
    }
}
