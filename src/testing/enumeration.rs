//! Going through every face of every die that an order rolls, as a check on forecasts. It knows
//! nothing of how they count: it only answers the questions that the battle asks.

use super::Script;
use crate::battle::{Assumptions, Battle, Cause, Command, Decision, Event, Forecast};

/// Each figure's mean over all the ways, by a name that a failure can show.
type Figures = std::collections::BTreeMap<String, f64>;

struct Enumeration<'a> {
    start: &'a Battle,
    assumptions: Assumptions,
    figures: Figures,
    /// How many more commands may be run.
    budget: u32,
}

/// Panics unless `forecast` is what every roll of `order` comes to. Returns whether that could be
/// told within `budget` commands.
pub fn confirm(
    battle: &Battle,
    order: &[Command],
    assumptions: Assumptions,
    forecast: &Forecast,
    budget: u32,
) -> bool {
    let mut all = Enumeration { start: battle, assumptions, figures: Figures::new(), budget };
    if !forecast.is_exact || all.go_on(battle, order, &[], 1.0).is_none() {
        return false;
    }
    let mut foreseen = Figures::new();
    for odds in &forecast.units {
        let unit = odds.unit.0;
        foreseen.insert(format!("{unit} out"), odds.knockout);
        foreseen.insert(format!("{unit} loses"), odds.mean_loss);
        foreseen.insert(format!("{unit} regains"), odds.mean_healing);
        let dealt = odds.damage.iter().filter(|&(amount, _)| amount > 0);
        foreseen
            .extend(dealt.map(|(amount, chance)| (format!("{unit} is dealt {amount}"), chance)));
    }
    foreseen.extend(forecast.set_off.iter().map(|(cause, chance)| (format!("{cause:?}"), *chance)));
    for name in foreseen.keys().chain(all.figures.keys()) {
        let [foreseen, found] = [&foreseen, &all.figures].map(|it| it.get(name).unwrap_or(&0.0));
        assert!((foreseen - found).abs() < 1e-9, "{order:?}: {name} is {found}, not {foreseen}");
    }
    true
}

impl Enumeration<'_> {
    fn go_on(
        &mut self,
        battle: &Battle,
        rest: &[Command],
        events: &[Event],
        chance: f64,
    ) -> Option<()> {
        let Assumptions { spends_hero_points: spend, pushes, .. } = self.assumptions;
        let is_begun = !events.is_empty();
        let answer = match battle.decision() {
            Decision::Roll(request) if is_begun => {
                let (count, sides) = (u32::from(request.count), u32::from(request.sides));
                let throws = sides.checked_pow(count).filter(|&throws| throws <= self.budget)?;
                return (0..throws).try_for_each(|throw| {
                    let face = |die| (throw / sides.pow(die) % sides + 1) as u16;
                    let faces: Vec<_> = (0..count).map(face).collect();
                    self.run(
                        battle,
                        &Command::Roll,
                        &faces,
                        rest,
                        events,
                        chance / f64::from(throws),
                    )
                });
            }
            Decision::HeroPoint(_) if is_begun => Command::HeroPoint { spend },
            Decision::Push(_) if is_begun && pushes => Command::Push { helpers: Vec::new() },
            Decision::Push(_) if is_begun => Command::LetGo,
            Decision::React(_) if is_begun => {
                let dice = battle.reaction_offer().map(|offer| battle.reaction_payment(offer));
                Command::React { dice, always: false }
            }
            _ => {
                let is_surprised = events.iter().any(|event| event.is_surprise());
                let next = rest
                    .split_first()
                    .filter(|(next, _)| !is_surprised && battle.check(next).is_ok());
                let Some((next, rest)) = next else {
                    self.count(battle, events, chance);
                    return Some(());
                };
                return self.run(battle, next, &[], rest, events, chance);
            }
        };
        self.run(battle, &answer, &[], rest, events, chance)
    }

    fn run(
        &mut self,
        battle: &Battle,
        command: &Command,
        faces: &[u16],
        rest: &[Command],
        events: &[Event],
        chance: f64,
    ) -> Option<()> {
        self.budget = self.budget.checked_sub(1)?;
        let (mut battle, mut events) = (battle.clone(), events.to_vec());
        let mut sink = |event: Event| {
            events.extend(
                Some(event)
                    .filter(|it| !matches!(it, Event::Postponed { .. } | Event::Marked { .. })),
            )
        };
        battle.execute(command, &mut Script::new(faces), &mut sink).unwrap();
        self.go_on(&battle, rest, &events, chance)
    }

    fn count(&mut self, end: &Battle, events: &[Event], chance: f64) {
        let mut add = |name: &dyn Fn() -> String, value: u32| {
            if value > 0 {
                *self.figures.entry(name()).or_default() += chance * f64::from(value);
            }
        };
        for (was, is) in self.start.units().iter().zip(end.units()) {
            let own = events.iter().filter_map(|event| {
                let Event::Damaged { unit, blow, cause: Cause::Action(..) | Cause::Deed(_) } =
                    *event
                else {
                    return None;
                };
                (unit == was.id).then(|| blow.amount())
            });
            let (unit, dealt) = (was.id.0, own.sum::<u32>());
            add(&|| format!("{unit} out"), (was.is_up() && is.is_defeated()).into());
            add(&|| format!("{unit} loses"), was.hp.saturating_sub(is.hp));
            add(&|| format!("{unit} regains"), is.hp.saturating_sub(was.hp));
            add(&|| format!("{unit} is dealt {dealt}"), dealt.min(1));
        }
        let causes: Vec<_> = events.iter().filter_map(|event| event.announces()).collect();
        for (index, cause) in causes.iter().enumerate() {
            add(&|| format!("{cause:?}"), (!causes[..index].contains(cause)).into());
        }
    }
}
