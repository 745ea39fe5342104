use super::{Narrator, percent};
use crate::{
    battle::{Audience, Battle},
    content::TeamId,
    testing::{Sketch, Table},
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
D20 11 + 4 Body + 2 Inspired − 2 cover (thicket) = 15: reaches 10+
Orc fails to evade: D20 9 against Evade 3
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
