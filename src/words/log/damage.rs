//! The lines for damage, with its arithmetic where that may be seen and says anything.

use super::{Narrator, Showing, Tone, arithmetic::bracketed};
use crate::{
    battle::{Blow, Cause},
    content::{Damage, DamageKind, Fraction, UnitId},
    dice::{DiceExpr, Term as DiceTerm},
    words::{describe, effects::adds_up},
};

/// The damage of one type in a blow.
#[derive(Clone, Debug)]
pub(super) struct Term {
    kind: DamageKind,
    dice: DiceExpr,
    /// Each with its die's sides and sign. There are none where a Crit takes the top faces.
    faces: Vec<(u16, i32, u16)>,
    is_maximum: bool,
    total: u32,
    factor: Fraction,
}

impl Term {
    /// "3D6+1 [2, 5, 5]", unless nothing is rolled.
    fn roll(&self) -> Option<String> {
        let faces_of = |term: &DiceTerm| {
            let size = (term.sides, term.sign);
            self.faces.iter().filter(move |die| (die.0, die.1) == size).map(|die| die.2)
        };
        let faces = match self.is_maximum {
            true => " [top]".to_owned(),
            false => bracketed(self.dice.terms().iter().flat_map(faces_of)),
        };
        (!self.dice.terms().is_empty()).then(|| format!("{}{faces}", self.dice))
    }

    fn is_scaled(&self) -> bool {
        self.factor.against_one().is_ne()
    }

    fn words(&self) -> String {
        let roll = self.roll().map(|roll| format!(" ({roll})")).unwrap_or_default();
        let times = if self.is_scaled() { format!(" × {}", self.factor) } else { String::new() };
        format!("{} {}{roll}{times}", self.total, self.kind)
    }
}

/// `None` where there is nothing to work out.
fn arithmetic(terms: &[Term], blow: Blow) -> Option<String> {
    let less = |amount, what| (amount > 0).then(|| format!(" − {amount} {what}"));
    let doubled = blow.doubled.then(|| format!(" = {}, doubled", blow.rounded));
    let steps = [doubled, less(blow.defense, "Defense"), less(blow.shielded, "shield")];
    let steps: String = steps.into_iter().flatten().collect();
    match terms {
        [] => None,
        [only] if steps.is_empty() && !only.is_scaled() => {
            only.roll().map(|roll| format!("{roll} = {} {}", only.total, only.kind))
        }
        _ => {
            let terms: Vec<_> = terms.iter().map(Term::words).collect();
            Some(format!("{}{steps} = {}", terms.join(" + "), blow.amount()))
        }
    }
}

impl Narrator {
    pub(super) fn add_term(&mut self, unit: UnitId, damage: Damage, total: u32, is_maximum: bool) {
        let Damage { dice, kind } = damage;
        let dice = &self.battle.content()[dice];
        let each_die = dice.terms().iter().flat_map(|term| (0..term.count).map(move |_| term));
        let faces =
            each_die.zip(self.faces.drain(..)).map(|(die, face)| (die.sides, die.sign, face));
        let is_like = |term: &&mut Term| {
            term.kind == kind
                && term.is_maximum == is_maximum
                && adds_up(&term.dice)
                && adds_up(dice)
        };
        match self.terms.iter_mut().find(is_like) {
            Some(term) => {
                term.dice = DiceExpr::merged([&term.dice, dice]);
                term.faces.extend(faces);
                term.total = term.total.saturating_add(total);
            }
            None => self.terms.push(Term {
                kind,
                dice: DiceExpr::merged([dice]),
                faces: faces.collect(),
                is_maximum,
                total,
                factor: self.battle.factor(kind, self.battle.unit(unit)),
            }),
        }
    }

    pub(super) fn tell_damage(&mut self, unit: UnitId, blow: Blow, cause: Cause) {
        let terms = std::mem::take(&mut self.terms);
        let from = self.source(cause);
        let verdict = terms.iter().find_map(|term| describe::effectiveness(term.factor));
        let verdict = verdict.map(|words| format!(", {words}")).unwrap_or_default();
        let hp = self.battle.unit(unit).hp.saturating_sub(blow.amount());
        let left = if self.knows_hp(unit) { format!(" ({hp} HP left)") } else { String::new() };
        if let Some(sum) = arithmetic(&terms, blow).filter(|_| self.showing == Showing::Open) {
            self.say(Tone::Arithmetic, sum);
        }
        self.say_of(unit, Tone::Deed, &format!("takes {}{from}{verdict}{left}", blow.amount()));
    }
}
