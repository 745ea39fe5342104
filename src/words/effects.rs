//! Effects and conditions in words: briefly for a Hit Table, and as clauses for an outcome.

use super::count;
use crate::{
    battle::{Battle, Impact},
    content::{Condition, Consequences, Content, Damage, Effect, Save, Scope, Share, Who},
    dice::DiceExpr,
};

/// What the Actor and the Target are called.
#[derive(Clone, Copy)]
pub struct Cast<'a> {
    pub actor: &'a str,
    pub target: &'a str,
}

impl<'a> Cast<'a> {
    const OF_AN_ACTION: Self = Self { actor: "the user", target: "the target" };

    /// For an outcome whose Actor is its Target too.
    pub fn alone(name: &'a str) -> Self {
        Self { actor: name, target: name }
    }

    fn name(self, who: Who) -> &'a str {
        match who {
            Who::Actor => self.actor,
            Who::Target => self.target,
        }
    }
}

/// An effect as a Hit Table lists it.
pub fn effect(content: &Content, effect: Effect) -> String {
    brief(content, effect, Cast::OF_AN_ACTION)
}

fn brief(content: &Content, effect: Effect, cast: Cast<'_>) -> String {
    match effect {
        Effect::Damage(rolled) => damage(content, rolled),
        Effect::Heal(dice) => format!("heal {}", content[dice]),
        Effect::Status(status, turns) => format!("{} {turns}", content[status].name),
        Effect::Push(metres) => format!("push {metres} m"),
        Effect::Pull(metres) => format!("pull {metres} m"),
        Effect::Terrain { from: None, to } => format!("leave {}", content[to].name),
        Effect::Terrain { from: Some(from), to } => {
            format!("{} to {}", content[from].name, content[to].name)
        }
        Effect::Summon(sheet) => format!("summon {}", content[sheet].name),
        Effect::Cure(status) => format!("no longer {}", content[status].name),
        Effect::Expose(flux) => format!("{flux} on the ground"),
        Effect::Reveal => "reveals the concealed".to_owned(),
        Effect::If(id) => {
            let effects = &content[id].effects;
            let held = joined(content, effects, cast);
            let is_nested = effects.iter().any(|inner| matches!(inner, Effect::If(_)));
            let held = if is_nested { format!("({held})") } else { held };
            format!("{held} if {}", condition(content, &content[id].condition, cast))
        }
        Effect::Save(id) => save(content, &content[id], cast),
        Effect::Drain(share) => format!("drain {} of the HP taken", portion(share)),
        Effect::Shield(dice) => format!("shield of {} HP", content[dice]),
        Effect::Sap(number) => format!("{} less next turn", funds(number)),
        Effect::Gain(None) => "gain a die or a timeslot".to_owned(),
        Effect::Gain(Some(flux)) => format!("gain a die of {flux} or a timeslot"),
        Effect::Surrender => "surrenders".to_owned(),
        Effect::Leap => "lands on the far side".to_owned(),
        Effect::Equip => "puts it on".to_owned(),
        Effect::EndTurn => "loses the rest of the turn".to_owned(),
        Effect::Note(note) => format!("“{}”", content[note]),
    }
}

/// One of a list of effects, in which all the damage of a type is one.
enum Part {
    /// "5D6 Ivris".
    Damage(String),
    Other(Effect),
}

/// Each damage counts at least 0 by itself, so one that could be less is no part of a sum.
pub(super) fn adds_up(dice: &DiceExpr) -> bool {
    dice.lowest() >= 0
}

fn merged(content: &Content, effects: &[Effect]) -> Vec<Part> {
    let summed = |effect: &Effect| effect.damage().filter(|it| adds_up(&content[it.dice]));
    let part = |(index, &effect): (usize, &Effect)| {
        let Some(Damage { kind, .. }) = summed(&effect) else { return Some(Part::Other(effect)) };
        let like = |effect| summed(effect).filter(|it| it.kind == kind).map(|it| &content[it.dice]);
        let is_first = effects[..index].iter().find_map(like).is_none();
        let sum = DiceExpr::merged(effects.iter().filter_map(like));
        is_first.then(|| Part::Damage(format!("{sum} {kind}")))
    };
    effects.iter().enumerate().filter_map(part).collect()
}

fn briefly(content: &Content, effects: &[Effect], cast: Cast<'_>) -> Vec<String> {
    let words = |part| match part {
        Part::Damage(words) => words,
        Part::Other(effect) => brief(content, effect, cast),
    };
    merged(content, effects).into_iter().map(words).collect()
}

/// Each of `effects` as a Hit Table lists it, with the dice of each type of damage merged.
pub fn effects(content: &Content, effects: &[Effect]) -> Vec<String> {
    briefly(content, effects, Cast::OF_AN_ACTION)
}

fn joined(content: &Content, effects: &[Effect], cast: Cast<'_>) -> String {
    let each = briefly(content, effects, cast);
    if each.is_empty() { "nothing".to_owned() } else { each.join(" and ") }
}

/// "Will save at 12 (failed: Frightened 2)".
fn save(content: &Content, save: &Save, cast: Cast<'_>) -> String {
    let attribute = save.attribute.map_or("plain", |id| &content[id].name);
    let failed = (!save.failed.is_empty() || save.passed.is_empty())
        .then(|| format!("failed: {}", joined(content, &save.failed, cast)));
    let passed = (!save.passed.is_empty())
        .then(|| format!("passed: {}", joined(content, &save.passed, cast)));
    let results: Vec<_> = failed.into_iter().chain(passed).collect();
    format!("{attribute} save at {} ({})", save.difficulty, results.join("; "))
}

fn portion(share: Share) -> String {
    if share.numerator == share.denominator {
        "all".to_owned()
    } else {
        share.fraction().to_string()
    }
}

/// A share of a unit's HP, to stand before "HP".
pub fn level(share: Share) -> String {
    if share.numerator == share.denominator { "full".to_owned() } else { portion(share) }
}

fn funds(number: u16) -> String {
    count(number, "die or timeslot", "dice or timeslots")
}

/// A condition, to follow "if".
pub fn condition(content: &Content, condition: &Condition, cast: Cast<'_>) -> String {
    claim(content, condition, cast, true)
}

/// That `condition` holds, or that it doesn't.
fn claim(content: &Content, condition: &Condition, cast: Cast<'_>, holds: bool) -> String {
    let either = |yes, no| if holds { yes } else { no };
    match *condition {
        Condition::Has(who, status) => {
            format!("{} {} {}", cast.name(who), either("has", "doesn't have"), content[status].name)
        }
        Condition::Below(who, share) => {
            format!("{} {} below {} HP", cast.name(who), either("is", "isn't"), level(share))
        }
        Condition::Took(who, kind) => format!(
            "{} has taken {}{kind} damage since its last turn",
            cast.name(who),
            either("", "no ")
        ),
        Condition::AlliesBeside(allies) => {
            let number = match (allies, holds) {
                (1, true) => "an ally".to_owned(),
                (1, false) => "no ally".to_owned(),
                _ => format!("{} {allies} allies", either("at least", "fewer than")),
            };
            format!("{} has {number} beside {}", cast.actor, cast.target)
        }
        Condition::Chance(Share { numerator, denominator }) => {
            let cases = if holds { numerator } else { denominator - numerator };
            format!("a chance of {cases} in {denominator} comes up")
        }
        Condition::Not(ref opposite) => claim(content, opposite, cast, !holds),
        Condition::All(ref several) => {
            let part = |one| match claim(content, one, cast, holds) {
                words if is_compound(one) => format!("({words})"),
                words => words,
            };
            several.iter().map(part).collect::<Vec<_>>().join(either(" and ", " or "))
        }
    }
}

fn is_compound(condition: &Condition) -> bool {
    if let Condition::Not(opposite) = condition {
        return is_compound(opposite);
    }
    matches!(condition, Condition::All(several) if several.len() > 1)
}

/// Where some effects land.
pub struct Landing {
    /// Whoever is there, in the singular.
    pub who: String,
    /// The place, to follow "the ground".
    pub place: String,
}

impl Landing {
    pub fn on(name: &str) -> Self {
        Self { who: name.to_owned(), place: format!("under {name}") }
    }

    pub fn area(place: String) -> Self {
        Self { who: format!("everybody {place}"), place }
    }

    pub fn of(scope: Scope, cast: Cast<'_>) -> Self {
        let Cast { actor, target } = cast;
        let near = |metres| format!("within {metres} m of {target}");
        let side = |side, metres| Self {
            who: format!("each {side} {}", near(metres)),
            place: near(metres),
        };
        match scope {
            Scope::Target => Self::on(target),
            Scope::Actor => Self::on(actor),
            Scope::Burst(metres) => Self::area(near(metres)),
            Scope::Around(metres) => {
                let place = format!("within {metres} m of {actor}");
                Self { who: format!("everybody else {place}"), place }
            }
            Scope::Beyond(metres) => Self::area(format!("on a line of {metres} m past {target}")),
            Scope::Across(metres) => {
                Self::area(format!("up to {metres} m to each side of {target}"))
            }
            Scope::Connected => Self::area("on all such terrain that touches".to_owned()),
            Scope::Linked => Self::area("at the linked hexes".to_owned()),
            Scope::Foes(metres) => side("foe", metres),
            Scope::Allies(metres) => side("ally", metres),
        }
    }
}

enum Clause {
    /// What befalls whoever is there: "takes 2 Physical".
    Predicate(String),
    /// One with a subject of its own.
    Whole(String),
}

fn clause(content: &Content, effect: Effect, at: &Landing, cast: Cast<'_>) -> Clause {
    use Clause::{Predicate, Whole};
    let place = &at.place;
    match effect {
        Effect::Damage(rolled) => Predicate(format!("takes {}", damage(content, rolled))),
        Effect::Heal(dice) => Predicate(format!("heals {}", content[dice])),
        Effect::Status(status, turns) => Predicate(format!(
            "gets {} for {}",
            content[status].name,
            count(turns, "turn", "turns")
        )),
        Effect::Push(metres) => Predicate(format!("is pushed {metres} m")),
        Effect::Pull(metres) => Predicate(format!("is pulled {metres} m")),
        Effect::Cure(status) => Predicate(format!("loses {}", content[status].name)),
        Effect::Save(id) => Predicate(format!("rolls a {}", save(content, &content[id], cast))),
        Effect::Shield(dice) => Predicate(format!("gets a shield of {} HP", content[dice])),
        Effect::Sap(number) => Predicate(format!("has {} less next turn", funds(number))),
        Effect::Gain(None) => Predicate("gains a die or a timeslot".to_owned()),
        Effect::Gain(Some(flux)) => Predicate(format!("gains a die of {flux} or a timeslot")),
        Effect::Reveal => Predicate("is revealed".to_owned()),
        Effect::Surrender | Effect::Leap | Effect::Equip | Effect::EndTurn => {
            Predicate(brief(content, effect, cast))
        }
        Effect::Terrain { from, to } => {
            let from =
                from.map_or("the ground".to_owned(), |from| format!("any {}", content[from].name));
            Whole(format!("{from} {place} becomes {}", content[to].name))
        }
        Effect::Expose(flux) => Whole(format!("the ground {place} reacts to {flux}")),
        Effect::Summon(sheet) => Whole(format!("{} summons {}", cast.actor, content[sheet].name)),
        Effect::Drain(share) => {
            Whole(format!("{} heals {} of the HP taken", cast.actor, portion(share)))
        }
        Effect::Note(_) => Whole(brief(content, effect, cast)),
        Effect::If(id) => {
            let parts = clauses(content, &content[id].effects, at, cast).join(" and ");
            let parts = if parts.is_empty() { "nothing happens" } else { &parts };
            Whole(format!("if {}, {parts}", condition(content, &content[id].condition, cast)))
        }
    }
}

/// What `effects` do where they land. Those that befall the same unit share a clause.
pub fn clauses(content: &Content, effects: &[Effect], at: &Landing, cast: Cast<'_>) -> Vec<String> {
    let mut all = Vec::<String>::new();
    let mut is_open = false;
    for part in merged(content, effects) {
        let clause = match part {
            Part::Damage(words) => Clause::Predicate(format!("takes {words}")),
            Part::Other(effect) => clause(content, effect, at, cast),
        };
        let follows = std::mem::replace(&mut is_open, matches!(clause, Clause::Predicate(_)));
        match (clause, all.last_mut()) {
            (Clause::Predicate(words), Some(last)) if follows => *last += &format!(" and {words}"),
            (Clause::Predicate(words), _) => all.push(format!("{} {words}", at.who)),
            (Clause::Whole(words), _) => all.push(words),
        }
    }
    all
}

/// An outcome's clauses. `landing` says where each of its scopes is.
pub fn outcome(
    content: &Content,
    outcome: &Consequences,
    cast: Cast<'_>,
    landing: impl Fn(Scope) -> Landing,
) -> String {
    let parts = outcome.chunk_by(|one, next| one.0 == next.0).flat_map(|same| {
        let effects: Vec<_> = same.iter().map(|&(_, effect)| effect).collect();
        clauses(content, &effects, &landing(same[0].0), cast)
    });
    let parts: Vec<_> = parts.collect();
    if parts.is_empty() { "nothing happens".to_owned() } else { parts.join("; ") }
}

/// How the stakes of a deed tell of an effect.
#[derive(PartialEq, Eq)]
pub enum Telling {
    /// After the names of the units that it lands on.
    Personal,
    General,
    /// It changes nothing, or is added up with its like: damage, pushes and the ground.
    Apart,
}

pub fn telling(battle: &Battle, impact: &Impact, effect: Effect) -> Telling {
    match effect {
        Effect::Cure(status) => {
            let has_it =
                impact.units.iter().any(|&unit| battle.unit(unit).status(status).is_some());
            if has_it { Telling::Personal } else { Telling::Apart }
        }
        Effect::Heal(_)
        | Effect::Status(..)
        | Effect::If(_)
        | Effect::Save(_)
        | Effect::Drain(_)
        | Effect::Shield(_)
        | Effect::Sap(_)
        | Effect::Gain(_)
        | Effect::Surrender
        | Effect::Leap
        | Effect::Equip
        | Effect::EndTurn => Telling::Personal,
        Effect::Reveal | Effect::Summon(_) | Effect::Note(_) => Telling::General,
        Effect::Damage(_)
        | Effect::Push(_)
        | Effect::Pull(_)
        | Effect::Terrain { .. }
        | Effect::Expose(_) => Telling::Apart,
    }
}

pub fn damage(content: &Content, Damage { dice, kind }: Damage) -> String {
    format!("{} {kind}", DiceExpr::merged([&content[dice]]))
}
