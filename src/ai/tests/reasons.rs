//! What the AI says of its choices is true.

use super::fighter;
use crate::{
    ai::{Act, Ai, Level, reason::Fact},
    battle::{Battle, Decision},
    dice::SeededDice,
    testing::varied_setups,
};

#[test]
fn the_damage_that_it_expects_is_the_previews() {
    let targets = ["", "evade: 8", "flux: [Fenil]", "flux: [Wava]", "| hp: 4", "hp: 99"];
    let blows = [r#"Damage("2D6+1", Ivris)"#, r#"Damage(3, Physical), Damage("1D4", Wava)"#];
    for dice in ["Fluxterra", "FracturedLands", "FantasyCrux"] {
        for (target, blow) in targets.iter().flat_map(|target| blows.map(|blow| (target, blow))) {
            let sketch = fighter(&[". ."], (0, 0), "").rules(&format!("dice: {dice}"));
            let table = sketch.blue("Orc", (1, 0), target).action("Hit", blow, "").start(&[]);
            let strike = table.strike("Ana", "Hit", "Orc");
            let choices = Ai::default().explain(&table.battle, &[table.command(strike)]);
            let Fact::Wounded { hp, falls } = choices[0].reasons[0].fact else { panic!() };
            let preview = table.odds(strike).of(table.id("Orc"));
            let errors = [f64::from(hp) - preview.mean_loss, f64::from(falls) - preview.knockout];
            assert!(
                errors[0].abs() < 0.05 * preview.mean_loss && errors[1].abs() < 0.03,
                "{dice}, {target}, {blow}: {errors:?}"
            );
        }
    }
}

#[test]
fn every_party_has_reasons_for_what_it_does() {
    let (mut acts, mut unexplained) = (0, Vec::new());
    for setup in varied_setups() {
        let (mut battle, mut dice) = (Battle::new(setup), SeededDice::new(3));
        let mut ai = Ai::new(vec![Level::Tactical; 16]);
        while battle.outcome().is_none() && battle.round() <= 3 {
            let is_ordering = matches!(battle.decision(), Decision::Orders(_));
            let first = is_ordering.then(|| ai.weigh(&battle).into_iter().next()).flatten();
            if let Some(choice) = first.filter(|choice| choice.act != Act::Stand) {
                acts += 1;
                let is_told = |it: &crate::ai::Reason| it.words(&battle, "X", true).is_some();
                unexplained.extend((!choice.reasons.iter().any(is_told)).then_some(choice.act));
            }
            ai.play(&mut battle, &mut dice, &mut |_| {});
        }
    }
    assert!(acts > 200 && unexplained.len() * 50 < acts, "of {acts}: {unexplained:?}");
}
