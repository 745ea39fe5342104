use crate::testing::Sketch;

const HIT: &str = r#"actions: ["Hit"]"#;

/// Ana, who can hit for 5 from up to 3 m, beside an Orc with the trait "It".
fn against(triggers: &str, orc: &str) -> Sketch {
    Sketch::on(&[". . . . . ."])
        .statuses(&format!(r#""It": (triggers: [{triggers}])"#))
        .red("Ana", (0, 0), r#"actions: ["Hit", "Burn", "Shove"]"#)
        .blue("Orc", (1, 0), &format!(r#"traits: ["It"], {orc}"#))
        .action("Hit", "Damage(5, Physical)", "range: 3")
        .action("Burn", "Damage(5, Ivris)", "range: 3")
        .action("Shove", "Push(2)", "")
}

const THORNS: &str = "(when: IsHit, within: 1, then: [(Target, [Damage(2, Physical)])])";

#[test]
fn a_troll_regenerates_unless_it_has_burnt_since_its_last_turn() {
    let heals = "(when: TurnStarts, if: Not(Took(Actor, Ivris)), then: [(Actor, [Heal(3)])])";
    let mut table = against(heals, "").start(&[]);
    table.act("Ana", "Burn", "Orc", &[10]);
    table.next_turn(&[]);
    assert_eq!(table.hp("Orc"), 15);
    table.next_turn(&[]);
    table.act("Ana", "Hit", "Orc", &[10]);
    table.next_turn(&[]);
    assert_eq!(table.hp("Orc"), 13);
}

#[test]
fn a_hit_is_one_that_applies_and_is_not_evaded_even_for_no_damage() {
    let both = format!("{THORNS}, (when: IsMissed, then: [(Actor, [Shield(1)])])");
    let after = |faces: &[u16]| {
        let mut table = against(&both, "evade: 5, defense: 9").start(&[]);
        table.act("Ana", "Hit", "Orc", faces);
        (table.hp("Ana"), table.unit("Orc").shield)
    };
    assert_eq!(
        [&[10, 6][..], &[10, 5], &[9], &[1]].map(after),
        [(18, 0), (20, 1), (20, 1), (20, 1)]
    );
}

#[test]
fn a_deed_hits_and_misses_as_an_action_does_but_a_hesitation_is_neither_yet() {
    let both = format!("{THORNS}, (when: IsMissed, then: [(Actor, [Shield(1)])])");
    let sketch = Sketch::on(&[". ."])
        .statuses(&format!(r#""It": (triggers: [{both}])"#))
        .with(r#"intents: {"Try": (check: Difficulty(10), success: [(Target, [Status("Slowed", 1)])])}"#)
        .red("Ana", (0, 0), "turn: Focus(1)")
        .blue("Orc", (1, 0), r#"traits: ["It"]"#);
    let mut table = sketch.start(&[1]);
    table.improvise(table.deed("Ana", "Try", (1, 0)), &[5]);
    assert!(table.set_off().is_empty());
    table.push(&[10]);
    assert_eq!((table.hp("Ana"), table.unit("Orc").shield), (18, 0));

    let mut table = sketch.start(&[1]);
    table.improvise(table.deed("Ana", "Try", (1, 0)), &[5]);
    table.run(crate::battle::Command::LetGo, &[]);
    assert_eq!((table.hp("Ana"), table.unit("Orc").shield), (20, 1));
}

#[test]
fn within_is_measured_before_the_push() {
    let mut table = against(THORNS, "").start(&[]);
    table.act("Ana", "Shove", "Orc", &[10]);
    assert_eq!((table.at("Orc"), table.hp("Ana")), ((3, 0), 18));
    table.act("Ana", "Hit", "Orc", &[10]);
    assert_eq!(table.hp("Ana"), 18);
}

#[test]
fn the_blow_that_downs_a_unit_fires_its_is_hit_and_goes_down_before_the_end_is_checked() {
    let last =
        r#"(when: GoesDown, if: Has(Actor, "Slowed"), then: [(Burst(1), [Damage(18, Physical)])])"#;
    let orc = r#"hp: 5 | statuses: [("Slowed", 2)]"#;
    let mut table = against(&format!("{last}, {THORNS}"), orc).start(&[]);
    table.act("Ana", "Hit", "Orc", &[10]);
    assert_eq!((table.hp("Ana"), table.winner().as_deref()), (0, Some("draw")));
}

#[test]
fn only_goes_down_can_wake_its_bearer_and_leaves_it_dazed() {
    let mut table = against("(when: IsHit, then: [(Actor, [Heal(4)])])", "hp: 5").start(&[]);
    table.act("Ana", "Hit", "Orc", &[10]);
    assert_eq!(table.winner().as_deref(), Some("Red"));

    let mut table =
        against("(when: GoesDown, uses: 1, then: [(Actor, [Heal(4)])])", "hp: 5").start(&[]);
    table.act("Ana", "Hit", "Orc", &[10]);
    assert_eq!((table.hp("Orc"), table.statuses("Orc")), (4, vec!["It", "Dazed"]));
    table.act("Ana", "Hit", "Orc", &[10]);
    assert_eq!(table.winner().as_deref(), Some("Red"));
}

#[test]
fn a_fall_into_a_chasm_is_going_down() {
    let mut table = Sketch::on(&[". . _ ."])
        .statuses(
            r#""It": (triggers: [(when: GoesDown, then: [(Burst(1), [Damage(3, Physical)])])])"#,
        )
        .red("Ana", (0, 0), HIT)
        .blue("Orc", (1, 0), r#"traits: ["It"]"#)
        .blue("Imp", (3, 0), "")
        .action("Hit", "Push(1)", "")
        .start(&[]);
    table.act("Ana", "Hit", "Orc", &[10]);
    assert_eq!((table.hp("Ana"), table.hp("Imp")), (20, 17));
}

#[test]
fn a_triggers_damage_takes_its_factor_ignores_guard_and_is_no_hit() {
    let mut table = Sketch::on(&[". ."])
        .statuses(r#""It": (triggers: [(when: IsHit, then: [(Target, [Damage(3, Ivris)])])])"#)
        .red(
            "Ana",
            (0, 0),
            &format!(r#"flux: [Fenil], defense: 5, evade: 15, traits: ["It"], {HIT}"#),
        )
        .blue("Orc", (1, 0), r#"traits: ["It"]"#)
        .action("Hit", "Damage(1, Physical)", "")
        .start(&[]);
    table.act("Ana", "Hit", "Orc", &[10]);
    assert_eq!((table.hp("Ana"), table.hp("Orc")), (14, 19));
}

#[test]
fn one_queue_runs_units_by_arrival_then_phases_props_and_events_and_then_what_those_set_off() {
    let noted = r#"then: [(Actor, [Note("!")])]"#;
    let mut table = Sketch::on(&[". . X . . ."])
        .statuses(&format!(
            r#""Hurt": (triggers: [(when: IsHit, {noted})]), "Keen": (triggers: [(when: Hits, {noted})]),
            "Sad": (triggers: [(when: AllyGoesDown, {noted})]),
            "Spite": (triggers: [(when: IsHit, then: [(Actor, [Damage(1, Physical)]), (Burst(0), [Damage(9, Physical)])])])"#
        ))
        .with(r#"props: {"crate": (symbol: "X", impassable: true, hp: 1, then: [(Target, [Note("!")])])}"#)
        .with(r#"events: [(name: "Alarm", when: Below("Boss", "1/2"), then: [On("Boss", [Note("!")])])]"#)
        .red("Bo", (5, 0), r#"traits: ["Sad"]"#)
        .red("Ana", (0, 0), &format!(r#"hp: 9, traits: ["Keen"], {HIT}"#))
        .blue("Late", (3, 0), r#"traits: ["Spite"] | arrives: 1"#)
        .blue("Boss", (1, 0), &format!(r#"traits: ["Hurt"], phases: [(name: "Rage", below: "1/2", {noted})]"#))
        .action("Hit", "Damage(11, Physical)", "range: 3, area: Line")
        .start(&[]);
    table.next_round(&[]);
    table.act("Ana", "Hit", "Boss", &[10]);
    let order = [
        "Ana Keen",
        "Ana Keen",
        "Boss Hurt",
        "Late Spite",
        "Boss Rage",
        "crate",
        "Alarm",
        "Bo Sad",
    ];
    assert_eq!(table.set_off(), order);
}

#[test]
fn two_units_that_wake_each_other_stop_after_once_each() {
    let mut table = Sketch::on(&[". . ."])
        .statuses(
            r#""It": (triggers: [(when: AllyGoesDown,
                then: [(Target, [Heal(1)]), (Actor, [Damage(99, Physical)])])])"#,
        )
        .red("Ana", (0, 0), HIT)
        .blue("Orc", (1, 0), r#"hp: 1, traits: ["It"]"#)
        .blue("Imp", (2, 0), r#"traits: ["It"]"#)
        .action("Hit", "Damage(1, Physical)", "")
        .start(&[]);
    table.act("Ana", "Hit", "Orc", &[10]);
    assert_eq!(table.set_off(), ["Imp It", "Orc It"]);
}

#[test]
fn a_unit_has_no_triggers_in_the_command_that_summoned_it() {
    let splits = r#"(when: GoesDown, then: [(Actor, [Summon("Orc")]), (Burst(2), [Note("!")])]),
        (when: GoesDown, then: [(Allies(3), [Damage(99, Physical)])])"#;
    let mut table = against(splits, "hp: 5").start(&[]);
    table.act("Ana", "Hit", "Orc", &[10]);
    assert_eq!((table.battle.units().len(), table.winner().as_deref()), (3, Some("Red")));
}

#[test]
fn the_attackers_moments_are_hits_crits_fumbles_and_downs_foe() {
    let on = |moment| {
        format!(r#""{moment}": (triggers: [(when: {moment}, then: [(Actor, [Note("!")])])]),"#)
    };
    let moments = ["Hits", "Crits", "Fumbles", "DownsFoe"];
    let after = |face| {
        let mut table = Sketch::on(&[". . ."])
            .statuses(&moments.map(on).concat())
            .red("Ana", (0, 0), &format!("traits: {moments:?}, {HIT}"))
            .blue("Orc", (1, 0), "hp: 5, defense: 1")
            .action("Hit", "Damage(5, Physical)", "")
            .start(&[]);
        table.act("Ana", "Hit", "Orc", &[face]);
        table.set_off().join(", ")
    };
    assert_eq!(
        [1, 9, 10, 20].map(after),
        ["Ana Fumbles", "", "Ana Hits", "Ana Hits, Ana Crits, Ana DownsFoe"]
    );
}

#[test]
fn a_turn_starts_after_status_damage_and_ends_before_storing() {
    let mut table = Sketch::on(&[". ."])
        .statuses(
            r#""It": (triggers: [(when: TurnStarts, if: Below(Actor, "1"), then: [(Actor, [Gain(Lumir)])]),
                (when: TurnEnds, then: [(Actor, [Gain(Nirum)])])])"#,
        )
        .red("Ana", (0, 0), r#"turn: Focus(2), traits: ["It"] | statuses: [("Burning", 1)]"#)
        .blue("Orc", (1, 0), "")
        .start(&[1, 1]);
    assert_eq!(table.unit("Ana").flux.to_string(), "2 Ivris, 1 Lumir");
    table.end_turn();
    assert_eq!(table.unit("Ana").flux.to_string(), "1 Nirum");
}

#[test]
fn entering_and_leaving_are_a_foes_own_steps_once_in_a_command() {
    let both = "(when: FoeEnters, within: 2, then: [(Target, [Damage(1, Physical)])]), \
                (when: FoeLeaves, then: [(Target, [Damage(3, Physical)])])";
    let mut table = Sketch::on(&[". . . . . ."])
        .statuses(&format!(r#""It": (triggers: [{both}])"#))
        .red("Ana", (4, 0), &format!("speed: 9, {HIT}"))
        .blue("Orc", (0, 0), r#"traits: ["It"]"#)
        .action("Hit", "Push(1)", "range: 5, targets: Own, area: Burst(0)")
        .start(&[]);
    table.walk("Ana", &[(3, 0), (2, 0), (3, 0), (2, 0), (1, 0)], &[]);
    assert_eq!(table.hp("Ana"), 19);
    table.walk("Ana", &[(2, 0), (3, 0)], &[]);
    assert_eq!(table.hp("Ana"), 16);
}

#[test]
fn a_chance_is_rolled_on_a_die_of_its_denominator() {
    let lucky = r#"(when: IsHit, if: Chance("1/3"), then: [(Target, [Damage(2, Physical)])])"#;
    let after = |face| {
        let mut table = against(lucky, "").start(&[]);
        table.act("Ana", "Hit", "Orc", &[10, face]);
        table.hp("Ana")
    };
    assert_eq!([1, 2, 3].map(after), [18, 20, 20]);
}

#[test]
fn a_phase_adds_actions_and_traits_and_has_its_outcome_once_a_battle() {
    let phase = r#"(name: "Rage", below: "1/2", adds: ["Hit"], traits: ["Guarded"],
        then: [(Around(1), [Damage(1, Physical)]), (Actor, [Heal(9)])])"#;
    let mut table = Sketch::on(&[". ."])
        .red("Ana", (0, 0), HIT)
        .blue("Orc", (1, 0), &format!("phases: [{phase}]"))
        .action("Hit", "Damage(11, Physical)", "")
        .start(&[]);
    table.act("Ana", "Hit", "Orc", &[10]);
    assert_eq!((table.hp("Ana"), table.hp("Orc"), table.statuses("Orc").len()), (19, 18, 0));
    table.act("Ana", "Hit", "Orc", &[10]);
    assert_eq!((table.hp("Ana"), table.hp("Orc"), table.statuses("Orc")), (19, 7, vec!["Guarded"]));
    assert_eq!(table.battle.actions(table.unit("Orc")), [table.action("Hit")]);
}
