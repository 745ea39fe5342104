//! Which figure a sheet gets, and that it keeps it.

use std::{collections::HashSet, path::Path};

use super::{
    BUILT_IN, Draft, LIBRARY_VERSION, built_in_figures,
    edit::List,
    figures::built_in,
    format::{Figure, Sheet},
    library, locate, parse, parse_standalone,
};
use crate::content::{
    Appearance, Flux, Icon,
    appearance::{Body, Colour, Hat, Held, Stature},
    keywords,
};

fn scenario(name: &str, fields: &str) -> String {
    format!(
        r#"(map: [". . ."], sheets: {{"{name}": (turn: Timeslots(1), hp: 5, speed: 2, {fields})}},
        parties: [
            (name: "A", units: [(sheet: "Ember Knight", at: (0, 0))]),
            (name: "B", units: [(sheet: "{name}", at: (2, 0))]),
        ])"#
    )
}

fn figure_in(text: &str, name: &str) -> Appearance {
    let setup = parse("test", text, &[]).unwrap().setup;
    setup.content.sheets.iter().find(|sheet| sheet.name == name).unwrap().figure
}

fn figure(name: &str, fields: &str) -> Appearance {
    figure_in(&scenario(name, fields), name)
}

fn model(name: &str) -> Appearance {
    built_in(name).unwrap_or_else(|| panic!("{name} has no figure")).1
}

#[test]
fn every_built_in_sheet_has_a_figure_of_its_own_and_only_a_boss_is_huge() {
    let texts =
        BUILT_IN.iter().map(|it| it.text).chain([include_str!("../../assets/tutorial.ron")]);
    let own = texts.flat_map(|text| Draft::parse("test", text, None).unwrap().document.sheets.0);
    let sheets: Vec<_> = own.chain(library(LIBRARY_VERSION).sheets.0.clone()).collect();
    for (name, sheet) in &sheets {
        assert_eq!(model(name).stature == Stature::Huge, sheet.hp >= 100, "{name}");
    }
    let figures: HashSet<_> = sheets.iter().map(|(name, sheet)| sheet.appearance(name)).collect();
    let names: HashSet<_> = sheets.iter().map(|(name, _)| name).collect();
    assert_eq!((figures.len(), names.len()), (built_in_figures().len(), built_in_figures().len()));
}

#[test]
fn a_written_figure_changes_what_it_names_in_any_letter_case() {
    let crowned = figure("Alpha", r#"figure: (like: "storm wolf", hat: crown, stature: HUGE)"#);
    let wolf = model("Storm Wolf");
    assert_eq!(crowned, Appearance { hat: Hat::Crown, stature: Stature::Huge, ..wolf });
    let green = figure("Storm Wolf", "figure: (main: Green)");
    assert_eq!(green, Appearance { main: Colour::Green, ..wolf });
    let bare = figure("Road Bandit", "figure: (body: Robe)");
    assert_eq!((bare.body, bare.hat, bare.hand), (Body::Robe, Hat::Bare, Held::Empty));
    assert_eq!(bare.main, model("Road Bandit").main);
}

#[test]
fn a_wrong_figure_is_refused_with_its_place_and_a_hint() {
    for (fields, hint) in [
        (r#"figure: (like: "Storm Wulf")"#, "did you mean \"Storm Wolf\""),
        ("figure: (body: Wulf)", "Wolf"),
        ("figure: (hats: Crown)", "hat"),
    ] {
        let fault = parse("test", &scenario("Alpha", fields), &[]).unwrap_err().to_string();
        assert!(fault.contains("test:1:") && fault.contains(hint), "{fault}");
    }
}

#[test]
fn a_sheet_with_no_figure_gets_one_from_its_icon_its_name_or_its_flux() {
    assert_eq!(figure("Dire Wolf", "icon: Crab").body, Body::Crab);
    assert_eq!(figure("Dire Wolf", "").body, Body::Wolf);
    assert_eq!(figure("Wolf Spider 2", "").body, Body::Spider);
    let imp = figure("Thing", "flux: [Ivris]");
    assert_eq!((imp.body, imp.glow), (Body::Imp, Colour::Orange));
    assert_eq!(figure("Thing", "icon: Paw, flux: [Wava]").main, Colour::Blue);

    let icons = keywords::<Icon>().into_iter().map(Some).chain([None]);
    for (icon, turn) in icons.flat_map(|icon| [(icon, "Focus"), (icon, "Timeslots")]) {
        let text = format!("(turn: {turn}(1), hp: 1, speed: 1)");
        let sheet = Sheet { icon, ..locate::options().from_str(&text).unwrap() };
        let looks: HashSet<_> = (Flux::ALL.into_iter())
            .map(|flux| Sheet { flux: vec![flux], ..sheet.clone() }.appearance("Thing"))
            .collect();
        assert_eq!(looks.len(), Flux::ALL.len(), "{icon:?}");
        assert_ne!(sheet.appearance("Thing").stature, Stature::Huge);
    }
}

#[test]
fn a_copy_or_a_new_name_keeps_the_figure_through_saving() {
    for fields in ["", "figure: (hat: Halo)", "figure: (body: Toad)", r#"figure: (like: "Envoy")"#]
    {
        let text = scenario("Storm Wolf", fields);
        let before = figure_in(&text, "Storm Wolf");
        let mut draft = Draft::parse("test", &text, None).unwrap();
        draft.copy_entry(List::Sheets, "Storm Wolf", "Copy");
        draft.rename_entry(List::Sheets, 0, "Rex").unwrap();
        let saved = draft.text_for(Path::new("saved.ron"));
        assert_eq!([figure_in(&saved, "Copy"), figure_in(&saved, "Rex")], [before; 2], "{saved}");
    }
}

#[test]
fn any_figure_can_be_written_and_is_stored_with_a_battle_but_not_in_its_fingerprint() {
    let plain = parse("test", &scenario("Thing", ""), &[]).unwrap();
    for &(_, appearance) in built_in_figures().iter().step_by(9) {
        let mut draft = plain.draft();
        draft.own_sheet("Thing").unwrap().figure = Some(Figure::from(appearance));
        let dressed = parse("test", &draft.text_for(Path::new("saved.ron")), &[]).unwrap();
        assert_eq!(dressed.fingerprint(), plain.fingerprint());
        let stored = parse_standalone(&dressed.to_standalone()).unwrap();
        let figures: Vec<_> = stored.setup.content.sheets.iter().map(Appearance::of).collect();
        assert!(figures.contains(&appearance) && figures.contains(&model("Ember Knight")));
    }
}
