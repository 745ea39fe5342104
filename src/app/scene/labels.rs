//! The plates on the board. All go through one placer, so that none lies over a unit, a pane or
//! another plate.

use std::{f32::consts::TAU, sync::LazyLock};

use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::{Scene, Viewport};
use crate::{
    app::ui::{theme, widgets},
    board::Hex,
};

const PADDING: Vec2 = vec2(8.0, 3.0);
/// Between a plate and anything else.
const CLEARANCE: f32 = 2.0;
/// How far from what it is about a plate may go, in its own heights: at its full length, and at all.
const GAPS: [f32; 9] = [0.0, 0.5, 1.1, 1.8, 2.6, 3.6, 4.8, 6.4, 8.5];
const GAPS_AT_FULL_LENGTH: usize = 6;

/// The points of a square round the origin, from its top and then ever further to either side.
static WAYS: LazyLock<Vec<Vec2>> = LazyLock::new(|| {
    const DIRECTIONS: usize = 20;
    let turns = (1..DIRECTIONS - 1).map(|step| step.div_ceil(2) as f32 * [-1.0, 1.0][step % 2]);
    let angles = turns.map(|turn| turn * TAU / DIRECTIONS as f32);
    // Straight across comes second, as it needs no leader either.
    let ways = [0.0, TAU / 2.0].into_iter().chain(angles).map(|it| Vec2::angled(it - TAU / 4.0));
    ways.map(|way| way / way.abs().max_elem()).collect()
});

/// Who gets the pick of the places, the first first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Ruler,
    /// What an order, or ending the turn, would cost one's own side.
    Danger,
    Odds,
    Name,
    Intent,
    Route,
    Omen,
}

#[derive(Clone, Debug)]
pub struct Label {
    /// What it is about.
    anchor: Rect,
    rank: Rank,
    text: String,
    /// For where there is no room for the text.
    compact: Option<String>,
    colour: Color32,
    is_below: bool,
    is_unsure: bool,
    is_alarm: bool,
    opacity: f32,
}

impl Label {
    /// Its own place is just above `anchor`.
    pub fn new(anchor: Rect, rank: Rank, text: impl Into<String>, colour: Color32) -> Self {
        Self {
            anchor,
            rank,
            text: text.into(),
            compact: None,
            colour,
            is_below: false,
            is_unsure: false,
            is_alarm: false,
            opacity: 1.0,
        }
    }

    pub fn below(self) -> Self {
        Self { is_below: true, ..self }
    }

    pub fn or_just(self, compact: impl Into<String>) -> Self {
        Self { compact: Some(compact.into()), ..self }
    }

    /// Only its compact text, if it has one.
    pub fn shrunk(mut self) -> Self {
        self.text = self.compact.take().unwrap_or(self.text);
        self
    }

    /// An unsure one has a broken outline.
    pub fn unsure(self, is_unsure: bool) -> Self {
        Self { is_unsure, ..self }
    }

    /// Dark words on its colour, which stand out from all the others.
    pub fn alarm(self) -> Self {
        Self { is_alarm: true, ..self }
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Each place for a plate of `size` that is `gap` away, its own side first.
    fn places(&self, size: Vec2, gap: f32) -> impl Iterator<Item = Rect> {
        let half = (self.anchor.size() + size) / 2.0 + Vec2::splat(CLEARANCE + 1.0 + gap * size.y);
        let half = if self.is_below { -half } else { half };
        let centre = self.anchor.center();
        WAYS.iter().map(move |&way| Rect::from_center_size(centre + half * way, size))
    }
}

/// Where a label has gone.
#[derive(Clone, Copy, Debug)]
struct Placed {
    rect: Rect,
    is_compact: bool,
    /// From the plate to what it is about.
    leader: Option<[Pos2; 2]>,
}

/// The labels of one frame.
pub struct Labels {
    bounds: Rect,
    obstacles: Vec<Rect>,
    wanted: Vec<Label>,
}

impl Labels {
    /// They stay inside the viewport's area, and off the figures and the panes.
    pub fn over(painter: &Painter, scene: &Scene<'_>, viewport: Viewport) -> Self {
        let units = scene.view.units().iter().filter(|unit| unit.is_on_board());
        let mut obstacles: Vec<_> = units.map(|unit| scene.room_of(unit, viewport)).collect();
        obstacles.extend(widgets::panes(painter.ctx()));
        Self { bounds: viewport.area, obstacles, wanted: Vec::new() }
    }

    /// For a board with no battle on it, whose figures stand on `hexes`.
    pub fn among(viewport: Viewport, hexes: impl Iterator<Item = Hex>) -> Self {
        let obstacles = hexes.map(|hex| viewport.room(hex)).collect();
        Self { bounds: viewport.area, obstacles, wanted: Vec::new() }
    }

    pub fn keep_off(&mut self, rect: Rect) {
        self.obstacles.push(rect);
    }

    /// One about something that is out of the area is dropped.
    pub fn add(&mut self, label: Label) {
        if label.anchor.intersects(self.bounds) {
            self.wanted.push(label);
        }
    }

    pub fn paint(mut self, painter: &Painter) {
        // Plates grow a little with the window, as the figures do.
        let font = theme::bold((self.bounds.height() / 62.0).clamp(12.0, 16.0).round());
        let lay_out = |text: &str| {
            painter.layout_no_wrap(text.to_owned(), font.clone(), Color32::PLACEHOLDER)
        };
        let places = self.place(|text| lay_out(text).size() + 2.0 * PADDING);
        let placed = || {
            self.wanted.iter().zip(&places).filter_map(|(label, place)| Some((label, (*place)?)))
        };
        for (label, place) in placed() {
            let Some(leader) = place.leader else { continue };
            let shadow = theme::BACKDROP.gamma_multiply(0.7 * label.opacity);
            let colour = label.colour.gamma_multiply(label.opacity);
            painter.line_segment(leader, Stroke::new(3.0, shadow));
            painter.line_segment(leader, Stroke::new(1.0, colour));
            painter.circle(leader[1], 2.5, colour, Stroke::new(1.0, shadow));
        }
        for (label, Placed { rect, is_compact, .. }) in placed() {
            let text = label.compact.as_ref().filter(|_| is_compact).unwrap_or(&label.text);
            let colour = label.colour.gamma_multiply(label.opacity);
            let stroke = Stroke::new(1.3, colour);
            // A side's own colour may be too dark to read.
            let light = label.colour.lerp_to_gamma(Color32::WHITE, 0.25);
            let [ground, ink] =
                if label.is_alarm { [light, theme::BACKDROP] } else { [theme::BACKDROP, light] };
            // A faded one can still be read.
            let ground = ground.gamma_multiply(0.5 + 0.45 * label.opacity);
            if label.is_unsure {
                painter.rect_filled(rect, 2.0, ground);
                let edge = rect.shrink(0.6);
                let corners = [
                    edge.left_top(),
                    edge.right_top(),
                    edge.right_bottom(),
                    edge.left_bottom(),
                    edge.left_top(),
                ];
                painter.extend(Shape::dashed_line(&corners, stroke, 4.0, 4.0));
            } else {
                painter.rect(rect, rect.height() / 2.0, ground, stroke, StrokeKind::Inside);
            }
            painter.galley(rect.min + PADDING, lay_out(text), ink.gamma_multiply(label.opacity));
        }
    }

    /// Sorts the labels by rank, and gives each a place if there is any. `measure` is a plate's size.
    fn place(&mut self, measure: impl Fn(&str) -> Vec2) -> Vec<Option<Placed>> {
        self.wanted.sort_by_key(|label| label.rank);
        let mut places = self.place_in_turn(&measure, self.wanted.len());
        // The long plates of the first may have left none for the last, so more and more give way.
        let mut at_full_length = self.wanted.len();
        while at_full_length > 0 && places.iter().any(Option::is_none) {
            at_full_length /= 2;
            let tighter = self.place_in_turn(&measure, at_full_length);
            if tighter.iter().flatten().count() <= places.iter().flatten().count() {
                break;
            }
            places = tighter;
        }
        places
    }

    /// Only the first `at_full_length` try their whole text.
    fn place_in_turn(
        &self,
        measure: &impl Fn(&str) -> Vec2,
        at_full_length: usize,
    ) -> Vec<Option<Placed>> {
        let mut places: Vec<Option<Placed>> = Vec::new();
        for (index, label) in self.wanted.iter().enumerate() {
            let earlier: Vec<_> = places.iter().flatten().copied().collect();
            let find =
                |text: &str, gaps: &[f32]| self.find_place(label, measure(text), gaps, &earlier);
            places.push(match &label.compact {
                None => find(&label.text, &GAPS),
                Some(compact) => {
                    let gaps = if index < at_full_length { GAPS_AT_FULL_LENGTH } else { 0 };
                    let shrunk = || Some(Placed { is_compact: true, ..find(compact, &GAPS)? });
                    find(&label.text, &GAPS[..gaps]).or_else(shrunk)
                }
            });
        }
        places
    }

    /// The free place that is nearest, counting what its leader would cross as more distance.
    fn find_place(
        &self,
        label: &Label,
        size: Vec2,
        gaps: &[f32],
        earlier: &[Placed],
    ) -> Option<Placed> {
        let mut best: Option<(f32, Placed)> = None;
        let mut near = Vec::new();
        for &gap in gaps {
            let beats = |best: Option<(f32, _)>, cost| best.is_none_or(|(least, _)| cost < least);
            if !beats(best, gap) {
                break;
            }
            let range = label.anchor.expand2(size + Vec2::splat((gap + 1.0) * size.y));
            near.clear();
            near.extend(self.obstacles.iter().filter(|it| it.intersects(range)));
            let is_free = |rect: Rect| {
                let wide = rect.expand(CLEARANCE);
                self.bounds.contains_rect(rect)
                    && !wide.intersects(label.anchor)
                    && !earlier.iter().any(|other| other.rect.intersects(wide))
                    && !near.iter().any(|obstacle: &Rect| obstacle.intersects(wide))
            };
            for (index, rect) in label.places(size, gap).enumerate() {
                let distance = gap + 0.03 * index as f32;
                let rect = kept_inside(rect, self.bounds);
                if !beats(best, distance) || !is_free(rect) {
                    continue;
                }
                let leader = leader(rect, label.anchor);
                let crosses = |rect: Rect| passes_through(leader, rect.shrink(CLEARANCE));
                let is_tangled = |other: &&Placed| {
                    crosses(other.rect) || other.leader.is_some_and(|it| passes_through(it, rect))
                };
                let cost = distance + 4.0 * earlier.iter().filter(is_tangled).count() as f32;
                let others = || near.iter().copied().filter(|&it| it != label.anchor);
                if !beats(best, cost) {
                    continue;
                }
                let cost = cost + others().filter(|&it| crosses(it)).count() as f32;
                if beats(best, cost) {
                    // Squarely above or below, it is plain whose it is, unless it touches another's too.
                    let touches = |other: Rect| other.intersects(rect.expand(size.y / 2.0));
                    let is_plain = gap == 0.0 && index < 2 && !others().any(touches);
                    let leader = (!is_plain).then_some(leader);
                    best = Some((cost, Placed { rect, is_compact: false, leader }));
                }
            }
        }
        best.map(|(_, placed)| placed)
    }
}

/// It ends well inside `anchor`, since figures that stand together overlap at their edges. From below,
/// it stops at the foot, or it would strike through the HP.
fn leader(plate: Rect, anchor: Rect) -> [Pos2; 2] {
    let core = match plate.top() > anchor.bottom() {
        true => Rect::from_pos(anchor.center_bottom()),
        false => anchor.scale_from_center2(vec2(0.4, 0.25)),
    };
    let from =
        plate.shrink2(vec2(plate.height() / 2.0, 0.0).min(plate.size() / 2.0)).clamp(core.center());
    [from, core.clamp(from)]
}

fn passes_through([from, to]: [Pos2; 2], rect: Rect) -> bool {
    Rect::from_two_pos(from, to).intersects(rect)
        && rect.intersects_ray(from, (to - from).normalized())
}

fn kept_inside(rect: Rect, bounds: Rect) -> Rect {
    rect.translate(
        (bounds.min - rect.min).max(Vec2::ZERO) + (bounds.max - rect.max).min(Vec2::ZERO),
    )
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::pos2;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn measure(text: &str) -> Vec2 {
        vec2(16.0 + 7.0 * text.len() as f32, 20.0)
    }

    fn figure(x: f32, y: f32) -> Rect {
        Rect::from_center_size(pos2(x, y), vec2(50.0, 76.0))
    }

    fn labelled(size: Vec2, figures: &[Rect]) -> Labels {
        let bounds = Rect::from_min_size(Pos2::ZERO, size);
        let mut labels = Labels { bounds, obstacles: figures.to_vec(), wanted: Vec::new() };
        for &figure in figures {
            let label = Label::new(figure, Rank::Intent, "Bite x3 on Kara, about 7", theme::BAD);
            labels.add(label.or_just("7"));
        }
        labels
    }

    #[test]
    fn a_lone_label_is_just_above_its_figure_and_a_displaced_one_has_a_leader_to_it() {
        let figure = figure(300.0, 300.0);
        let mut labels = labelled(vec2(600.0, 600.0), &[figure]);
        let home = labels.place(measure)[0].unwrap();
        assert!(
            home.leader.is_none()
                && (figure.center_top() - home.rect.center_bottom()).length() < 4.0
        );

        for rank in [Rank::Danger, Rank::Odds] {
            labels.add(Label::new(figure, rank, "a plate that matters more", theme::GOLD));
        }
        let places = labels.place(measure);
        assert_eq!(places[0].unwrap().rect.bottom(), home.rect.bottom());
        let [from, to] = places[2].unwrap().leader.unwrap();
        assert!(places[2].unwrap().rect.contains(from) && figure.contains(to));
    }

    #[test]
    fn a_leader_from_below_stops_short_of_the_hp() {
        let figure = figure(300.0, 300.0);
        let plate = Rect::from_center_size(pos2(260.0, 400.0), measure("takes about 9 here"));
        assert_eq!(leader(plate, figure)[1], figure.center_bottom());
    }

    #[test]
    fn where_there_is_no_room_a_label_shrinks() {
        let mut labels = labelled(vec2(120.0, 200.0), &[figure(60.0, 100.0)]);
        assert!(labels.place(measure)[0].unwrap().is_compact);
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn in_any_melee_every_label_has_a_place_that_covers_nothing(
            cells in prop::sample::subsequence((0..20).collect::<Vec<u8>>(), 13),
            corner in (30.0..760.0_f32, 40.0..380.0_f32),
        ) {
            let at = |&cell: &u8| {
                let (column, row) = (f32::from(cell % 5), f32::from(cell / 5));
                figure(corner.0 + 54.0 * (column + row % 2.0 / 2.0), corner.1 + 47.0 * row)
            };
            let mut labels = labelled(vec2(1060.0, 560.0), &cells.iter().map(at).collect::<Vec<_>>());
            labels.keep_off(Rect::from_min_size(pos2(790.0, 0.0), vec2(270.0, 30.0)));
            let plates: Vec<_> = labels.place(measure).into_iter().flatten().map(|it| it.rect).collect();
            prop_assert_eq!(plates.len(), 13);
            for (index, plate) in plates.iter().enumerate() {
                let mut others = labels.obstacles.iter().chain(&plates[..index]);
                prop_assert!(labels.bounds.contains_rect(*plate) && !others.any(|it| it.intersects(*plate)));
            }
        }
    }
}
