//! The question of a reaction. It takes the hand's place, and its odds are on a card.

use bevy_egui::egui::{Button, Key, ScrollArea, Ui};

use super::{Desk, forecast};
use crate::{
    app::{
        battle::{Request, plan::ReactionPreview},
        ui::{
            keys, theme,
            widgets::{self, bold, footer_if, muted},
        },
    },
    battle::{Battle, Command, Firing, Presence},
    content::Moment,
    words::describe,
};

/// "Orc missed Kara".
fn occasion(battle: &Battle, firing: Firing) -> String {
    let bearer = battle.name(firing.bearer);
    let other = firing.other.filter(|&id| battle.unit(id).presence != Presence::Unseen);
    let other = other.map_or("somebody".into(), |id| battle.name(id));
    describe::sentence(&match battle.content()[firing.trigger].when {
        Moment::TurnStarts => format!("{bearer}'s turn starts"),
        Moment::TurnEnds => format!("{bearer}'s turn ends"),
        Moment::GoesDown => format!("{bearer} has gone down"),
        Moment::Fumbles => format!("{bearer} has fumbled"),
        Moment::Hits => format!("{bearer} has hit {other}"),
        Moment::Crits => format!("{bearer} has scored a Crit on {other}"),
        Moment::IsHit => format!("{other} has hit {bearer}"),
        Moment::IsMissed => format!("{other} has missed {bearer}"),
        Moment::DownsFoe => format!("{bearer} has downed {other}"),
        Moment::AllyGoesDown => format!("{other} has gone down"),
        Moment::FoeEnters => format!("{other} has come near {bearer}"),
        Moment::FoeLeaves => format!("{other} is about to step away from {bearer}"),
    })
}

/// Shows the question if there is one for the person at the screen, and says whether it did.
pub fn ask(ui: &mut Ui, answers: &mut Ui, desk: &mut Desk<'_>) -> bool {
    let Some(offer) = &desk.outlook.reaction else { return false };
    let view = &desk.scene.view;
    let firing = offer.reaction.firing;
    let name = view.name(firing.bearer);
    let trigger = describe::trigger_name(view.content(), firing.trigger);
    ui.spacing_mut().item_spacing.y = 4.0;
    let title = format!("{name}: react with {}?", forecast::title(view, offer.strike));
    widgets::one_line(ui, bold(title, 16.0).color(theme::GOLD));
    widgets::one_line(
        ui,
        muted(format!("{trigger}: {}.", occasion(view, firing))).color(theme::TEXT),
    );
    ui.horizontal(|ui| price(ui, desk, offer));

    let accept = |always| Command::React { dice: Some(offer.dice), always };
    let decline = |always| Command::React { dice: None, always };
    let is_paid = view.check(&accept(false)).is_ok() && desk.outlook.is_up_to_date();
    let others = [
        ("Don't", Key::L, decline(false), "Keep the reaction for something else".to_owned()),
        (
            "Always",
            Key::A,
            accept(true),
            format!("React, and let {name} use {trigger} unasked for the rest of the battle"),
        ),
        (
            "Never",
            Key::V,
            decline(true),
            format!("Don't, and never ask about {name}'s {trigger} again in this battle"),
        ),
    ];
    let mut answer = None;
    let reacts = footer_if(answers, "React", is_paid, |ui| {
        for (label, key, command, about) in others {
            let is_legal = view.check(&command).is_ok();
            let button = ui.add_enabled(is_legal, widgets::keyed(Button::new(label), key.name()));
            if button.on_hover_text(about).clicked() || (is_legal && keys::pressed(ui, key)) {
                answer = Some(command);
            }
        }
    });
    if let Some(command) = reacts.then(|| accept(false)).or(answer) {
        desk.requests.push(Request::Command(command));
        desk.selection.reaction_dice = None;
    }
    true
}

fn price(ui: &mut Ui, desk: &mut Desk<'_>, offer: &ReactionPreview) {
    let view = &desk.scene.view;
    let bearer = view.unit(offer.strike.user);
    let action = offer.reaction.action;
    let left = view.reactions_left(bearer);
    let cost = view.price(bearer, action).0;
    ui.set_min_height(30.0);
    if cost.total() == 0 {
        ui.label(muted(format!("It takes a reaction ({left} left).")));
        return;
    }
    let extra = match view.most_extra_dice(bearer, action) {
        0 => String::new(),
        most => format!(", or up to {most} more"),
    };
    ui.label(muted(format!("It takes a reaction ({left} left) and stored dice, {cost}{extra}:")));
    ScrollArea::horizontal().id_salt("reaction dice").show(ui, |ui| {
        let clicked = widgets::dice_picker(ui, bearer.flux, offer.dice, 30.0, "Spend");
        if let Some((flux, is_picked)) = clicked {
            let dice = if is_picked { offer.dice - flux } else { offer.dice + flux };
            desk.selection.reaction_dice = Some(dice);
        }
    });
}

/// Fills the card while the question is open, and says whether it did.
pub fn odds(ui: &mut Ui, desk: &Desk<'_>) -> bool {
    let Some(offer) = &desk.outlook.reaction else { return false };
    let view = &desk.scene.view;
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.label(bold(forecast::title(view, offer.strike), 15.0));
    ui.label(muted("as a reaction"));
    forecast::blow(ui, (view, desk.selection.hovered), view, offer.strike, &offer.preview);
    true
}
