use bevy_egui::egui::{Ui, vec2};
use egui_kittest::Harness;

use super::{Simulator, Wish};
use crate::{
    app::{testing::Clicks, theme},
    content::TeamId,
    testing::even_duel,
};

fn page(folder: &std::path::Path) -> Harness<'static, (Simulator, Option<Wish>)> {
    let show = |ui: &mut Ui, (simulator, wish): &mut (Simulator, Option<Wish>)| {
        if theme::ensure(ui.ctx()) {
            *wish = simulator.show(ui).or(wish.take());
        }
    };
    Harness::builder()
        .with_size(vec2(940.0, 680.0))
        .build_ui_state(show, (Simulator::new(even_duel().encounter(), folder.to_owned()), None))
}

#[test]
fn a_gm_reads_the_headline_watches_the_closest_defeat_and_tunes_the_fight() {
    let folder = tempfile::tempdir().unwrap();
    let mut page = page(folder.path());
    page.expect("WITH CARELESS PLAY")
        .expect("Mostly to Hit from Orc")
        .press("Watch the closest defeat");
    let Some(Wish::Watch(replay)) = &page.state().1 else { panic!("nothing opened") };
    assert_eq!(replay.record.battle().outcome().unwrap().winner, Some(TeamId(1)));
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
        .expect("points of win rate")
        .press("Sweep")
        .press("Run")
        .expect("95% interval");
    page.press("Save report as HTML");
    assert!(
        std::fs::read_to_string(folder.path().join("untitled-report.html"))
            .unwrap()
            .contains("Where units fall")
    );
}
