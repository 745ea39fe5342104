//! What the shipped scenarios promise, whatever becomes of the AI.

use super::{play_out, simulate};
use crate::{ai::Ai, battle::Event, scenario};

#[test]
fn improvising_decides_the_scenarios_that_are_built_around_it() {
    for name in ["collapsing-shrine", "oil-cellar"] {
        let win_rate = |switch: &str| {
            let setup = scenario::load(name.as_ref(), &[switch.parse().unwrap()]).unwrap().setup;
            simulate(&setup, 600, 1, None).parties[0].win_rate
        };
        let (without, with) = (win_rate("rules.improvise=false"), win_rate("rules.improvise=true"));
        assert!(
            without >= 0.25 && with >= without + 0.15,
            "{name}: {without} without, {with} with"
        );
    }
}

#[test]
fn no_trick_takes_over_the_plain_fights() {
    for name in ["toll-bridge", "hollow-road", "ford-at-dusk"] {
        let (setup, mut ai) = (scenario::load(name.as_ref(), &[]).unwrap().setup, Ai::default());
        let is_hero = |unit: crate::content::UnitId| {
            setup.placements.get(unit.index()).is_some_and(|placed| placed.party.0 == 0)
        };
        let (mut actions, mut improvisations) = (0, 0);
        for seed in 0..50 {
            play_out(&setup, seed, &mut ai, &mut |event| match event {
                Event::ActionUsed { unit, .. } if is_hero(unit) => actions += 1,
                Event::Improvised { deed, .. } if is_hero(deed.unit) => improvisations += 1,
                _ => {}
            });
        }
        assert!(
            (1..actions).contains(&improvisations),
            "{name}: {improvisations} against {actions}"
        );
    }
}
