//! What the built-in library and scenarios hold, and how they play. Seeds are fixed.

use std::{collections::HashSet, sync::LazyLock};

use super::{
    BUILT_IN, LIBRARY_VERSION,
    format::{Document, Sheet, Turn},
    values::Entries,
    warnings,
};
use crate::{
    content::{Control, Flux, Objective, Setup, Temperament},
    sim::{Batch, Report},
    testing::encounter,
};

const BATTLES: u64 = 200;

fn library() -> &'static Document {
    super::library(LIBRARY_VERSION)
}

fn entries<T>(list: &Entries<T>) -> impl Iterator<Item = (&str, &T)> {
    list.0.iter().map(|(name, entry)| (name.as_str(), entry))
}

fn sheets(are_heroes: bool) -> impl Iterator<Item = (&'static str, &'static Sheet)> {
    entries(&library().sheets)
        .filter(move |(_, sheet)| matches!(sheet.turn, Turn::Focus(_)) == are_heroes)
}

fn simulate(setup: &Setup, battles: u64) -> Report {
    Batch { battles, seed: 1, ..Batch::default() }.simulate(setup)
}

/// Every scenario in the menu's order, played once for all the tests.
fn played() -> impl Iterator<Item = &'static (Setup, Report)> {
    static PLAYED: LazyLock<Vec<(Setup, Report)>> = LazyLock::new(|| {
        let setups = BUILT_IN.iter().map(|entry| encounter(entry.text).setup);
        setups.map(|setup| ((*setup).clone(), simulate(&setup, BATTLES))).collect()
    });
    PLAYED.iter()
}

fn placed(setup: &Setup) -> impl Iterator<Item = &crate::content::Sheet> {
    setup.placements.iter().map(|unit| &setup.content[unit.sheet])
}

#[test]
fn the_library_has_enough_of_everything() {
    let library = library();
    let counts = [
        ("heroes", sheets(true).count(), 8),
        ("enemies", sheets(false).count(), 24),
        ("actions", library.actions.0.len(), 60),
        ("gear", library.gear.0.len(), 12),
        ("items", library.items.0.len(), 8),
        ("props", library.props.0.len(), 12),
        ("scenarios", BUILT_IN.len(), 14),
    ];
    for (kind, count, least) in counts {
        assert!(count >= least, "only {count} {kind}");
    }
    assert_eq!(sheets(false).filter(|(_, sheet)| !sheet.phases.is_empty()).count(), 4);
    assert!(sheets(true).all(|(_, sheet)| sheet.phases.is_empty()));
}

#[test]
fn the_sheets_cover_every_flux_type_and_temperament() {
    use Temperament::*;
    for (flux, are_heroes) in Flux::ALL.into_iter().flat_map(|flux| [(flux, true), (flux, false)]) {
        assert!(sheets(are_heroes).any(|(_, sheet)| sheet.flux.contains(&flux)), "{flux}");
    }
    for wanted in [Brute, Skirmisher, Artillery, Support, Guard, Coward] {
        assert!(sheets(false).any(|(_, sheet)| sheet.temperament == Some(wanted)), "{wanted:?}");
    }
    for (name, sheet) in sheets(false) {
        assert!(sheet.temperament.is_some(), "{name} has no temperament");
    }
}

#[test]
fn every_piece_of_gear_has_a_slot_and_a_benefit() {
    for (name, gear) in entries(&library().gear) {
        assert!(!gear.slot.is_empty(), "{name}");
        let (sum, best) = (
            gear.defense + gear.evade + gear.situation,
            gear.defense.max(gear.evade).max(gear.situation),
        );
        assert!(!gear.statuses.is_empty() || (sum >= 0 && best > 0), "{name}");
    }
}

#[test]
fn everything_has_a_line_of_flavour_of_its_own() {
    let library = library();
    let lines = (entries(&library.sheets).map(|(name, entry)| (name, &entry.about)))
        .chain(entries(&library.actions).map(|(name, entry)| (name, &entry.about)))
        .chain(entries(&library.gear).map(|(name, entry)| (name, &entry.about)))
        .chain(entries(&library.items).map(|(name, entry)| (name, &entry.about)));
    let mut seen = HashSet::from([""]);
    for (name, about) in lines {
        assert!(seen.insert(about.trim()), "{name}: {about:?}");
    }
    for (setup, _) in played() {
        assert!(setup.content.sheets.iter().all(|sheet| !sheet.about.is_empty()));
        assert!(setup.content.actions.iter().all(|action| !action.about.is_empty()));
    }
}

#[test]
fn every_sheet_has_a_drawn_emblem_that_no_other_has_in_its_library_or_its_scenario() {
    let (glyphs, first) = (include_str!("../../assets/art/glyphs.svg"), super::library(1));
    let mut taken: HashSet<_> =
        entries(&first.statuses).filter_map(|(_, status)| Some((true, status.icon?))).collect();
    for (name, sheet) in entries(&library().sheets) {
        let is_first = first.sheets.get(name).is_some();
        assert!(
            sheet.icon.is_some_and(|icon| taken.insert((is_first, icon))),
            "{name}: {:?}",
            sheet.icon
        );
    }
    for (_, icon) in taken {
        assert!(glyphs.contains(&format!(r#" id="{icon:?}""#).to_lowercase()), "{icon:?}");
    }
    for entry in BUILT_IN {
        let setup = encounter(entry.text).setup;
        let icons: HashSet<_> = setup.content.sheets.iter().map(|sheet| sheet.icon).collect();
        assert_eq!(icons.len(), setup.content.sheets.len(), "{}", entry.name);
    }
}

#[test]
fn every_scenario_fits_the_screen_puts_the_player_first_and_has_no_warning() {
    for entry in BUILT_IN {
        let (name, encounter) = (entry.name, encounter(entry.text));
        let map = &encounter.source.document.map;
        assert!(map.len() <= 12, "{name}");
        assert!(map.iter().all(|row| row.split_whitespace().count() <= 17), "{name}");
        assert_eq!(encounter.setup.parties[0].control, Control::Player, "{name}");
        let causes: Vec<_> = warnings::find(&encounter).into_iter().map(|one| one.cause).collect();
        assert!(causes.is_empty(), "{name}: {causes:?}");
    }
}

#[test]
fn the_scenarios_show_every_feature_and_every_sheet() {
    let shown = |feature: &str, has: &dyn Fn(&Setup) -> bool| {
        assert!(played().any(|(setup, _)| has(setup)), "no scenario has {feature}");
    };
    let objective = |name, is: fn(&Objective) -> bool| {
        shown(name, &|setup| setup.objectives_of(setup.parties[0].team).any(is));
    };
    objective("Defeat", |it| matches!(it, Objective::Defeat(_)));
    objective("Protect", |it| matches!(it, Objective::Protect(_)));
    objective("Reach", |it| matches!(it, Objective::Reach(_)));
    objective("HoldOut", |it| matches!(it, Objective::HoldOut(_)));
    shown("an ambush", &|setup| setup.parties.iter().any(|party| party.ambushed));
    shown("allies", &|setup| setup.teams().count() < setup.parties.len());
    shown("three sides", &|setup| setup.teams().count() == 3);
    shown("reinforcements", &|setup| setup.placements.iter().any(|unit| unit.arrives.is_some()));
    shown("environmental Flux", &|setup| !setup.environment.is_empty());
    shown("two Affinities", &|setup| placed(setup).any(|it| it.is_hero() && it.flux.len() == 2));
    shown("fog", &|setup| setup.rules.fog);
    shown("a called group", &|setup| !setup.groups.is_empty());
    for (name, _) in entries(&library().sheets) {
        shown(name, &|setup| setup.content.sheets.iter().any(|sheet| sheet.name == name));
    }
}

/// A Concord counts as used only once it is cast, so this covers the delayed recipes too.
#[test]
fn the_ai_finds_a_use_for_every_action() {
    let triggers = entries(&library().statuses).flat_map(|(_, status)| &status.triggers);
    let reactions: Vec<_> = triggers.filter_map(|trigger| trigger.react.as_deref()).collect();
    for (name, _) in entries(&library().actions).filter(|(name, _)| !reactions.contains(name)) {
        let uses = played().flat_map(|(_, report)| &report.actions).filter(|it| it.name == name);
        let most = uses.map(|action| action.uses).fold(0.0, f64::max);
        assert!(most >= 0.1, "{name} is used {most} times a battle at most");
    }
    for are_heroes in [true, false] {
        let is_delayed = |name: &String| {
            entries(&library().actions).any(|(it, action)| it == name && !action.delays.is_empty())
        };
        assert!(sheets(are_heroes).any(|(_, sheet)| sheet.recipes.iter().any(is_delayed)));
    }
}

#[test]
fn the_scenarios_end_in_good_time_and_run_from_easy_to_hard() {
    // Wide enough for the sampling error and for a change to the AI's weights.
    const SLACK: f64 = 0.2;
    let (easiest, hardest) = (0.97, 0.25);
    for (index, (setup, report)) in played().enumerate() {
        let (name, rate) = (&setup.name, report.parties[0].win_rate);
        assert!(report.draws * 50 <= BATTLES, "{name}: {} draws", report.draws);
        assert!((3.5..=9.5).contains(&report.mean_rounds), "{name}: {}", report.mean_rounds);
        let wanted = easiest + (hardest - easiest) * index as f64 / (BUILT_IN.len() - 1) as f64;
        assert!((rate - wanted).abs() <= SLACK, "{name}: {rate}, where {wanted:.2} is due");
    }
}

#[test]
fn every_enemy_can_fight_alone_on_open_ground() {
    let map = [r#"". . . . . . . . . . . .""#; 7].join(",");
    for (name, sheet) in sheets(false) {
        let duel = encounter(&format!(
            r#"(name: "Duel", library: {LIBRARY_VERSION}, map: [{map}], parties: [
                (name: "Hero", units: [(sheet: "Dawn Herald", at: (2, 3))]),
                (name: "Enemy", units: [(sheet: "{name}", at: (9, 3))]),
            ])"#
        ));
        assert!(warnings::find(&duel).is_empty(), "{name}");
        let report = simulate(&duel.setup, 20);
        // Thorns can down both at once.
        let most_draws = if sheet.traits.iter().any(|it| it == "Thorns") { 3 } else { 0 };
        assert!(report.draws <= most_draws, "{name}");
        // Alone, the frailest seldom live to strike, and the slowest are mostly kept at a distance.
        let (dealt, is_frail) = (report.units[0].taken, sheet.hp < 12);
        assert!(dealt > 0.0 || is_frail, "{name} deals {dealt}");
    }
}
