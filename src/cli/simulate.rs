//! `fluxhex sim`.

use std::time::Instant;

use super::{
    args::SimArgs,
    output::{Failure, Output, percent, warn},
};
use crate::{content::Effect, scenario::printable, sim, words::count};

pub fn run(args: &SimArgs, out: &mut Output) -> Result<(), Failure> {
    let setup = args.scenario.load()?.setup;
    for action in &setup.content.actions {
        for effect in action.all_effects() {
            if let Effect::Note(note) = effect {
                let ignored =
                    format!("Ignored, as it needs a GM: {}: {}", action.name, setup.content[note]);
                warn(&printable(&ignored));
            }
        }
    }
    let started = Instant::now();
    let report = sim::simulate(&setup, args.battles, args.seed.get(), args.threads);
    let battles = count(report.battles, "battle", "battles");
    warn(&format!("{battles} in {:.2} s", started.elapsed().as_secs_f64()));
    if args.json {
        return out.json(&report);
    }
    out.line(format!("{}: {battles}, seed {}", setup.name, report.seed))?;
    let mut rows = vec![["Party", "Wins", "  Rate", "95% interval"].map(str::to_owned)];
    rows.extend(report.parties.iter().map(|party| {
        let [low, high] = party.interval.map(percent);
        [
            party.name.clone(),
            party.wins.to_string(),
            percent(party.win_rate),
            format!("{low} to {}", high.trim()),
        ]
    }));
    let draw_rate = percent(report.draws as f64 / report.battles as f64);
    rows.push(["(draws)".to_owned(), report.draws.to_string(), draw_rate, String::new()]);
    out.table(&rows)?;
    out.line(format!("Mean length: {:.2} rounds", report.mean_rounds))
}
