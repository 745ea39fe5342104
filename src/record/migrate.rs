//! Reading version 1 of the record. What it lacks is found from the events around it.

use serde_json::{Value, json};

use super::wire::Wire;
use crate::battle::{Battle, Cause, Event, Snapshot};

/// A called check was one roll that nobody could help or push.
pub fn command(written: &mut Value) {
    if let Some(check) = written.pointer_mut("/decree/decree/check").filter(|it| it.is_object()) {
        check["is_immediate"] = json!(true);
        *check = json!({ "call": check.take() });
    }
}

/// Healing didn't name its cause, which was the latest action or deed of the `earlier` events.
pub fn event(
    written: &mut Value,
    earlier: impl DoubleEndedIterator<Item = Event>,
    battle: &Battle,
) {
    let Some(healed) = written.get_mut("healed").filter(|it| it.is_object()) else { return };
    let cause = earlier.rev().find_map(|event| {
        if let Event::ActionUsed { unit, action, .. } = event {
            Some(Cause::Action(unit, action))
        } else if let Event::Improvised { deed, .. } = event {
            Some(Cause::Deed(deed.unit))
        } else {
            None
        }
    });
    healed["cause"] = cause.write(battle.setup());
}

/// `followed` is the battle that the steps so far have led to.
pub fn snapshot(snapshot: &mut Snapshot, followed: &Battle) {
    snapshot.question = followed.question();
    for (unit, followed) in snapshot.units.iter_mut().zip(followed.units()) {
        unit.took = followed.took;
        unit.arrival = followed.arrival;
        unit.reactions_spent = followed.reactions_spent;
    }
}
