//! The sentences that homebrew is told in.

use std::sync::Arc;

use super::{describe, stat_blocks};
use crate::{
    battle::Battle,
    content::{Setup, StatusId, Trigger, TriggerId},
    scenario,
    testing::HOMEBREW,
};

fn read(text: &str) -> Arc<Setup> {
    scenario::parse("f.ron", text, &[]).unwrap_or_else(|error| panic!("{error}")).setup
}

/// The words for a status with `fields`.
fn status(fields: &str) -> String {
    let setup =
        read(&HOMEBREW.replace(r#""Hexed": ("#, &format!(r#""It": ({fields}), "Hexed": ("#)));
    let content = &setup.content;
    describe::status(content, content.statuses.iter().find(|it| it.name == "It").unwrap())
}

#[test]
fn each_status_reads_as_what_it_does() {
    let content = &read(HOMEBREW).content;
    let expected = [
        ("Thorns", "When hit, within 1 m: the attacker takes 2 Physical"),
        (
            "Regenerating",
            "At the start of its turn, if the bearer has taken no Ivris damage since its last turn: the bearer heals 1D6",
        ),
        ("Volatile", "On going down: everybody within 1 m of the bearer takes 2D6 Ivris"),
        (
            "Undying",
            "On going down, if a chance of 1 in 3 comes up, once a battle: the bearer heals 5",
        ),
        (
            "Riposte",
            "When missed, within 1 m: may react with Parry. When a foe steps out from within 1 m: may react with Parry",
        ),
        (
            "Pack",
            "On hitting, if the bearer has an ally beside the target and the target has Venom: the target has 1 die or timeslot less next turn; the bearer gains a die or a timeslot",
        ),
        ("Banner", "allies in sight within 2 m have Inspired (Situation +2)"),
        ("Ghostly", "takes Physical damage × ½, takes Lumir damage × 2, flies"),
        ("Fanged", "can use Sting"),
        ("Venom", "1 Physical damage at the start of each turn, stacks up to 5 times"),
        ("Hexed", "can't use Finish, ends when its giver goes down"),
    ];
    for (name, words) in expected {
        let status = content.statuses.iter().find(|status| status.name == name).unwrap();
        assert_eq!(describe::status(content, status), words);
    }
    assert_eq!(
        describe::gear(content, &content.gear[0]),
        "Defense +1, gives Thorns (When hit, within 1 m: the attacker takes 2 Physical)"
    );
}

#[test]
fn an_aura_that_gives_its_own_status_is_told_once() {
    assert_eq!(
        status(r#"evade: 1, aura: (Foes, 1, "It")"#),
        "Evade +1, foes in sight within 1 m have It (Evade +1)"
    );
}

#[test]
fn an_outcome_says_who_and_where_for_each_of_its_parts() {
    let outcome = |then: &str| {
        status(&format!("triggers: [(when: FoeEnters, within: 2, uses: 3, then: [{then}])]"))
    };
    let expected = [
        (
            r#"(Target, [Damage(2, Ivris), Drain(1), Push(1), Status("Prone", 1)])"#,
            "that foe takes 2 Ivris; the bearer heals all of the HP taken; that foe is pushed 1 m and gets Prone for 1 turn",
        ),
        (
            r#"(Around(2), [Save("Will", 12, [EndTurn], [Sap(2)])])"#,
            "everybody else within 2 m of the bearer rolls a Will save at 12 (failed: loses the rest of the turn; passed: 2 dice or timeslots less next turn)",
        ),
        (
            r#"(Actor, [Terrain("oil"), Summon("Bat")]), (Allies(3), [Shield(4)])"#,
            "the ground under the bearer becomes oil; the bearer summons Bat; each ally within 3 m of that foe gets a shield of 4 HP",
        ),
        (
            r#"(Target, [If(Not(All([Below(Target, 1), Chance("1/3")])), [Surrender])])"#,
            "if that foe isn't below full HP or a chance of 2 in 3 comes up, that foe surrenders",
        ),
    ];
    for (then, words) in expected {
        assert_eq!(
            outcome(then),
            format!("When a foe steps within 2 m, 3 times a battle: {words}")
        );
    }
}

#[test]
fn a_trigger_is_named_after_its_status_or_its_switch() {
    let content = &read(HOMEBREW).content;
    let thorns = content.statuses.iter().position(|status| status.name == "Thorns").unwrap();
    let ids = [TriggerId::Status(StatusId(thorns as u16), 0), TriggerId::Opportunity];
    assert_eq!(ids.map(|id| describe::trigger_name(content, id)), ["Thorns", "Opportunity attack"]);
    assert_eq!(
        describe::trigger(content, &Trigger::OPPORTUNITY),
        "When a foe steps out from within 1 m: may react with its cheapest attack"
    );
}

#[test]
fn each_action_reads_as_what_it_does() {
    let content = &read(HOMEBREW).content;
    let expected = [
        ("Finish", "adjacent | 3 Physical, 2D6 Physical if the target is below ½ HP | "),
        (
            "Rush",
            "charge 4 m | 1D6 Physical, push 1 m | The user first charges in a straight line up to the target. Unless it is a Fumble, the user gets a shield of 2 HP.",
        ),
        (
            "Leech",
            "4 m | 1D8 Nirum, drain ½ of the HP taken | Each extra die, up to 2, adds: 1D4 Nirum.",
        ),
        (
            "Arc",
            "5 m · chain 2 | 1D6 Voltik | It jumps up to 2 times to the nearest other foe within 3 m, on the same roll.",
        ),
        (
            "Blink",
            "teleport 4 m | nothing | The user first teleports onto the hex. It takes no roll, and every row applies.",
        ),
        (
            "Ward",
            "ally 3 m | shield of 1D6 HP, gain a die of Ivris or a timeslot | It takes no roll, and every row applies.",
        ),
        (
            "Dread",
            "self · burst 2 m | Will save at 12 (failed: Frightened 2) | It takes no roll, and every row applies. Its area touches only foes.",
        ),
    ];
    for (name, words) in expected {
        let action = content.actions.iter().find(|action| action.name == name).unwrap();
        let row = describe::row(content, &action.hit_table[0]);
        let rules = describe::action_rules(content, action).join(" ");
        assert_eq!(format!("{} | {row} | {rules}", describe::reach(action)), words);
    }
}

#[test]
fn high_ground_and_what_breaks_read_as_what_they_do() {
    let content = &read(HOMEBREW).content;
    let words = |name| {
        describe::terrain(content, content.terrain.iter().find(|it| it.name == name).unwrap())
    };
    assert_eq!(
        words("ledge"),
        "1 Speed to enter, high ground (Situation +2 against targets on level ground)"
    );
    assert_eq!(
        words("keg"),
        "can't be entered, has 5 HP and Defense 1, and breaks into rubble: everybody within 1 m of it takes 2D6 Ivris"
    );
}

#[test]
fn each_event_reads_as_what_it_does() {
    let setup = read(HOMEBREW);
    assert_eq!(
        setup.happenings.iter().map(|event| describe::happening(&setup, event)).collect::<Vec<_>>(),
        [
            "As round 3 starts: the ground at (4, 2) becomes chasm",
            "When Captain goes down: reinforcements are called (Second wave); Kara gets Inspired for 2 turns",
            "As round 2 starts, and every 3 rounds after: everybody at (3, 1) and (3, 2) takes 1 Fenil",
            "When Captain drops below ¼ HP: somebody speaks",
            "When Captain surrenders: victory for Wardens",
            "When one of Wardens enters (7, 3): victory for Wardens",
            "When (6, 1) becomes rubble: if Captain is below ¼ HP, Captain surrenders",
            "As round 30 starts: the battle ends in a draw",
        ]
    );
}

#[test]
fn stat_blocks_hold_all_that_a_gm_needs_to_run_it() {
    let page = stat_blocks::page(&Battle::new(read(&HOMEBREW.replace("Second wave", "<i>Second"))));
    for words in [
        "<p>2 reactions a round</p>",
        "<h3>Parry <small>",
        "<h3>Sting <small>1 timeslot",
        "Furious below ½ HP, with Undying. As that begins: everybody else within 1 m of it is pushed 1 m",
        "Volatile: On going down",
        "<p>Automatic: Will save at 12 (failed: Frightened 2)</p>",
        "<p>Its area touches only foes.</p>",
        "As round 3 starts",
        "(&lt;i&gt;Second)",
    ] {
        assert!(page.contains(words), "{words} is not in {page}");
    }
}
