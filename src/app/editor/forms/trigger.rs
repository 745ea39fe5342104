//! A status's triggers. Each reads as a sentence, and is built from menus in the same order.

use bevy_egui::egui::{Label, Ui};
use strum::VariantArray;

use super::{
    Context, Names, Wish, conditions, effects,
    fields::{self, METRES, Wording},
    outcome,
};
use crate::{
    app::ui::{
        theme,
        widgets::{self, bold, muted},
    },
    content::Moment,
    scenario::{
        edit::List,
        format::{Outcome, Scope, Site, Trigger},
    },
    words::describe,
};

fn is_a_step(moment: Moment) -> bool {
    matches!(moment, Moment::FoeEnters | Moment::FoeLeaves)
}

fn wording(moment: &Moment) -> Wording {
    let rest = match moment {
        Moment::FoeEnters => " near",
        Moment::FoeLeaves => " nearby",
        _ => "",
    };
    Wording::new(describe::moment(*moment).0, rest)
}

fn usual_outcome(moment: Moment) -> Outcome {
    let scope = if moment.has_other() { Scope::Target } else { Scope::Around(1) };
    vec![(scope, vec![effects::usual_harm()])]
}

pub fn usual(when: Moment) -> Trigger {
    let then = usual_outcome(when);
    Trigger { when, within: None, uses: None, condition: None, then, react: None }
}

/// `sentences` are the triggers as the players will read them, unless one has a problem.
pub fn list(
    ui: &mut Ui,
    triggers: &mut Vec<Trigger>,
    names: &Names,
    sentences: &[String],
) -> Option<Wish> {
    let mut wish = None;
    fields::sections(ui, "trigger", triggers, |ui, index, trigger, remover| {
        widgets::card(ui, |ui| {
            let sentence = sentences.get(index).map_or_else(
                || muted("It reads here once its problem is mended."),
                |words| bold(words, 12.5).color(theme::GOLD),
            );
            remover.beside(ui, |ui| _ = ui.add(Label::new(sentence).wrap()));
            let target = describe::moment(trigger.when).1;
            let context = Context { target, ..Context::new(Site::Trigger, names) };
            ui.horizontal_wrapped(|ui| occasion(ui, trigger, context));
            let mut conditions = Vec::from_iter(trigger.condition.take());
            fields::lines(ui, "condition", &mut conditions, |ui, _, condition| {
                ui.horizontal_top(|ui| {
                    ui.add_sized([10.0, 22.0], Label::new("if"));
                    ui.vertical(|ui| conditions::show(ui, condition, context));
                });
            });
            trigger.condition = conditions.pop();
            ui.separator();
            wish = response(ui, index, trigger, context).or(wish.take());
        });
    });
    let added = fields::added(ui, "trigger", || Moment::VARIANTS.to_vec(), wording);
    triggers.extend(added.map(usual));
    wish
}

/// When it comes.
fn occasion(ui: &mut Ui, trigger: &mut Trigger, context: Context<'_>) {
    if fields::phrase(ui, &mut trigger.when, || Moment::VARIANTS.to_vec(), wording) {
        trigger.within.take_if(|_| !trigger.when.has_other());
        if trigger.react.take_if(|_| trigger.when == Moment::GoesDown).is_some() {
            trigger.then = usual_outcome(trigger.when);
        }
    }
    if is_a_step(trigger.when) {
        let mut metres = trigger.within.unwrap_or(1);
        ui.label("within");
        fields::inline(ui, &mut metres, METRES, " m");
        trigger.within = trigger.within.map(|_| metres).or((metres != 1).then_some(metres));
    } else if trigger.when.has_other() || trigger.within.is_some() {
        let words = |within: &Option<i64>| match within {
            None => Wording::new("at any distance", ""),
            Some(_) => Wording::new("within", " so many metres"),
        };
        fields::phrase(ui, &mut trigger.within, || vec![None, Some(1)], words);
        trigger.within.iter_mut().for_each(|metres| fields::inline(ui, metres, METRES, " m"));
    }
    let words = |uses: &Option<i64>| match uses {
        None => Wording::new("every time", ""),
        Some(_) => Wording::new("only", " so many times a battle"),
    };
    fields::phrase(ui, &mut trigger.uses, || vec![None, Some(1)], words);
    if let Some(uses) = &mut trigger.uses {
        let times = if *uses == 1 { " time a battle" } else { " times a battle" };
        fields::inline(ui, uses, 1..=10_000, times);
    }
    if trigger.condition.is_none() {
        let words = |condition: &_| conditions::wording(condition, context);
        trigger.condition = fields::added(ui, "if", || conditions::usual(context), words);
    }
}

/// Its outcome or its reaction.
fn response(
    ui: &mut Ui,
    index: usize,
    trigger: &mut Trigger,
    context: Context<'_>,
) -> Option<Wish> {
    let actions = context.names.offer(List::Actions);
    let Some(action) = &mut trigger.react else {
        outcome::with_buttons(ui, &mut trigger.then, context, |ui| {
            if trigger.when != Moment::GoesDown {
                trigger.react = fields::pick(ui, "React instead", actions);
            }
        });
        if trigger.react.is_some() {
            trigger.then.clear();
        }
        return None;
    };
    ui.horizontal_wrapped(|ui| {
        ui.label("may react with");
        fields::name(ui, action, actions);
    });
    let opened = Wish::Open(List::Actions, action.clone());
    let mut wish = None;
    ui.horizontal_wrapped(|ui| {
        wish = ui.button("Edit action").clicked().then_some(opened);
        if ui.button("New action").clicked() {
            wish = Some(Wish::NewReaction(index));
        }
        if ui.button("Effects instead").clicked() {
            trigger.react = None;
            trigger.then = usual_outcome(trigger.when);
        }
    });
    wish
}
