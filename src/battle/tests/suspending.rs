use crate::{
    battle::{Command, Progress, suspend::Suspended},
    dice::{NoDice, Purpose, Roller},
    testing::{Script, Sketch, Table},
};

fn attack() -> (Table, Command) {
    let table = Sketch::on(&[". ."])
        .red("Ana", (0, 0), r#"actions: ["Hit"]"#)
        .blue("Orc", (1, 0), "evade: 3")
        .action("Hit", r#"Damage("2D6", Physical)"#, "")
        .start(&[]);
    let command = table.command(table.strike("Ana", "Hit", "Orc"));
    (table, command)
}

fn waiting(progress: Progress) -> Suspended {
    match progress {
        Progress::Waiting { suspended, .. } => suspended,
        Progress::Done { .. } => panic!("the command ran to its end"),
    }
}

#[test]
fn a_command_stops_at_each_roll_and_ends_as_if_never_stopped() {
    let (table, command) = attack();
    let mut progress = table.battle.attempt(&command, &mut NoDice).unwrap();
    let rolls: [(_, _, &[u16]); 3] =
        [(0, Purpose::Hit, &[12]), (1, Purpose::Evade, &[9]), (0, Purpose::Damage, &[3, 4])];
    for (unit, purpose, faces) in rolls {
        let suspended = waiting(progress);
        assert_eq!(
            (suspended.request.roller, suspended.request.purpose),
            (Roller::Unit(unit), purpose)
        );
        progress = table.battle.resume(&suspended, &mut Script::new(faces)).unwrap();
    }
    assert!(matches!(progress, Progress::Done { .. }));
    assert_eq!(progress, table.battle.attempt(&command, &mut Script::new(&[12, 9, 3, 4])).unwrap());
}

#[test]
fn a_face_that_the_die_lacks_is_asked_for_again() {
    let (table, command) = attack();
    let suspended =
        waiting(table.battle.attempt(&command, &mut Script::new(&[12, 9, 7, 1])).unwrap());
    assert_eq!(suspended.request.purpose, Purpose::Damage);
}
