//! What comes of a trigger, a deed, a phase or a broken prop: who, and what befalls them.

use bevy_egui::egui::Ui;

use super::{
    Context, effects,
    fields::{self, AMOUNT, Wording},
};
use crate::scenario::format::{Outcome, Scope, Site};

/// One of each kind that can stand there.
pub fn scopes(context: Context<'_>) -> Vec<Scope> {
    let mut all = vec![
        Scope::Target,
        Scope::Actor,
        Scope::Burst(1),
        Scope::Around(1),
        Scope::Foes(3),
        Scope::Allies(3),
        Scope::Beyond(2),
        Scope::Across(1),
        Scope::Connected,
        Scope::Linked,
    ];
    all.retain(|scope| scope.fits(context.site));
    all
}

/// What its distance is measured from, for a scope that has one.
fn from(scope: Scope, context: Context<'_>) -> Option<String> {
    let target = if context.site == Site::Prop { "the prop" } else { context.target };
    match scope {
        Scope::Burst(_) | Scope::Foes(_) | Scope::Allies(_) => Some(format!("of {target}")),
        Scope::Around(_) => Some(format!("of {}", context.actor)),
        Scope::Beyond(_) => Some(format!("past {target}")),
        Scope::Across(_) => Some(format!("to each side of {target}")),
        Scope::Target | Scope::Actor | Scope::Connected | Scope::Linked => None,
    }
}

fn wording(scope: Scope, context: Context<'_>) -> Wording {
    let lead = match scope {
        Scope::Target => context.target,
        Scope::Actor => context.actor,
        Scope::Burst(_) => "everybody within",
        Scope::Around(_) => "everybody else within",
        Scope::Foes(_) => "each foe within",
        Scope::Allies(_) => "each ally within",
        Scope::Beyond(_) | Scope::Across(_) => "everybody up to",
        Scope::Connected => "all on connected terrain",
        Scope::Linked => "all at the linked hexes",
    };
    Wording::new(lead, &from(scope, context).map(|it| format!(" … {it}")).unwrap_or_default())
}

/// `beside` adds to the buttons under it.
pub fn with_buttons(
    ui: &mut Ui,
    outcome: &mut Outcome,
    context: Context<'_>,
    beside: impl FnOnce(&mut Ui),
) {
    let words = |scope: &Scope| wording(*scope, context);
    fields::sections(ui, "part", outcome, |ui, _, (scope, effects), remover| {
        remover.beside(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                fields::phrase(ui, scope, || scopes(context), words);
                if let Scope::Burst(metres)
                | Scope::Around(metres)
                | Scope::Beyond(metres)
                | Scope::Across(metres)
                | Scope::Foes(metres)
                | Scope::Allies(metres) = scope
                {
                    fields::inline(ui, metres, AMOUNT, " m");
                }
                from(*scope, context).into_iter().for_each(|from| _ = ui.label(from));
            });
        });
        ui.indent("effects", |ui| effects::show(ui, effects, context));
    });
    ui.horizontal_wrapped(|ui| {
        let noun = if outcome.is_empty() { "somebody" } else { "somebody else" };
        let added = fields::added(ui, noun, || scopes(context), words);
        outcome.extend(added.map(|scope| (scope, vec![effects::usual_harm()])));
        beside(ui);
    });
}

pub fn outcome(ui: &mut Ui, outcome: &mut Outcome, context: Context<'_>) {
    with_buttons(ui, outcome, context, |_| {});
}
