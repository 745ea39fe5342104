//! The offer of a Hero Point after a failed test. It takes the hand's place.

use bevy_egui::egui::{Button, Key, Ui};

use super::Desk;
use crate::{
    app::{
        battle::Request,
        ui::{
            keys, theme,
            widgets::{self, bold, footer, muted},
        },
    },
    battle::{Battle, Command, Retry, Strike, Sum, Unit},
    content::FumbleRule,
    dice::Trial,
    words::{count, percent, rolls::Told},
};

/// The roll that would be made again, and what letting the failure stand means.
fn at_stake(battle: &Battle, hero: &Unit, retry: Retry) -> Option<(Trial, String)> {
    Some(match retry {
        Retry::Hit { action, aim, fumbled, .. } => {
            let name = &battle.content()[action].name;
            let stakes = match battle.rules().fumble {
                FumbleRule::EndTurn if fumbled => format!("{name} is fumbled, which ends the turn"),
                FumbleRule::Stumble if fumbled => {
                    format!("{name} is fumbled, which costs half of the dice that are left")
                }
                _ => format!("{name} misses"),
            };
            (battle.hit_trial(Strike { user: hero.id, from: hero.hex, action, aim }), stakes)
        }
        Retry::Save { reading, .. } => (reading.trial, "the save fails".to_owned()),
        Retry::Check { flux } => {
            let open = battle.attempt_open()?;
            let roll = open.rolls.iter().find(|roll| (roll.unit, roll.flux) == (hero.id, flux))?;
            let result = if roll.resists.is_some() { "works on them" } else { "fails" };
            (roll.reading.trial, format!("{} {result}", battle.intent_of(open.deed)?.name))
        }
    })
}

/// Shows the offer if there is one for the person at the screen, and says whether it did.
pub fn show(ui: &mut Ui, answers: &mut Ui, desk: &mut Desk<'_>) -> bool {
    let view = &desk.scene.view;
    let Some((id, retry)) = view.hero_point_offer().filter(|_| desk.session.awaits_person()) else {
        return false;
    };
    let hero = view.unit(id);
    let left = view.hero_points(view.unit(id));
    let title = format!("{}: spend a Hero Point?", view.name(id));
    widgets::one_line(ui, bold(title, 16.0).color(theme::GOLD));
    let mut latest = desk.scene.playback.log().last().map(|line| line.text.clone());
    // The log has a save only once its blow has landed.
    if let Retry::Save { attribute, reading } = retry {
        let roll = Told::new(view.content(), reading.trial, attribute, &Sum::default());
        let save = format!("{} fails to save: {}", view.name(id), roll.arithmetic(reading));
        latest = Some(latest.map_or(save.clone(), |line| format!("{line} · {save}")));
    }
    widgets::one_line(ui, muted(latest.unwrap_or_default()));
    if let Some((trial, stakes)) = at_stake(view, hero, retry) {
        ui.label(format!(
            "As it stands, {stakes}. A new roll is a Success {} of the time, and it stands. {} \
             left in this battle.",
            percent(trial.grades().success()),
            count(left, "point is", "points are"),
        ));
    }
    let mut declines = false;
    let spend = footer(answers, "Spend a Hero Point", |ui| {
        declines = ui.add(widgets::keyed(Button::new("Let it stand"), "L")).clicked()
            || keys::pressed(ui, Key::L)
    });
    if spend || declines {
        desk.requests.push(Request::Command(Command::HeroPoint { spend }));
    }
    true
}
