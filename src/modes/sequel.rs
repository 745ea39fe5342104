//! Which fight follows another.

use std::sync::LazyLock;

use super::tutorial;
use crate::{
    dice::fresh_seed,
    record::Match,
    scenario::{self, BUILT_IN, Encounter},
};

fn built_in(index: usize) -> Encounter {
    let entry = &BUILT_IN[index];
    scenario::parse(entry.name, entry.text, &[]).expect("a test reads the built-in scenarios")
}

/// Its place in the menu's order, which starts after the tutorial.
fn place_after(terms: &Match) -> Option<usize> {
    static TITLES: LazyLock<Vec<String>> = LazyLock::new(|| {
        (0..BUILT_IN.len()).map(|index| built_in(index).setup.name.clone()).collect()
    });
    if tutorial::is_tutorial(terms) {
        return Some(0);
    }
    let next = TITLES.iter().position(|title| *title == terms.setup().name)? + 1;
    (next < BUILT_IN.len()).then_some(next)
}

pub fn has_sequel(terms: &Match) -> bool {
    place_after(terms).is_some()
}

pub fn sequel(terms: &Match) -> Option<Match> {
    place_after(terms).map(|index| Match::as_written(built_in(index), fresh_seed()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tutorial_leads_through_every_built_in_scenario_in_order() {
        let course = std::iter::successors(sequel(&tutorial::terms()), sequel);
        let titles: Vec<_> = course.take(99).map(|terms| terms.setup().name.clone()).collect();
        assert_eq!(titles.len(), BUILT_IN.len());
        assert_eq!(titles[..2], ["Toll Bridge", "The Oil Cellar"]);
    }
}
