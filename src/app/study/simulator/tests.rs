use bevy_egui::egui::{Ui, vec2};
use egui_kittest::{Harness, kittest::Queryable};

use super::{Simulator, Wish};
use crate::{
    app::ui::{testing::Clicks, theme},
    content::TeamId,
    testing::even_duel,
};

fn page(folder: &std::path::Path) -> Harness<'static, (Simulator, Option<Wish>)> {
    page_of(Simulator::new(even_duel().encounter(), folder.to_owned()))
}

fn page_of(simulator: Simulator) -> Harness<'static, (Simulator, Option<Wish>)> {
    let show = |ui: &mut Ui, (simulator, wish): &mut (Simulator, Option<Wish>)| {
        if theme::ensure(ui.ctx()) {
            *wish = simulator.show(ui).or(wish.take());
        }
    };
    Harness::builder().with_size(vec2(940.0, 680.0)).build_ui_state(show, (simulator, None))
}

#[test]
fn a_gm_reads_the_headline_watches_the_closest_defeat_and_tunes_the_fight() {
    let folder = tempfile::tempdir().unwrap();
    let mut page = page(folder.path());
    page.expect("WITH CARELESS PLAY")
        .expect("Mostly to Hit from Orc")
        .press("Watch the closest defeat");
    let Some(Wish::Watch(replay)) = &page.state().1 else { panic!("nothing opened") };
    assert_eq!(replay.battle().outcome().unwrap().winner, Some(TeamId(1)));
    page.press("Tune to 70%").expect("Orc: HP from 30 to").press("Use this version");
    assert!(matches!(page.state().1, Some(Wish::Adopt(_))));
}

#[test]
fn every_tab_has_its_figures_and_a_report_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut page = page(folder.path());
    page.press("Units")
        .expect("Goes down")
        .press("Actions")
        .expect("Uses a battle")
        .press("Flux")
        .expect("Unspent")
        .press("Map");
    page.press("Compare")
        .press("Run")
        .expect("The change: Crits = Double.")
        .expect("points of win rate")
        .press("Sweep")
        .press("Run")
        .expect("Win rate of Red: from")
        .expect("Paired interval");
    page.press("Save report as HTML");
    assert!(
        std::fs::read_to_string(folder.path().join("untitled-report.html"))
            .unwrap()
            .contains("Where units fall")
    );
}

#[test]
fn the_overview_names_draws_changes_and_levels() {
    let written = even_duel().encounter();
    let changes = ["rules.round_limit=2".parse().unwrap(), "rules.cover=2".parse().unwrap()];
    let simulator = Simulator::new(written.with(&changes).unwrap(), "unused".into());
    let mut page = page_of(simulator.measuring(&written, &changes));
    page.expect("Undecided")
        .expect("% to draw")
        .expect("the round limit of 2 cut the fight short")
        .expect("Cover penalty = 2 changes nothing")
        .expect("Changes: Round limit = 2; Cover penalty = 2");
    page.press("Red: tactical").press("careless").expect("AI: careless for Red; tactical for Blue");
    assert_eq!(page.query_all_by_label_contains("WITH CARELESS PLAY").count(), 1);
}

#[test]
fn one_sheet_can_be_tuned_alone() {
    let sketch = even_duel().blue("Imp", (1, 1), r#"hp: 2, actions: ["Hit"]"#);
    let mut page = page_of(Simulator::new(sketch.encounter(), "unused".into()));
    page.press("Balance").press("All the foes").press("Orc alone").press("Tune it");
    assert!(page.says("Orc: HP from 30 to") && !page.says("Imp: HP"));
}
