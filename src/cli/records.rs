//! `fluxhex run` and `replay`.

use std::path::Path;

use super::{
    args::RunArgs,
    output::{Failure, Output, warn},
};
use crate::{
    ai::Ai,
    battle::Audience,
    content::Control,
    files::OutputKind,
    host::{Follower, Host},
    record::{Loaded, Match, Record, Summary},
    scenario::{fold, printable},
    sim,
    words::count,
};

fn print_log(record: &Record, out: &mut Output) -> Result<(), Failure> {
    out.line(format!("{}, seed {}", record.terms.setup().name, record.terms.seed))?;
    record.log(Audience::Gm).iter().try_for_each(|line| out.line(line.indented()))?;
    out.finish()
}

/// Only a whole battle that the AI played to its end can be had again from its seed. Any other
/// record holds what a person did, or has yet to do.
fn is_earlier_run(path: &Path) -> bool {
    let is_by_the_ai = |Loaded { record, damage }| {
        damage.is_none()
            && !record.terms.has_person()
            && !record.steps().iter().any(|step| step.begins_order)
    };
    Summary::of(path).is_ok_and(|summary| summary.is_over && summary.label.is_empty())
        && Record::load(path).is_ok_and(is_by_the_ai)
}

pub fn run(args: &RunArgs, out: &mut Output) -> Result<(), Failure> {
    let loaded = args.scenario.load_with_files()?;
    let setup = &*loaded.encounter.setup;
    args.levels.check([setup].into_iter())?;
    let claim = |path| {
        let kind = OutputKind::new("a finished replay that the AI alone played", is_earlier_run);
        args.force.outputs(loaded.files()).claim("--record", path, kind)
    };
    let destination = args.record.as_deref().map(claim).transpose()?;
    let mut ai = Ai::new(args.levels.of(setup));
    let record = sim::record(&loaded.encounter, args.seed.get(), &mut ai);
    // The file comes first, so that a closed pipe doesn't lose it.
    let saved =
        destination.map_or(Ok(()), |file| file.write(record.to_portable_text("").as_bytes()));
    let printed = print_log(&record, out);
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

/// A party's name comes before the two words, so that every party can be named.
fn audience_named(terms: &Match, name: &str) -> Result<Audience, Failure> {
    let parties = &terms.setup().parties;
    let folded = fold(name);
    match parties.iter().find(|party| fold(&party.name) == folded) {
        Some(party) => Ok(Audience::Team(party.team)),
        None if folded == "gm" => Ok(Audience::Gm),
        None if folded == "players" && terms.controls.contains(&Control::Player) => {
            Ok(terms.players())
        }
        None => {
            let names: Vec<_> = parties.iter().map(|party| format!("\"{}\"", party.name)).collect();
            let cause = match folded == "players" {
                true => "no player had a party in this battle".to_owned(),
                false => format!("there is no party \"{name}\""),
            };
            Err(Failure::Usage(format!("--as: {cause}. Its parties are {}", names.join(", "))))
        }
    }
}

fn print_feed(
    host: &mut Host,
    audience: Audience,
    json: bool,
    out: &mut Output,
) -> Result<(), Failure> {
    let mut follower = Follower::default();
    for update in host.news(audience) {
        match json {
            true => out.json_line(&update)?,
            false => follower.follow(update).map_err(Failure::Input)?,
        }
    }
    if !json {
        out.line(&host.record.terms.setup().name)?;
        follower.log().iter().try_for_each(|line| out.line(line.indented()))?;
    }
    out.finish()
}

pub fn replay(
    file: &Path,
    verify: bool,
    audience: Option<&str>,
    json: bool,
    out: &mut Output,
) -> Result<(), Failure> {
    let (record, is_whole) = load(file)?;
    let audience = audience.map(|name| audience_named(&record.terms, name)).transpose()?;
    let mut host = Host::new(record);
    let printed = match (audience.unwrap_or(Audience::Gm), json) {
        (Audience::Gm, false) => print_log(&host.record, out),
        (audience, _) => print_feed(&mut host, audience, json, out),
    };
    let record = host.record;
    if verify {
        record
            .verify()
            .map_err(|divergence| Failure::Input(format!("{}: {divergence}", file.display())))?;
        let steps = count(record.cursor() as u64, "step", "steps");
        warn(&printable(&format!("{}: today's rules agree with {steps}", file.display())));
    }
    is_whole.and(printed)
}
