use super::{Narrator, percent};
use crate::{
    ai::Level,
    battle::{Audience, Battle},
    content::TeamId,
    testing::{Sketch, Table, code_name_in, play_out, varied_encounters},
};

fn log(table: &Table, audience: Audience) -> String {
    let mut narrator = Narrator::new(Battle::new(table.battle.setup().clone()), audience);
    table.events.iter().for_each(|&event| narrator.follow(event));
    narrator.lines().iter().map(|line| line.text.clone() + "\n").collect()
}

fn skirmish(rules: &str) -> Table {
    let mut table = Sketch::on(&[". . T . ."])
        .rules(rules)
        .red("Ana", (0, 0), r#"attributes: {"Body": 4}, traits: ["Inspired"], actions: ["Bolt"]"#)
        .blue("Orc", (2, 0), r#"flux: [Fenil], defense: 1, evade: 3, actions: ["Bolt"]"#)
        .blue("Spy", (4, 0), "| concealed: true")
        .action(
            "Bolt",
            r#"Damage("1D6+1", Nirum), Damage(2, Physical)"#,
            r#"range: 3, attribute: "Body""#,
        )
        .start(&[]);
    table.act("Ana", "Bolt", "Orc", &[11, 9, 4]);
    table.next_turn(&[]);
    table.walk("Spy", &[(3, 0)], &[]);
    table.act("Orc", "Bolt", "Ana", &[17, 2]);
    table
}

#[test]
fn the_log_gives_the_arithmetic_of_every_roll() {
    let expected = "Ana uses Bolt on Orc
D20 11 + 4 Body + 2 Inspired − 2 cover (thicket) = 15: hits on 10+
Orc fails to evade: D20 9 is over Evade 3
5 Nirum (1D6+1 [4]) × 2 + 2 Physical − 1 Defense = 11
Orc takes 11, very effective (9 HP left)
";
    let log = log(&skirmish(""), Audience::Gm);
    assert!(log.contains(expected), "{log}");
}

#[test]
fn a_concealed_units_doings_reach_only_its_own_side() {
    let table = skirmish("");
    assert!(log(&table, Audience::Team(TeamId(1))).contains("Spy moves"));
    assert!(!log(&table, Audience::Team(TeamId(0))).contains("Spy"));
}

#[test]
fn hidden_stats_stay_out_of_the_log() {
    let log = log(&skirmish("enemy_stats: Hidden"), Audience::Team(TeamId(0)));
    assert!(
        log.contains("Orc takes 11, very effective\n") && log.contains("D20 11 + 4 Body"),
        "{log}"
    );
    for secret in ["Defense", "Evade 3", "9 HP", "D20 17", "1D6+1 [2]"] {
        assert!(!log.contains(secret), "{secret} is in {log}");
    }
}

#[test]
fn a_percentage_never_rounds_to_certainty() {
    assert_eq!([0.0, 0.001, 0.855, 0.999, 1.0].map(percent), ["0%", "<1%", "86%", ">99%", "100%"]);
}

#[test]
fn a_shortened_name_keeps_its_number() {
    assert_eq!(
        ["Zoë", "Grand Archduchess 12"].map(|name| super::short(name, 10)),
        ["Zoë", "Grand A…12"]
    );
}

#[test]
fn dice_of_a_type_are_merged_and_no_sum_has_one_term() {
    let mut table = Sketch::on(&[". ."])
        .red("Ana", (0, 0), r#"actions: ["Blast", "Poke", "Cut"]"#)
        .blue("Orc", (1, 0), "hp: 50")
        .action(
            "Blast",
            r#"Damage("2D6", Ivris), Damage("1D4+1", Ivris), Damage("1D6", Ivris),
               Damage("1D4-3", Ivris)"#,
            "",
        )
        .action("Poke", "Damage(1, Physical), Heal(1)", "")
        .action("Cut", r#"Damage("1D4+2", Physical)"#, "")
        .start(&[]);
    table.act("Ana", "Blast", "Orc", &[12, 5, 6, 2, 3, 1]);
    table.act("Ana", "Poke", "Orc", &[12]);
    table.act("Ana", "Cut", "Orc", &[12, 3]);
    let log = log(&table, Audience::Gm);
    let expected = [
        "\n17 Ivris (3D6+1D4+1 [5, 6, 3, 2]) + 0 Ivris (1D4-3 [1]) = 17\n",
        "hits on 10+\nOrc takes 1 (32 HP left)\nOrc regains 1 HP\n",
        "\n1D4+2 [3] = 5 Physical\n",
    ];
    assert!(expected.iter().all(|lines| log.contains(lines)), "{log}");
    let content = table.battle.content();
    let blast = content.actions.iter().find(|action| action.name == "Blast").unwrap();
    assert_eq!(super::describe::row(content, &blast.hit_table[0]), "3D6+1D4+1 Ivris, 1D4-3 Ivris");
}

#[test]
fn whole_battles_are_told_without_code_names_idle_sums_or_lists_of_places() {
    let mut has_seen_a_run = false;
    for encounter in varied_encounters() {
        let mut narrator = Narrator::new(Battle::new(encounter.setup.clone()), Audience::Gm);
        play_out(&encounter, 3, Level::Greedy).1.into_iter().for_each(|it| narrator.follow(it));
        for text in narrator.lines().iter().map(|line| &line.text) {
            assert_eq!(code_name_in(text), None, "{text}");
            assert!(!text.contains("), (") && !text.contains("regains 0"), "{text}");
            let terms = text.split_once(" = ").map(|(terms, _)| terms);
            assert!(
                terms
                    .is_none_or(|it| it.contains(['D', '+', '−', '×']) || text.contains("doubled")),
                "{text}"
            );
            has_seen_a_run |= text.contains(" hexes of ");
        }
    }
    assert!(has_seen_a_run);
}
