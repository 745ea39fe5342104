use bevy_egui::egui::{Ui, accesskit::Role, vec2};
use egui_kittest::{Harness, kittest::Queryable};

use crate::{
    app::ui::{testing::Clicks, theme},
    battle::Audience,
    content::TeamId,
    projection::Projector,
    record::{Match, Record},
    testing::Sketch,
};

fn lab(rules: &str) -> Harness<'static> {
    let encounter = Sketch::on(&[". ."])
        .rules(rules)
        .red("Ana", (0, 0), r#"turn: Focus(4), actions: ["Axe", "Jab", "Spark"]"#)
        .blue("Orc", (1, 0), r#"actions: ["Bite"]"#)
        .action("Axe", "Damage(20, Physical)", "")
        .action("Jab", "Damage(4, Physical)", "")
        .action("Spark", "Damage(5, Ivris)", "cost: [Ivris]")
        .action("Bite", "Damage(5, Physical)", "")
        .encounter();
    let record = Record::new(Match::as_written(encounter.clone(), 1));
    let picture = Projector::new(&record, Audience::Team(TeamId(0))).picture();
    Harness::builder().with_size(vec2(1100.0, 700.0)).build_ui(move |ui: &mut Ui| {
        if theme::ensure(ui.ctx()) {
            super::show(ui, &encounter, &picture.view);
        }
    })
}

#[test]
fn a_check_is_set_up_in_any_system_and_rolled() {
    let mut lab = lab("");
    lab.expect("45.00% to succeed");
    lab.press("Pushed").expect("67.50% to succeed");
    lab.press("Fractured Lands").expect("D20 at or under goal 9 (13 score − 4 for Difficulty 15)");
    lab.press("Fantasy Crux").expect("D100 at or under 70 skill with 1 Penalty die");
    for kind in ["Plain", "Cooperative", "Opposed", "Ranked", "Fluxmancing"] {
        lab.press(kind).press("Roll it").expect("Rolled: ");
    }
}

#[test]
fn a_wrong_expression_is_pointed_at() {
    let mut lab = lab("");
    lab.press("Dice").expect("From 3 to 13, mean 8");
    lab.type_into(lab.get_by_role(Role::TextInput).rect().center(), "+D");
    lab.expect("Expected the number of sides after D, at character 8");
}

#[test]
fn the_table_shows_the_weapon_that_is_out_of_line_and_no_hidden_one() {
    let mut open = lab("");
    open.press("Actions").expect("11.00").expect("×4.0 strong").expect("Bite");
    let row = |lab: &Harness<'_>, name| lab.get_by_label(name).rect().top();
    assert!(row(&open, "Axe") < row(&open, "Jab"));
    open.press("Per die or timeslot ↓");
    assert!(row(&open, "Axe") > row(&open, "Jab"));
    assert!(!lab("enemy_stats: Hidden").press("Actions").says("Bite"));
}

#[test]
fn storing_a_die_makes_its_action_sure() {
    let mut lab = lab("");
    lab.press("Focus");
    assert_eq!(lab.get_all_by_label("51.8%").count(), 2);
    assert_eq!(lab.press("Store Ivris").get_all_by_label("51.8%").count(), 1);
}
