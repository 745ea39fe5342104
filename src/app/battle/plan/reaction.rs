//! A reaction that a person is asked about, with its odds.

use super::{Preview, Selection, preview::Seer};
use crate::{
    battle::{Cause, Command, Reaction, Strike, UnitOdds},
    content::FluxPool,
    dice::Distribution,
};

#[derive(Clone, Debug)]
pub struct ReactionPreview {
    pub reaction: Reaction,
    pub strike: Strike,
    /// The dice that are picked, which may not pay for it.
    pub dice: FluxPool,
    /// Of accepting, and of the rest of the command that it interrupts.
    pub preview: Preview,
}

impl ReactionPreview {
    pub(super) fn of(seer: Seer<'_>, selection: &Selection) -> Option<Self> {
        let view = seer.view;
        let reaction = seer.view.reaction_offer()?;
        let strike = view.reaction_strike(reaction);
        let bearer = reaction.firing.bearer;
        let suggested = selection.dice_for(view, view.unit(bearer), reaction.action);
        let dice = selection.reaction_dice.unwrap_or(suggested);
        let accept = |dice| Command::React { dice: Some(dice), always: false };
        let paid = if view.check(&accept(dice)).is_ok() { dice } else { suggested };
        let mut preview = seer.order(bearer, None, &[accept(paid)]);

        // A forecast has targets only for an action of its own, so the blow is supposed as one.
        let blow = seer.supposed(strike);
        preview.unknown_targets.clone_from(&blow.unknown_targets);
        let with_hero_point = blow.with_hero_point.as_ref().unwrap_or(&blow.forecast);
        let pairs = preview.with_hero_point.iter_mut().map(|whole| (whole, with_hero_point));
        for (whole, alone) in pairs.chain([(&mut preview.forecast, &blow.forecast)]) {
            let target = |own: &UnitOdds| UnitOdds {
                is_target: true,
                hit: own.hit,
                damage: Distribution::certain(0),
                ..whole.of(own.unit)
            };
            let targets: Vec<_> = alone.targets().map(target).collect();
            whole.units.retain(|odds| targets.iter().all(|target| target.unit != odds.unit));
            // Those of an interrupted charge are not the reaction's.
            whole.units.iter_mut().for_each(|odds| odds.is_target = false);
            whole.results.clone_from(&alone.results);
            whole.units.splice(0..0, targets);
            whole.is_exact &= alone.is_exact;
            whole.set_off.retain(|(cause, _)| *cause != Cause::Reaction(bearer, reaction.action));
            // It is the interrupted move that may be cut short, and not the reaction.
            whole.completes = 1.0;
        }
        Some(Self { reaction, strike, dice, preview })
    }
}
