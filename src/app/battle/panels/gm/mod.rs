//! The GM's desk, where anything in a battle can be changed, and the rolls that wait for them.

mod bar;
mod board;
mod check;
pub mod drag;
pub mod ending;
mod numbers;
mod party;
mod roll;
mod table;
mod unit;

use bevy_egui::egui::{Button, ScrollArea, Ui};

use super::Desk;
use crate::{
    app::{
        battle::{Request, plan::GmTab},
        ui::widgets,
    },
    battle::{Command, Decree},
    board::Hex,
    content::{Control, PartyId},
    words::{describe, names},
};

pub use bar::show as bar;
pub use roll::held_roll;

/// Fills the card while the desk is open, and says whether it did.
pub fn show(ui: &mut Ui, desk: &mut Desk<'_>) -> bool {
    let Some(tab) = desk.selection.gm.tab.filter(|_| desk.session.has_gm()) else {
        return false;
    };
    widgets::compact(ui);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        ui.spacing_mut().item_spacing.x = 3.0;
        for tab in [GmTab::Unit, GmTab::Check, GmTab::Add, GmTab::Terrain, GmTab::Table] {
            ui.selectable_value(&mut desk.selection.gm.tab, Some(tab), names::variant(&tab));
        }
    });
    ScrollArea::vertical().id_salt(("gm", tab as u8)).auto_shrink([false, true]).show(ui, |ui| {
        match tab {
            GmTab::Unit => unit::show(ui, desk),
            GmTab::Check => check::show(ui, desk),
            GmTab::Add => board::sheets(ui, desk),
            GmTab::Terrain => board::terrain(ui, desk),
            GmTab::Table => table::show(ui, desk),
        }
    });
    true
}

/// Or else the first.
fn players_party(desk: &Desk<'_>) -> PartyId {
    let mut parties = desk.scene.view.setup().party_ids();
    parties.find(|&party| desk.session.control(party) == Control::Player).unwrap_or(PartyId(0))
}

fn is_possible(desk: &Desk<'_>, decree: &Decree) -> bool {
    desk.session.takes_orders() && desk.scene.view.check(&Command::Decree(decree.clone())).is_ok()
}

/// Returns whether it was given.
fn give(desk: &mut Desk<'_>, decree: Decree) -> bool {
    let is_given = is_possible(desk, &decree);
    desk.requests.extend(is_given.then_some(Request::Command(Command::Decree(decree))));
    is_given
}

/// A button that gives `decree`, and is dim while that isn't possible.
fn button(ui: &mut Ui, desk: &mut Desk<'_>, label: &str, decree: Decree) -> bool {
    ui.add_enabled(is_possible(desk, &decree), Button::new(label)).clicked() && give(desk, decree)
}

pub fn click(desk: &mut Desk<'_>, hex: Hex) {
    match desk.selection.gm.decree_at(&desk.scene.view, hex) {
        Some(decree) => {
            give(desk, decree);
            desk.selection.gm.is_pinging = false;
        }
        None => {
            if let Some(unit) = desk.scene.view.unit_at(hex) {
                desk.selection.gm.unit = Some(unit.id);
                desk.selection.gm.checked = None;
                desk.selection.gm.tab.take_if(|tab| *tab != GmTab::Check);
                desk.selection.gm.tab.get_or_insert(GmTab::Unit);
            }
        }
    }
}

/// The tray's line of help, while the desk is open.
pub fn hint(desk: &Desk<'_>) -> Option<String> {
    let view = &desk.scene.view;
    let picks = &desk.selection.gm;
    if picks.is_pinging {
        return Some("Click the hex to point at.".to_owned());
    }
    let tab = picks.tab.filter(|_| desk.session.takes_orders())?;
    let decree = desk.selection.hovered.and_then(|hex| picks.decree_at(view, hex));
    if let Some(refusal) = decree.and_then(|decree| view.check(&Command::Decree(decree)).err()) {
        return Some(describe::sentence(&format!("{refusal}.")));
    }
    Some(match (tab, picks.unit) {
        (GmTab::Unit, Some(unit)) => {
            format!("Click an empty hex to put {} there, or another unit.", view.name(unit))
        }
        (GmTab::Check, _) => "Click the unit that is to roll, or pick a whole party.".to_owned(),
        (GmTab::Unit | GmTab::Table, _) => {
            "Click a unit to change it, or drag it. Esc closes the desk.".to_owned()
        }
        (GmTab::Add, _) => "Pick a sheet and a party, and click an empty hex.".to_owned(),
        (GmTab::Terrain, _) => "Pick a kind of terrain, and click a hex.".to_owned(),
    })
}
