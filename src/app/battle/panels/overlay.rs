//! The board with all that is drawn over it: the foes' intent, and the path and the aim of what a
//! click would do.

use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke};

use super::{Desk, counsel, gm, intent, lesson, measure, odds, omens, walk};
use crate::{
    app::{
        battle::{
            marks,
            plan::{
                Attack, Choices, Measure, Outlook, Preview, ReactionPreview, Selection, Terms, Walk,
            },
            session::telegraphs::Herald,
        },
        scene::{self, Label, Labels, Mark, Marks, Rank, Scene, Viewport, popups},
        ui::theme,
    },
    battle::{Battle, Deed, Strike, UnitOdds},
    board::{Hex, distance},
    content::UnitId,
    words::{describe, short},
};

pub fn show(painter: &Painter, desk: &Desk<'_>, marks: Marks, viewport: Viewport) {
    let scene = desk.scene;
    let view = &scene.view;
    let heralds = desk.session.heralds();
    let ruler = (desk.selection.measure, desk.selection.hovered);
    let order = Order::of(desk.selection, desk.outlook);
    let overlay = Overlay::paint(painter, scene, (&heralds, marks, ruler), order, viewport);
    gm::drag::paint(painter, desk, viewport);
    let Overlay { mut labels, mover, .. } = overlay;
    counsel::overlay(painter, &mut labels, desk, viewport);
    intent::paint(painter, &mut labels, desk, mover, viewport);
    lesson::name_tags(&mut labels, desk, viewport);
    omens::label(&mut labels, view, &heralds, viewport);
    measure::paint(painter, &mut labels, view, ruler, viewport);
    labels.paint(painter);
    popups::show(painter, scene, viewport);
}

/// The players' screen has the order that is being chosen for them, as they know it, the GM's ruler,
/// and a name on each foe.
pub fn show_to_players(
    painter: &Painter,
    scene: &Scene<'_>,
    choices: Option<&Choices>,
    ruler: Ruler,
    viewport: Viewport,
) {
    let view = &scene.view;
    let heralds = Herald::all(view, view.audience(), &[]);
    let marks = choices.map(|it| marks::of(scene, true, &it.selection, &it.outlook));
    let order = choices.map(|it| Order::of(&it.selection, &it.outlook)).unwrap_or_default();
    let lit = (&heralds[..], marks.unwrap_or_default(), ruler);
    let mut labels = Overlay::paint(painter, scene, lit, order, viewport).labels;
    for unit in view.units().iter().filter(|it| it.is_up() && !view.is_privy(view.audience(), it)) {
        let room = scene.room_of(unit, viewport);
        let name = short(&view.name(unit.id), 18);
        labels.add(Label::new(room, Rank::Name, name, theme::side(unit.party)).below());
    }
    omens::label(&mut labels, view, &heralds, viewport);
    measure::paint(painter, &mut labels, view, ruler, viewport);
    labels.paint(painter);
    popups::show(painter, scene, viewport);
}

/// With the hex that it is pointed at.
type Ruler = (Option<Measure>, Option<Hex>);

/// What a click or a key would do.
#[derive(Clone, Copy, Default)]
struct Order<'a> {
    way: Option<&'a Walk>,
    attack: Option<&'a Attack>,
    deed: Option<(Deed, &'a Terms)>,
    reaction: Option<&'a ReactionPreview>,
}

impl<'a> Order<'a> {
    fn of(selection: &Selection, outlook: &'a Outlook) -> Self {
        Self {
            way: outlook.walk(selection),
            attack: outlook.attack().filter(|attack| attack.obstacle.is_none()),
            deed: outlook.deed.as_ref().and_then(|it| Some((it.deed, it.terms.as_ref().ok()?))),
            reaction: outlook.reaction.as_ref(),
        }
    }
}

/// Draws one order.
struct Overlay<'a> {
    painter: &'a Painter,
    scene: &'a Scene<'a>,
    viewport: Viewport,
    labels: Labels,
    /// The unit whose ghost has been drawn, and where.
    mover: Option<(UnitId, Hex)>,
}

impl<'a> Overlay<'a> {
    /// Paints the scene with all its marks, and `order` over it. The labels are yet to be placed.
    fn paint(
        painter: &'a Painter,
        scene: &'a Scene<'a>,
        (heralds, marks, ruler): (&[Herald], Marks, Ruler),
        Order { way, attack, deed, reaction }: Order<'_>,
        viewport: Viewport,
    ) -> Self {
        let view = &scene.view;
        let previews = [
            attack.map(|attack| &attack.preview),
            deed.map(|(_, terms)| &terms.preview),
            reaction.map(|offer| &offer.preview),
            way.map(|way| &*way.preview),
        ];
        let mut all = Marks::default();
        omens::mark(&mut all, view, heralds);
        all.extend(&marks);
        let provoked = previews.into_iter().flatten().flat_map(|it| walk::provoked(view, it));
        all.add(provoked.map(|foe| view.unit(foe).hex), Mark::Ring, theme::BAD);
        measure::mark(&mut all, view, ruler.0, ruler.1);
        scene::paint(painter, scene, &all, viewport);

        let labels = Labels::over(painter, scene, viewport);
        let mut overlay = Self { painter, scene, viewport, labels, mover: None };
        if let Some(way) = way {
            overlay.walk(way, attack.is_none() && deed.is_none());
        }
        if let Some(attack) = attack {
            overlay.aim(&attack.there, attack.strike, &attack.preview, attack.walk.as_ref());
        }
        if let Some(offer) = reaction {
            overlay.aim(view, offer.strike, &offer.preview, None);
        }
        if let Some((deed, terms)) = deed {
            overlay.deed(view.subject_hex(deed), terms);
        }
        overlay
    }

    /// Where `unit` is, or will be once the order has moved it.
    fn room(&self, unit: UnitId) -> Rect {
        match self.mover {
            Some((mover, to)) if mover == unit => self.viewport.room(to),
            _ => self.scene.room_of(self.scene.view.unit(unit), self.viewport),
        }
    }

    /// Its length and price are told if it `is_alone`. Otherwise the card of the odds has them.
    fn walk(&mut self, way: &Walk, is_alone: bool) {
        let view = &self.scene.view;
        self.path(way.unit, view.unit(way.unit).hex, &way.path);
        let room = self.room(way.unit);
        if let Some(risks) = walk::risks(view, &way.preview) {
            let label = Label::new(room, Rank::Danger, risks, theme::BAD);
            let label = label.or_just(walk::worst_risk(&way.preview));
            self.labels.add(if way.preview.chance_to_fall() > 0.0 { label.alarm() } else { label });
        }
        if is_alone {
            let is_dear = way.route.price + way.route.hazards > 0;
            let rank = if is_dear { Rank::Odds } else { Rank::Route };
            let colour = if is_dear { theme::GOLD } else { theme::TEXT };
            let label = Label::new(room, rank, describe::sentence(&walk::words(view, way)), colour);
            self.labels
                .add(label.or_just(format!("{} m", view.rules().metres(way.path.len() as u32))));
        }
    }

    /// Dots from `from` along `hexes`, a cross on each hazard, and a ghost of the unit where they end.
    fn path(&mut self, unit: UnitId, from: Hex, hexes: &[Hex]) {
        let Self { painter, viewport, .. } = *self;
        let view = &self.scene.view;
        let Some(&end) = hexes.last() else { return };
        let mut points: Vec<_> =
            [from].iter().chain(hexes).map(|&hex| viewport.hex_on_screen(hex)).collect();
        let last = points.len() - 1;
        // The dots stop at the rims of the figure and of its ghost.
        let rim =
            |centre: Pos2, next: Pos2| centre + (next - centre).normalized() * viewport.zoom * 0.6;
        let start = rim(points[0], points[1]);
        points[last] = rim(points[last], points[last - 1]);
        points[0] = start;
        let spacing = (viewport.zoom * 0.3).max(4.0);
        for (colour, radius) in [(theme::BACKDROP, 0.1), (Color32::WHITE, 0.07)] {
            painter.extend(Shape::dotted_line(&points, colour, spacing, viewport.zoom * radius));
        }
        for &hex in hexes.iter().filter(|&&hex| view.harms(view.unit(unit), hex)) {
            let cross = viewport.square(hex, 0.3);
            painter.circle_filled(cross.center(), viewport.zoom * 0.32, theme::BACKDROP);
            for ends in [[cross.min, cross.max], [cross.right_top(), cross.left_bottom()]] {
                painter.line_segment(ends, Stroke::new(viewport.zoom * 0.09, theme::BAD));
            }
        }
        scene::paint_ghost(painter, view, view.unit(unit), end, viewport);
        self.labels.keep_off(viewport.room(end));
        self.mover = Some((unit, end));
    }

    /// The charge or teleport, the line of the blow and its jumps, and the odds over each target.
    fn aim(&mut self, there: &Battle, strike: Strike, preview: &Preview, way: Option<&Walk>) {
        let Self { painter, viewport, .. } = *self;
        let view = &self.scene.view;
        let forecast = &preview.forecast;
        self.path(strike.user, strike.from, &there.approach(strike).unwrap_or_default());
        let strike = there.after_approach(strike);
        let mut stops = vec![strike.from, there.origin(strike)];
        if let Some(chain) = view.content()[strike.action].chain {
            let touched = there.touched(strike).into_iter().map(|id| strike.hex_of(there.unit(id)));
            stops.extend(
                touched.filter(|&hex| !there.covers(strike, hex)).take(chain.times as usize),
            );
        }
        for (index, leg) in stops.windows(2).enumerate() {
            if index > 0 || distance(leg[0], leg[1]) > 1 {
                let from = viewport.hex_on_screen(leg[0]);
                let to = viewport.hex_on_screen(leg[1]);
                let rim = (to - from).normalized() * viewport.zoom * 0.7;
                let stroke = Stroke::new(2.0, theme::GOLD);
                painter.extend(Shape::dashed_line(&[from + rim, to - rim], stroke, 7.0, 5.0));
            }
        }
        self.tolls(preview, way);
        for &(hex, breaks) in forecast.props.iter().filter(|it| view.unit_at(it.0).is_none()) {
            let chance = odds::chance(forecast, breaks);
            let label = Label::new(
                viewport.room(hex),
                Rank::Odds,
                format!("{chance} to break"),
                theme::GOLD,
            );
            self.labels.add(label.or_just(chance));
        }
        let action = &view.content()[strike.action];
        for odds in forecast.targets().filter(|_| !action.possible.is_empty()) {
            let hex = strike.hex_of(view.unit(odds.unit));
            shove_arrow(painter, viewport.hex_on_screen(hex), odds, viewport);
            let chance = odds::chance(forecast, odds.hit);
            let words = match odds.knockout > 0.0 {
                true => format!("{chance} hit · {} out", odds::chance(forecast, odds.knockout)),
                false if action.is_friendly() => chance.clone(),
                false => format!("{chance} hit"),
            };
            self.labels.add(
                Label::new(self.room(odds.unit), Rank::Odds, words, theme::GOLD).or_just(chance),
            );
        }
    }

    /// What it would cost those who are no target, unless the plate of its `way` has said as much.
    fn tolls(&mut self, preview: &Preview, way: Option<&Walk>) {
        for (odds, _) in odds::bystanders(preview).filter(|_| preview.tells_consequences()) {
            let is_own_way = |way: &&Walk| way.unit == odds.unit;
            let told = way
                .filter(is_own_way)
                .map_or(0.0, |way| way.preview.forecast.of(way.unit).mean_loss);
            if odds.mean_loss > told + 1e-9 {
                let loss = odds::hp_change(&preview.forecast, -odds.mean_loss);
                self.labels
                    .add(Label::new(self.room(odds.unit), Rank::Danger, loss, theme::BAD).below());
            }
        }
    }

    /// Each knock-out that it may bring, and else over its `subject` the chance that its card gives.
    fn deed(&mut self, subject: Hex, terms: &Terms) {
        const SLIGHT: f64 = 0.01;
        let forecast = &terms.preview.forecast;
        let is_deadly = forecast.targets().any(|odds| odds.knockout >= SLIGHT);
        if let Some(chance) = terms.gist.chance.filter(|_| !is_deadly) {
            let words = odds::chance(forecast, chance);
            self.labels.add(Label::new(
                self.viewport.room(subject),
                Rank::Odds,
                words,
                theme::GOLD,
            ));
        }
        for odds in forecast.targets() {
            let at = self.viewport.hex_on_screen(self.scene.view.unit(odds.unit).hex);
            shove_arrow(self.painter, at, odds, self.viewport);
            if odds.knockout >= SLIGHT {
                let words = format!("{} out", odds::chance(forecast, odds.knockout));
                self.labels.add(Label::new(self.room(odds.unit), Rank::Odds, words, theme::GOLD));
            }
        }
    }
}

fn shove_arrow(painter: &Painter, at: Pos2, odds: &UnitOdds, viewport: Viewport) {
    if let Some(&end) = odds.shove.last() {
        let colour = if odds.falls > 0.0 { theme::BAD } else { theme::TEXT };
        let tip = viewport.hex_on_screen(end);
        let way = (viewport.hex_on_screen(end) - at).normalized() * viewport.zoom;
        painter.line_segment([at + way * 0.75, tip - way * 0.2], Stroke::new(3.0, colour));
        painter.add(Shape::convex_polygon(
            vec![
                tip + way * 0.2,
                tip - way * 0.25 + way.rot90() * 0.25,
                tip - way * 0.25 - way.rot90() * 0.25,
            ],
            colour,
            Stroke::NONE,
        ));
    }
}
