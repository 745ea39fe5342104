//! Decrees, held rolls and hidden ones.

use rand::{RngExt, SeedableRng, seq::IteratorRandom};
use rand_chacha::ChaCha8Rng;

use super::{DiceMode, Match, Record, file::Lines};
use crate::{
    ai::{self, Ai},
    battle::{
        Aim, Amendment, Audience, Battle, Call, Change, Command, Decision, Decree, Label, Number,
        Refusal, Subject,
    },
    board::{TerrainId, hex_at},
    content::{ActionId, AttributeId, Flux, FluxPool, PartyId, SheetId, StatusId, Topic, UnitId},
    dice::Purpose,
    testing::{Sketch, random_command, varied_encounters},
};

const ANA: UnitId = UnitId(0);
const ORC: UnitId = UnitId(1);

/// At Blue's first orders, which the GM gives.
fn ambush() -> Record {
    let sketch = Sketch::on(&[". . # ."])
        .party("Red", "control: Player")
        .party("Blue", "control: Gm, initiator: true")
        .red("Ana", (0, 0), "turn: Focus(4), evade: 3")
        .blue("Orc", (1, 0), r#"actions: ["Hit"]"#)
        .action("Hit", r#"Damage("2D6", Physical), Note("the idol wakes")"#, "");
    let mut record = Record::new(Match::as_written(sketch.encounter(), 1));
    record.carry_out(&[Command::RollInitiative, Command::StartTurn], false).unwrap();
    record
}

fn blow() -> [Command; 1] {
    [Command::Act { unit: ORC, action: ActionId(0), aim: Aim::Unit(ANA), dice: FluxPool::EMPTY }]
}

fn log(record: &Record, audience: Audience) -> String {
    record.log(audience).iter().map(|line| line.text.clone() + "\n").collect()
}

fn reloaded(record: &Record) -> Record {
    let loaded = Record::read(Lines::new(record.to_text("").as_bytes(), String::new())).unwrap();
    assert_eq!(loaded.damage, None);
    loaded.record
}

#[test]
fn real_dice_are_asked_for_roll_by_roll_and_a_face_that_the_die_lacks_again() {
    let mut record = ambush();
    record.dice_modes = vec![DiceMode::Real; 2];
    record.carry_out(&blow(), true).unwrap();
    let rolls = [
        (Purpose::Hit, vec![12]),
        (Purpose::Evade, vec![9]),
        (Purpose::Damage, vec![7, 1]),
        (Purpose::Damage, vec![3]),
        (Purpose::Damage, vec![3, 4]),
    ];
    for (purpose, faces) in rolls {
        // Each roll that waits outlasts a save.
        record = reloaded(&record);
        let open = record.held().unwrap();
        assert_eq!(
            (open.request.purpose, &open.natural, record.battle().unit(ANA).hp),
            (purpose, &None, 20)
        );
        assert_eq!(record.answer(&faces).is_ok(), open.fits(&faces));
        assert_eq!(record.verify(), Ok(()));
    }
    assert_eq!((record.held(), record.battle().unit(ANA).hp), (None, 13));
    assert_eq!(reloaded(&record).verify(), Ok(()));
}

#[test]
fn players_see_no_hidden_roll_fudge_note_or_concealed_unit_until_the_gm_shows_it() {
    let mut record = ambush();
    record.dice_modes = vec![DiceMode::Real, DiceMode::Held];
    record.carry_out(&blow(), true).unwrap();
    for faces in [vec![17], vec![19], vec![6, 5]] {
        record.answer(&faces).unwrap();
    }
    let lurker =
        Decree::Add { sheet: SheetId(1), party: PartyId(1), at: hex_at(3, 0), concealed: true };
    let decrees =
        [lurker, Decree::Remark("he is her brother".to_owned()), Decree::Hp { unit: ORC, hp: 3 }];
    record.carry_out(&decrees.map(Command::Decree), true).unwrap();

    let (mut record, players) = (reloaded(&record), record.terms.players());
    for secret in ["D20 17", "[6, 5]", "Fudged", "idol", "brother", "(3, 0)", "3 HP"] {
        assert!(log(&record, Audience::Gm).contains(secret), "{secret}");
        assert!(!log(&record, players).contains(secret), "{secret}");
    }
    assert!(
        ["A hit", "D20 19", "Ana takes 11"].iter().all(|open| log(&record, players).contains(open))
    );

    for index in 0..record.event_count() {
        record.is_hidden_roll(index).into_iter().for_each(|was| record.set_veil(index, !was));
    }
    let turned = log(&reloaded(&record), players);
    assert!(turned.contains("D20 17") && !turned.contains("D20 19") && !turned.contains("Fudged"));
}

#[test]
fn a_decree_puts_nobody_in_a_wall_or_on_another_unit() {
    let battle = ambush().battle().clone();
    let wall = battle.board().terrain(hex_at(2, 0)).unwrap();
    for (decree, refusal) in [
        (Decree::Place { unit: ANA, to: hex_at(2, 0) }, Refusal::NoFooting),
        (Decree::Place { unit: ANA, to: hex_at(1, 0) }, Refusal::Occupied),
        (Decree::Terrain { at: hex_at(0, 0), to: wall }, Refusal::Occupied),
        (Decree::Hp { unit: ANA, hp: 21 }, Refusal::BadDecree),
    ] {
        assert_eq!(battle.check(&Command::Decree(decree)), Err(refusal));
    }
}

#[test]
fn the_gm_sets_a_deeds_terms_and_chooses_its_outcome() {
    let mut record = ambush();
    while record.battle().decision() != Decision::Orders(PartyId(0)) {
        let is_waiting = matches!(record.battle().decision(), Decision::Orders(_));
        let order = if is_waiting {
            vec![Command::EndTurn { stored: Vec::new() }]
        } else {
            Ai::default().order(record.battle()).to_vec()
        };
        record.carry_out(&order, false).unwrap();
    }
    let (battle, content) = (record.battle().clone(), record.battle().content());
    let talk = content.intent_ids().find(|&id| content[id].name == "Talk into surrender").unwrap();
    let mut deed = ai::plain_offer(
        &battle,
        battle.unit(ANA),
        Some(talk),
        &content[talk],
        Subject::Unit(ORC),
        0,
    );
    deed.dice = deed.dice.dice().take(1).collect();
    let improvise = Command::Improvise { deed, helpers: Vec::new(), words: String::new() };
    assert!(battle.check(&improvise).is_err(), "the orc is unhurt, and the price is 2");

    record.dice_modes[0] = DiceMode::Real;
    let amend =
        Command::Decree(Decree::Amend(Amendment { price: 1, difficulty: 25, situation: 9 }));
    record.carry_out(&[amend, improvise], true).unwrap();
    let mut left = reloaded(&record);
    left.seek(record.cursor() - 1);
    left.drop_unused_terms();
    assert_eq!(left.battle().snapshot().amendment, None, "a battle left here forgets the terms");
    record.answer(&[10]).unwrap();
    let outcome = record.held().unwrap();
    assert_eq!(
        (outcome.request.purpose, outcome.natural.clone()),
        (Purpose::Outcome, Some(vec![2]))
    );
    record.answer(&[3]).unwrap();
    let told = log(&record, Audience::Gm);
    assert!(
        told.contains("+ 9 from the GM = 19 against 25") && told.contains("Orc surrenders"),
        "{told}"
    );
    assert_eq!(reloaded(&record).verify(), Ok(()));
}

fn random_decree(battle: &Battle, rng: &mut ChaCha8Rng) -> Decree {
    let (content, at) = (battle.content(), battle.board().hexes().choose(rng).unwrap());
    let unit = UnitId(rng.random_range(0..=battle.units().len() as u16));
    let mut below = |count: usize| rng.random_range(0..=count as u16);
    match below(16) {
        0 => Decree::Hp { unit, hp: below(2).pow(3).into() },
        1 => Decree::Funds {
            unit,
            dice: Flux::ALL[..below(1).into()].iter().copied().collect(),
            timeslots: below(1).into(),
        },
        2 => Decree::Status {
            unit,
            status: StatusId(below(content.statuses.len())),
            turns: below(2),
        },
        3 => Decree::Place { unit, to: at },
        4 => Decree::Conceal { unit, concealed: below(1) == 1 },
        5 => Decree::Remove { unit },
        6 => Decree::Add {
            sheet: SheetId(below(content.sheets.len())),
            party: PartyId(below(2) as u8),
            at,
            concealed: below(1) == 1,
        },
        7 => Decree::Terrain { at, to: TerrainId(below(content.terrain.len())) },
        8 | 9 => {
            let numbers = [
                Number::MaxHp,
                Number::Speed,
                Number::Defense,
                Number::Evade,
                Number::Funds,
                Number::Rating(AttributeId(below(content.attributes.len()))),
                Number::Shield,
                Number::SpeedLeft,
                Number::HeroPoints,
            ];
            let number = numbers[usize::from(below(numbers.len() - 1))];
            Decree::Change(Change { unit, number, value: below(9).pow(3).into() })
        }
        10 => Decree::Rename { unit, name: Label::new(&format!("No. {}", below(3))).unwrap() },
        11 => Decree::Roll { dice: "2D6-D4".parse().unwrap(), is_secret: below(1) == 0 },
        12 => Decree::Preside(below(3) > 0),
        kind => {
            let call = Call {
                unit,
                attribute: None,
                difficulty: 15,
                situation: below(9).into(),
                against: (below(2) == 0).then(|| (UnitId(below(3)), AttributeId(0))),
                is_immediate: below(2) == 0,
                is_secret: below(3) == 0,
                topic: Topic(below(2).into()),
            };
            if kind == 13 {
                return Decree::PartyCheck { call, goal: String::new() };
            }
            Decree::Check {
                call,
                helpers: (0..below(1)).map(UnitId).collect(),
                goal: String::new(),
            }
        }
    }
}

#[test]
fn random_decrees_leave_a_battle_that_saves_verifies_undoes_and_plays_on() {
    for (seed, encounter) in (0..).zip(varied_encounters()) {
        let (mut rng, mut ai) = (ChaCha8Rng::seed_from_u64(seed), Ai::default());
        let mut record =
            Record::new(Match::as_written(encounter, seed)).with_every_sheet(None).unwrap();
        if seed % 2 == 1 {
            record.execute(&Command::Decree(Decree::Roam { party: PartyId(0) }), true).unwrap();
            while record.cursor() < 30 && record.battle().is_roaming() {
                let command = match rng.random() {
                    true => Command::Decree(random_decree(record.battle(), &mut rng)),
                    false => random_command(record.battle(), &mut rng),
                };
                _ = record.execute(&command, true);
                assert_eq!(record.battle().check_sound(), Ok(()));
            }
        }
        while record.cursor() < 90 && record.battle().outcome().is_none() {
            let (before, decree) =
                (record.battle().clone(), random_decree(record.battle(), &mut rng));
            if record.execute(&Command::Decree(decree), true).is_ok() {
                let mut undone = record.clone();
                undone.seek(record.cursor() - 1);
                assert_eq!((undone.battle(), record.battle().check_sound()), (&before, Ok(())));
            }
            let steps = record.cursor();
            _ = record.carry_out(ai.order(record.battle()), false);
            assert!(record.cursor() > steps || record.battle().outcome().is_some());
        }
        let again = reloaded(&record);
        assert_eq!((again.verify(), again.log(Audience::Gm)), (Ok(()), record.log(Audience::Gm)));
    }
}

#[test]
fn a_version_one_save_keeps_its_secrets_and_is_played_on() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/save-v1.fluxhex");
    let mut record = Record::load(path.as_ref()).unwrap().record;
    assert_eq!(record.dice_modes, [DiceMode::Seeded, DiceMode::Held]);
    assert!(!log(&record, record.terms.players()).contains("D20 17"));
    let mut ai = Ai::default();
    while record.battle().outcome().is_none() {
        match record.held() {
            Some(held) => record.answer(&held.natural.unwrap()).unwrap(),
            None => _ = record.carry_out(ai.order(record.battle()), false),
        }
    }
    assert!(reloaded(&record).battle().round() > 1);
}

#[test]
fn hiding_the_players_rolls_outlasts_a_save() {
    let mut record = Record::new(Match::as_written(crate::testing::even_duel().encounter(), 1));
    record.hides_all = true;
    let file = tempfile::NamedTempFile::new().unwrap();
    record.save(file.path(), "").unwrap();
    assert!(Record::load(file.path()).unwrap().record.hides_all);
}
