//! `fluxhex run` and `replay`.

use std::path::Path;

use super::output::{Failure, Output, warn};
use crate::{
    battle::Audience,
    record::{Loaded, Record},
    scenario::printable,
    words::count,
};

fn print_log(record: &Record, out: &mut Output) -> Result<(), Failure> {
    out.line(format!("{}, seed {}", record.terms.setup().name, record.terms.seed))?;
    record.log(Audience::Gm).iter().try_for_each(|line| out.line(line.indented()))?;
    out.finish()
}

pub fn run(record: &Record, save_to: Option<&Path>, out: &mut Output) -> Result<(), Failure> {
    // The file comes first, so that a closed pipe doesn't lose it.
    let saved = save_to.map_or(Ok(()), |path| record.save(path, ""));
    let printed = print_log(record, out);
    saved.map_err(Failure::from).and(printed)
}

/// The record, and a failure if only a part of it is whole.
pub fn load(file: &Path) -> Result<(Record, Result<(), Failure>), Failure> {
    let Loaded { record, damage } =
        Record::load(file).map_err(|error| Failure::Input(error.to_string()))?;
    let whole = count(record.cursor() as u64, "step", "steps");
    let damage = damage.map(|damage| {
        Failure::Input(format!(
            "{damage}. What comes before is whole: {whole}, which play can go on from"
        ))
    });
    Ok((record, damage.map_or(Ok(()), Err)))
}

pub fn replay(file: &Path, verify: bool, out: &mut Output) -> Result<(), Failure> {
    let (record, is_whole) = load(file)?;
    let printed = print_log(&record, out);
    if verify {
        record
            .verify()
            .map_err(|divergence| Failure::Input(format!("{}: {divergence}", file.display())))?;
        let steps = count(record.cursor() as u64, "step", "steps");
        warn(&printable(&format!("{}: today's rules agree with {steps}", file.display())));
    }
    is_whole.and(printed)
}
