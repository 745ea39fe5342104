use std::{fs, path::Path, process, thread::sleep, time::Duration};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{
    Loaded, Match, Record, RecordError, Shelf,
    file::{Lines, sealed},
    wire::Wire,
};
use crate::{
    ai::Ai,
    battle::{Audience, Command},
    scenario::Encounter,
    testing::{fuzz_cases, mutated, play_a_little, random_command, varied_encounters},
};

fn read(text: &str) -> Result<Loaded, RecordError> {
    Record::read(Lines::new(text.as_bytes(), "f".to_owned()))
}

fn whole(text: &str) -> Record {
    let Loaded { record, damage } = read(text).unwrap();
    assert_eq!(damage, None);
    record
}

/// Legal commands at random, with the AI's among them so that blows land.
fn played(encounter: &Encounter, seed: u64, steps: usize) -> Record {
    let (mut record, mut rng) =
        (Record::new(Match::as_written(encounter.clone(), seed)), ChaCha8Rng::seed_from_u64(seed));
    let mut ai = Ai::default();
    while record.cursor() < steps && record.battle().outcome().is_none() {
        let command =
            rng.random_bool(0.12).then(|| ai.order(record.battle()).first().cloned()).flatten();
        _ = record.execute(
            &command.unwrap_or_else(|| random_command(record.battle(), &mut rng)),
            rng.random(),
        );
    }
    record
}

fn sample(steps: usize) -> Record {
    played(varied_encounters().last().unwrap(), 1, steps)
}

/// `text` with one line edited, and that line's checksum made good.
fn edited(text: &str, line: usize, edit: impl FnOnce(&str) -> String) -> String {
    let mut lines: Vec<_> = text.split_inclusive('\n').map(str::to_owned).collect();
    lines[line] = sealed(&edit(&format!("{}}}", lines[line].rsplit_once(",\"crc\"").unwrap().0)));
    lines.concat()
}

#[test]
fn saving_and_loading_after_every_command_equals_uninterrupted_play() {
    for (seed, encounter) in (0..).zip(varied_encounters()) {
        let straight = played(&encounter, seed, 70);
        let mut interrupted = Record::new(straight.terms.clone());
        for step in straight.steps() {
            // Commands go by name, since a loaded scenario may number its content differently.
            let setup = interrupted.terms.setup().clone();
            let mut names = super::wire::Names::new(&setup);
            names.units = interrupted.battle().units().len();
            let command = Command::read(&step.command.write(&encounter.setup), &names).unwrap();
            interrupted.execute(&command, step.begins_order).unwrap();
            let before = interrupted.battle().snapshot().write(&setup);
            interrupted = whole(&interrupted.to_text(""));
            assert_eq!(interrupted.battle().snapshot().write(interrupted.terms.setup()), before);
        }
        let state = |record: &Record| {
            (record.log(Audience::Gm), record.to_text("").lines().last().map(str::to_owned))
        };
        assert_eq!(state(&interrupted), state(&straight));
    }
}

#[test]
fn a_whole_battle_reads_back_verifies_and_agrees_with_itself() {
    for (seed, encounter) in (0..).zip(varied_encounters()) {
        let record = played(&encounter, seed, usize::MAX);
        let (once, twice) =
            (whole(&record.to_text("")), whole(&record.to_text("").replace('\n', "\r\n")));
        assert_eq!((once.verify(), once.verify()), (Ok(()), Ok(())));
        assert_eq!(once.log(Audience::Gm), record.log(Audience::Gm));
        assert_eq!((once.steps(), once.battle()), (twice.steps(), twice.battle()));
    }
}

#[test]
fn the_ai_plays_a_loaded_battle_as_it_would_have() {
    for encounter in varied_encounters() {
        let finished = |mut record: Record| {
            let mut ai = Ai::default();
            while record.battle().outcome().is_none() {
                _ = record.carry_out(ai.order(record.battle()), false);
            }
            record.log(Audience::Gm)
        };
        let record = played(&encounter, 3, 20);
        assert_eq!(finished(whole(&record.to_text(""))), finished(record));
    }
}

#[test]
fn going_back_restores_the_dice_so_that_a_command_repeats_its_roll() {
    let mut record = sample(150);
    let all = record.clone();
    for cursor in (0..all.cursor()).rev() {
        record.seek(cursor);
        let step = &all.steps()[cursor];
        assert_eq!(record.execute(&step.command, step.begins_order).unwrap(), &**step);
    }
}

#[test]
fn a_recording_outlives_a_change_of_rules_and_verify_names_the_first_step_that_differs() {
    let record = sample(150);
    let changed = whole(&edited(&record.to_text(""), 1, |start| {
        start.replace("timeslot_bonus:0", "timeslot_bonus:1")
    }));
    assert_eq!(changed.log(Audience::Gm), record.log(Audience::Gm));
    let readies_enemy = |step: &std::sync::Arc<super::Step>| {
        step.events
            .iter()
            .any(|event| matches!(event, crate::battle::Event::Readied { timeslots: 1.., .. }))
    };
    let divergence = changed.verify().unwrap_err();
    assert_eq!(divergence.step, record.steps().iter().position(readies_enemy).unwrap() + 1);
    assert!(divergence.to_string().contains("readied timeslots was "), "{divergence}");
    play_a_little(changed.battle().clone());
}

#[test]
fn a_damaged_file_says_where_and_gives_the_part_that_is_whole() {
    let (text, mut expected) = (sample(40).to_text(""), sample(40));
    expected.seek(9);
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let damaged = [
        (lines[..11].concat(), "f:12: the file ends too early"),
        (lines[..11].concat() + &lines[11][..30], "f:12: this line is cut short"),
        (text.replace("\"number\":10,", "\"number\":10, "), "f:12: this line has changed"),
        (lines[..11].concat() + &lines[12..].concat(), "f:12: step 10 is missing"),
    ];
    for (text, message) in damaged {
        let Loaded { record, damage } = read(&text).unwrap();
        assert!(damage.as_ref().unwrap().to_string().starts_with(message), "{damage:?}");
        assert_eq!(record.log(Audience::Gm), expected.log(Audience::Gm));
    }
    let newer = read(&text.replacen("\"version\":2", "\"version\":3", 1)).unwrap_err();
    assert!(newer.to_string().starts_with("f:1: version 3 is newer"), "{newer}");
}

#[test]
fn no_mutation_of_a_save_panics_the_reader_the_log_or_the_play_that_follows() {
    let texts: Vec<_> = (0..)
        .zip(varied_encounters())
        .map(|(seed, one)| played(&one, seed, 25 + 7 * seed as usize).to_text(""))
        .collect();
    let mut accepted = 0;
    for seed in fuzz_cases(1_200) {
        let (text, mut rng) =
            (&texts[seed as usize % texts.len()], ChaCha8Rng::seed_from_u64(seed));
        let lines = text.lines().count();
        let line =
            [1, lines - 1, lines - 1, rng.random_range(0..lines), rng.random_range(0..lines)]
                [seed as usize % 5];
        if let Ok(Loaded { record, damage }) =
            read(&edited(text, line, |line| mutated(line, &mut rng)))
        {
            accepted += u32::from(damage.is_none());
            _ = (record.log(Audience::Gm), record.verify());
            play_a_little(record.battle().clone());
        }
    }
    assert!(accepted > 50, "only {accepted} mutants got past the reader");
}

#[test]
fn the_last_good_save_opens_after_each_of_a_hundred_kills() {
    const TARGET: &str = "FLUXHEX_TEST_SAVE_TO";
    if let Some(path) = std::env::var_os(TARGET) {
        let records = [sample(5), sample(30)].map(|record| record.to_text(""));
        for text in records.iter().cycle() {
            crate::files::write_atomically(Path::new(&path), text.as_bytes()).unwrap();
            fs::write(Path::new(&path).with_extension("busy"), "").unwrap();
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("battle.fluxhex");
    for kill in 0..100 {
        let mut saver = process::Command::new(std::env::current_exe().unwrap());
        saver.arg("the_last_good_save_opens").env(TARGET, &path).stdout(process::Stdio::null());
        let mut saver = saver.spawn().unwrap();
        while !path.with_extension("busy").exists() {
            assert!(saver.try_wait().unwrap().is_none(), "the saver stopped by itself");
            sleep(Duration::from_millis(1));
        }
        sleep(Duration::from_micros(37 * kill));
        saver.kill().unwrap();
        saver.wait().unwrap();
        fs::remove_file(path.with_extension("busy")).unwrap();
        let Loaded { record, damage } = Record::load(&path).unwrap();
        assert!(damage.is_none() && [5, 30].contains(&record.cursor()));
    }
}

#[test]
fn windows_on_one_battle_write_to_a_file_each() {
    let folder = tempfile::tempdir().unwrap();
    let shelf = Shelf::in_folder(folder.path());
    shelf.autosave(None).save(&sample(5));
    let file = crate::files::Seen::now(&shelf.entries()[0].path);
    let windows = [shelf.autosave(Some(&file)), shelf.autosave(Some(&file))];
    assert!(shelf.remove(&shelf.entries()[0]).is_err());
    windows.into_iter().zip([10, 20]).for_each(|(window, steps)| window.save(&sample(steps)));
    // A third opened it as well, and makes its first move after the others have left.
    shelf.autosave(Some(&file)).save(&sample(6));
    let mut lengths: Vec<_> = shelf
        .entries()
        .iter()
        .map(|entry| Record::load(&entry.path).unwrap().record.cursor())
        .collect();
    lengths.sort_unstable();
    assert_eq!(lengths, [6, 10, 20]);
}

#[test]
fn a_name_that_is_taken_overwrites_nothing_and_a_folder_that_cannot_be_written_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let shelf = Shelf::in_folder(folder.path());
    assert_ne!(
        shelf.save_named(&sample(5), "Boss").unwrap(),
        shelf.save_named(&sample(6), "boss").unwrap()
    );
    fs::write(folder.path().join("autosaves"), "not a folder").unwrap();
    let autosave = shelf.autosave(None);
    autosave.save(&sample(5));
    let fault = std::iter::repeat_with(|| autosave.fault()).flatten().next().unwrap();
    assert!(fault.contains("can't be written"), "{fault}");
}
