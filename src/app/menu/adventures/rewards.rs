//! Picking a reward, and who gets it.

use bevy_egui::egui::{Button, Ui};

use crate::{
    app::{
        study::telling::tell,
        ui::{
            theme,
            widgets::{self, bold, muted},
        },
    },
    modes::adventure::{Phase, Run},
    scenario::{adventure::Reward, edit::List, fold},
    words::{names, sentence},
};

struct Card {
    reward: Reward,
    kind: &'static str,
    /// What it costs and does, line by line.
    rules: Vec<String>,
    about: String,
    /// For each member, their button's words, or why they can't have it.
    takers: Vec<(String, Result<(), String>)>,
}

/// What is on offer, in words. Working those out is too slow for each frame.
pub struct Spoils(Vec<Card>);

impl Card {
    fn new(reward: &Reward, run: &Run) -> Self {
        let party = &run.party;
        let name = reward.name();
        let told = |list, name: &str| tell(party, party, list, &[name.to_owned()]).remove(0).whole;
        let mut rules = vec![told(reward.list(), name)];
        let gear =
            party.look_up(|layer| &layer.gear, name).filter(|_| matches!(reward, Reward::Gear(_)));
        let (kind, about) = match reward {
            Reward::Action(_) => {
                let action =
                    party.look_up(|layer| &layer.actions, name).cloned().unwrap_or_default();
                let cost: Vec<_> = action.cost.iter().map(names::variant).collect();
                let cooldown =
                    (action.cooldown > 0).then(|| format!(" Cooldown {}.", action.cooldown));
                let uses = action.uses.map(|uses| format!(" Uses in a battle: {uses}."));
                rules.insert(
                    0,
                    format!(
                        "Costs {}.{}",
                        cost.join(", "),
                        cooldown.into_iter().chain(uses).collect::<String>()
                    ),
                );
                rules.extend(own_effects(party, name));
                (if action.potential > 0 { "Recipe" } else { "Action" }, Some(action.about))
            }
            Reward::Gear(_) => ("Gear", gear.map(|it| it.about.clone())),
            Reward::Trait(_) => {
                ("Trait", party.look_up(|layer| &layer.statuses, name).map(|it| it.about.clone()))
            }
            Reward::Item(_) => {
                ("Item", party.look_up(|layer| &layer.items, name).map(|it| it.about.clone()))
            }
        };
        let taker = |(index, (unit, sheet)): (
            usize,
            (&crate::scenario::format::Unit, &crate::scenario::format::Sheet),
        )| {
            let is_in_slot = |worn: &&String| {
                let worn = party.look_up(|layer| &layer.gear, worn);
                gear.zip(worn).is_some_and(|(new, worn)| {
                    !new.slot.is_empty() && fold(&new.slot) == fold(&worn.slot)
                })
            };
            let displaced =
                sheet.equipped.iter().find(is_in_slot).map(|worn| format!(", for {worn}"));
            let words = format!(
                "{}{}",
                unit.name.as_ref().unwrap_or(&unit.sheet),
                displaced.unwrap_or_default()
            );
            (words, party.rewarded(index, reward).map(drop))
        };
        let takers = party.members().enumerate().map(taker).collect();
        Self { reward: reward.clone(), kind, rules, about: about.unwrap_or_default(), takers }
    }

    /// Returns the member who is to have it.
    fn show(&self, ui: &mut Ui) -> Option<usize> {
        let mut taker = None;
        widgets::card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            let name = self.reward.name();
            widgets::split_row(
                ui,
                |ui| _ = widgets::one_line(ui, bold(name, 16.0).color(theme::GOLD)),
                |ui| _ = ui.label(muted(self.kind)),
            );
            self.rules.iter().for_each(|line| _ = ui.label(line));
            ui.label(muted(&self.about).italics());
            ui.horizontal_wrapped(|ui| {
                widgets::compact(ui);
                for (member, (words, verdict)) in self.takers.iter().enumerate() {
                    let button =
                        ui.add_enabled(verdict.is_ok(), Button::new(format!("To {words}")));
                    let refusal =
                        verdict.as_ref().err().map(|cause| sentence(cause)).unwrap_or_default();
                    taker = taker
                        .or(button.on_disabled_hover_text(refusal).clicked().then_some(member));
                }
            });
        });
        taker
    }
}

/// What an action does to its user, which its Hit Table leaves out.
fn own_effects(party: &crate::scenario::Draft, name: &str) -> Option<String> {
    let setup = party.specimen(party, List::Actions, &[name.to_owned()]).review().setup;
    let action = setup.content.actions.iter().find(|it| fold(&it.name) == fold(name))?;
    let effects: Vec<_> =
        action.user.iter().map(|&it| crate::words::describe::effect(&setup.content, it)).collect();
    (!effects.is_empty()).then(|| format!("Its user: {}.", effects.join(", ")))
}

impl Spoils {
    pub fn new(run: &Run) -> Self {
        let Phase::Choosing { offer, .. } = &run.phase else { return Self(Vec::new()) };
        Self(offer.iter().map(|reward| Card::new(reward, run)).collect())
    }

    /// Returns the decision once there is one: a reward with its taker, or none to leave the rest.
    pub fn show(&self, ui: &mut Ui, run: &Run) -> Option<Option<(Reward, usize)>> {
        let Phase::Choosing { picks, .. } = run.phase else { return None };
        let title =
            if picks == 1 { "Take one reward".to_owned() } else { format!("Take {picks} rewards") };
        let mut decision = None;
        widgets::split_row(
            ui,
            |ui| _ = widgets::heading(ui, &title),
            |ui| {
                widgets::compact(ui);
                decision = ui.button("Leave them").clicked().then_some(None);
            },
        );
        for row in self.0.chunks(3) {
            widgets::columns(ui, |columns: &mut [Ui; 3]| {
                for (ui, card) in columns.iter_mut().zip(row) {
                    if let Some(member) = card.show(ui) {
                        decision = Some(Some((card.reward.clone(), member)));
                    }
                }
            });
        }
        decision
    }
}
