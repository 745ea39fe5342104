//! The selected hero's dice and cards, and the odds of what is being aimed or offered.

use bevy_egui::egui::{Align, Align2, Id, Layout, Rect, RichText, Ui};

use super::situation;
use crate::{
    app::{
        battle::{
            panels::{dice, forecast, hand, improvise},
            plan::{Choices, Proposal},
        },
        ui::{
            theme,
            widgets::{self, GAP, bold, muted},
        },
    },
    battle::{Decision, Unit, View},
    content::FluxPool,
    words::{count, describe},
};

pub fn tray(ui: &mut Ui, view: &View<'_>, choices: Option<&Choices>, room: Rect) {
    widgets::pane_at(ui, Id::new("tray"), room);
    let inside = room.shrink(7.0);
    let hero = choices.and_then(|it| Some((it, it.view.unit(it.selection.unit?))));
    let Some((choices, hero)) = hero else {
        let font = theme::bold(18.0);
        let words = describe::progress(view);
        widgets::write(ui, inside, Align2::CENTER_CENTER, words, font, theme::MUTED);
        return;
    };
    let left = inside.with_max_x(inside.left() + dice::WIDTH);
    means(&mut widgets::ui_at(ui, "means", left, Layout::top_down(Align::Min)), choices, hero);
    let cards = inside.with_min_x(left.right() + GAP);
    let lit = (choices.selection.action, choices.outlook.attack());
    hand::actions(ui, &choices.view, hero, lit, cards);
}

/// Its name, its dice and how far it can go.
fn means(ui: &mut Ui, choices: &Choices, hero: &Unit) {
    let view = &choices.view;
    ui.spacing_mut().item_spacing = [2.0, 3.0].into();
    widgets::one_line(ui, bold(view.name(hero.id), 14.0));
    let size = if hero.flux.total() > 12 { 14.0 } else { 24.0 };
    ui.horizontal_wrapped(|ui| {
        hero.flux.dice().for_each(|it| _ = widgets::die(ui, Some(it), size))
    });
    let timeslots = (hero.flux == FluxPool::EMPTY && hero.timeslots() > 0)
        .then(|| count(hero.timeslots(), "timeslot", "timeslots"));
    let metres = view.rules().metres(view.speed_left(hero));
    let speed = (!view.is_roaming()).then(|| format!("{metres} m of Speed left"));
    let left: Vec<_> = timeslots.into_iter().chain(speed).collect();
    widgets::one_line(ui, muted(left.join(" · ")).size(11.0));
}

/// Shows the deed or the action that is being weighed, if any is. Returns the place that it took.
pub fn card(ui: &mut Ui, choices: &Choices, room: Rect) -> Option<Rect> {
    let Choices { view, selection, outlook } = choices;
    if let Some(deed) = &outlook.deed {
        return situation::card(ui, "deed", room, |ui| {
            let is_push = matches!(view.decision(), Decision::Push(_));
            let name = view.name(deed.deed.unit);
            let asked = if is_push { "a Hesitation. Push on?" } else { "do you accept?" };
            ui.label(bold(format!("{name}, {asked}"), 14.0).color(theme::GOLD));
            if let Some(draft) = selection.draft().filter(|draft| !draft.words.trim().is_empty()) {
                ui.label(RichText::new(format!("“{}”", draft.words.trim())).size(13.0));
            }
            improvise::terms(ui, view, deed);
        });
    }
    let is_aiming = selection.action.is_some() || matches!(outlook.proposal, Proposal::Attack(_));
    is_aiming
        .then(|| {
            situation::card(ui, "odds", room, |ui| forecast::show(ui, view, selection, outlook))
        })
        .flatten()
}
