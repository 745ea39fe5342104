//! Before a stage: looking the foes over, and placing the heroes.

use bevy_egui::egui::{
    CentralPanel, Color32, Frame, Key, Panel, RichText, ScrollArea, Sense, Ui, vec2,
};

use crate::{
    app::{
        battle::unit_sheet,
        scene::{Mark, Tableau, Viewport},
        ui::{
            keys, theme,
            widgets::{self, bold, muted},
        },
    },
    battle::{Battle, Unit},
    board::{Hex, Place},
    content::UnitId,
    modes::adventure::{Journey, goal_words, members},
    projection::{Picture, Projector},
    record::Record,
    scenario::{edit::position, format::Position},
    sim::home_party,
    words::describe,
};

pub struct Preparation {
    /// As the party knows it.
    picture: Picture,
    /// Where each member stands.
    places: Vec<Hex>,
    zone: Vec<Hex>,
    /// The member who is to be placed next.
    selected: usize,
    inspected: Option<UnitId>,
}

fn survey(journey: &Journey) -> Result<(Picture, Vec<Hex>), String> {
    let terms = journey.fight()?;
    let setup = terms.setup();
    let places =
        setup.placements[members(setup, &journey.run.party)].iter().map(|it| it.at).collect();
    Ok((Projector::new(&Record::new(terms.clone()), terms.players()).picture(), places))
}

impl Preparation {
    pub fn new(journey: &Journey) -> Result<Self, String> {
        let (picture, places) = survey(journey)?;
        Ok(Self {
            picture,
            places,
            zone: journey.run.zone(&journey.adventure)?,
            selected: 0,
            inspected: None,
        })
    }

    /// For when a member has been placed.
    pub fn follow(&mut self, journey: &Journey) {
        if let Ok((picture, places)) = survey(journey) {
            self.picture = picture;
            self.places = places;
            self.inspected = None;
        }
    }

    /// Returns a member with their new place, and whether the battle is to start.
    pub fn show(&mut self, ui: &mut Ui, journey: &Journey) -> (Option<(usize, Position)>, bool) {
        let side = |panel: Panel, width| {
            panel
                .resizable(false)
                .exact_size(width)
                .frame(Frame::new().inner_margin(vec2(8.0, 4.0)))
                .show_separator_line(false)
        };
        let width = (0.25 * ui.available_width()).min(340.0);
        let starts =
            side(Panel::left("stage"), width).show(ui, |ui| self.briefing(ui, journey)).inner;
        let pointed =
            ui.data(|data| data.get_temp::<Option<Hex>>(ui.id().with("pointed"))).flatten();
        side(Panel::right("foes"), width).show(ui, |ui| self.foes(ui, pointed));
        let (pointed, placed) =
            CentralPanel::default().frame(Frame::NONE).show(ui, |ui| self.board(ui)).inner;
        ui.data_mut(|data| data.insert_temp(ui.id().with("pointed"), pointed));
        (placed.or_else(|| self.by_keys(ui)).map(|hex| (self.selected, position(hex))), starts)
    }

    fn briefing(&mut self, ui: &mut Ui, Journey { adventure, run }: &Journey) -> bool {
        let view: &Battle = &self.picture.view;
        let stage = &adventure.written.stages[run.stage];
        let leg = &adventure.legs[run.stage];
        let foot =
            Panel::bottom("start").resizable(false).frame(Frame::NONE).show_separator_line(false);
        let starts = foot.exact_size(84.0).show(ui, |ui| {
            ui.label(muted("Click a hero and then a lit hex, or use 1 to 9 and the arrows."));
            let size = vec2(ui.available_width(), 44.0);
            ui.add_sized(size, widgets::keyed(widgets::primary("Start battle"), "⏎")).clicked()
                || keys::confirms(ui)
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.label(RichText::new(&stage.story).italics().color(theme::MUTED));
            ui.label(
                bold(describe::goal(view, view.setup().party(home_party(view.setup())).team), 15.0)
                    .color(theme::GOLD),
            );
            if let Some(goal) = &stage.goal {
                let words = goal_words(goal, &leg.encounter.setup);
                ui.label(
                    RichText::new(format!("Optional, for one more reward: {words}."))
                        .color(theme::ACCENT),
                );
            }
            ui.label(&leg.encounter.setup.briefing);
        });
        starts.inner
    }

    fn foes(&mut self, ui: &mut Ui, pointed: Option<Hex>) {
        let view = &self.picture.view;
        let home = view.setup().party(home_party(view.setup())).team;
        let foes =
            || view.units().iter().filter(|unit| unit.is_on_board() && view.team(unit) != home);
        widgets::heading(ui, "Foes in sight");
        ui.horizontal_wrapped(|ui| {
            widgets::compact(ui);
            for unit in foes().take(24) {
                ui.selectable_value(
                    &mut self.inspected,
                    Some(unit.id),
                    view.name(unit.id).as_ref(),
                );
            }
        });
        let pinned = self.inspected.map(|id| view.unit(id));
        let shown: Option<&Unit> =
            pointed.and_then(|hex| view.unit_at(hex)).or(pinned).or(foes().next());
        ScrollArea::vertical().id_salt("inspected").auto_shrink(false).show(ui, |ui| {
            shown.into_iter().for_each(|unit| {
                _ = widgets::card(ui, |ui| unit_sheet(ui, view, unit, false, |_| {}))
            });
            if let Some((hex, terrain)) = pointed.and_then(|hex| Some((hex, view.terrain_at(hex)?)))
            {
                let rules = describe::terrain(view.content(), terrain);
                ui.label(muted(format!(
                    "{} {}. {}",
                    Place::from(hex),
                    describe::sentence(&terrain.name),
                    describe::sentence(&rules)
                )));
            }
        });
    }

    /// Returns the hex that is pointed at, and the one that the selected member is to go to.
    fn board(&mut self, ui: &mut Ui) -> (Option<Hex>, Option<Hex>) {
        let view: &Battle = &self.picture.view;
        let (area, response) =
            ui.allocate_exact_size(ui.available_size().max(vec2(1.0, 1.0)), Sense::CLICK);
        let mut viewport = Viewport::default();
        viewport.frame(area, view.board());
        let pointed = response.hover_pos().map(|at| viewport.hex_under(at));
        let mut tableau = Tableau::of(view, |hex| self.picture.sight(hex));
        tableau.marks.add(self.zone.iter().copied(), Mark::Region, theme::ACCENT);
        tableau.marks.add(self.places.get(self.selected).copied(), Mark::Ring, Color32::WHITE);
        tableau.marks.add(self.inspected.map(|id| view.unit(id).hex), Mark::Ring, theme::BAD);
        tableau.marks.add(pointed.filter(|hex| self.zone.contains(hex)), Mark::Ring, theme::GOLD);
        tableau.paint(&ui.painter_at(area), viewport);
        if ui.input(|input| input.pointer.is_moving()) {
            // The sheet beside the board is a frame behind.
            ui.ctx().request_repaint();
        }
        let Some(hex) = pointed.filter(|_| response.clicked()) else { return (pointed, None) };
        match self.places.iter().position(|&place| place == hex) {
            Some(member) => self.selected = member,
            None if self.zone.contains(&hex) => return (pointed, Some(hex)),
            None => self.inspected = view.unit_at(hex).map(|unit| unit.id),
        }
        (pointed, None)
    }

    fn by_keys(&mut self, ui: &Ui) -> Option<Hex> {
        let mut digits = keys::DIGITS.into_iter().take(self.places.len());
        self.selected = digits.position(|key| keys::pressed(ui, key)).unwrap_or(self.selected);
        let arrows = [
            (Key::ArrowLeft, -1, 0),
            (Key::ArrowRight, 1, 0),
            (Key::ArrowUp, 0, -1),
            (Key::ArrowDown, 0, 1),
        ];
        let (_, across, down) = arrows.into_iter().find(|&(key, ..)| keys::pressed(ui, key))?;
        let Place { column, row } = (*self.places.get(self.selected)?).into();
        Some(crate::board::hex_at(column + across, row + down))
            .filter(|hex| self.zone.contains(hex))
    }
}
