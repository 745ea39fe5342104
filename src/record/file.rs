//! A record as a file: one JSON object a line, each with a checksum, so that damage spoils only
//! the lines from there on.

use std::{
    io::{BufRead, BufReader, Read as _},
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    DiceMode, Match, Record, Step, Throw, migrate,
    wire::{self, Names, Read, Wire},
};
use crate::{
    battle::{Battle, Event, Snapshot},
    content::{Control, MAX_UNITS},
    dice::Roller,
    files::{self, WriteError, picture::PictureFile},
    platform::{Platform, Storage},
    scenario::{self, Draft, printable},
    words::describe,
};

pub const EXTENSION: &str = "fluxhex";
const FORMAT: &str = "fluxhex-record";
const VERSION: u64 = 2;
/// A record grows with its battle, so only a line has a limit: the first, which says whether this is
/// a record at all, and the rest, far above what the largest scenario or step comes to.
const MAX_FIRST_LINE: u64 = 64 << 20;
const MAX_LINE: u64 = 1 << 30;
const CHECKSUM: &str = ",\"crc\":\"";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}: {}", printable(file), line.map(|line| format!(":{line}")).unwrap_or_default(), printable(cause))]
pub struct RecordError {
    file: String,
    line: Option<usize>,
    cause: String,
}

/// The first line, which is all that a list of battles reads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    format: String,
    version: u64,
    pub title: String,
    /// What a person called it; empty for an autosave.
    pub label: String,
    pub status: String,
    pub is_over: bool,
}

#[derive(Clone, Debug)]
pub struct Loaded {
    /// As much as is whole, with the cursor at its end.
    pub record: Record,
    pub damage: Option<RecordError>,
}

/// Whether the file is meant as a record and not as a scenario, going by how it starts.
pub fn is_record(path: &Path) -> bool {
    let start = Platform::is_file(path).then(|| Platform::read(path, 32).ok()).flatten();
    start.is_some_and(|start| {
        String::from_utf8_lossy(&start).contains(FORMAT)
            || path.extension().is_some_and(|own| own == EXTENSION)
    })
}

/// `object` as a line, with the checksum of its text as a last field.
pub(super) fn sealed(object: &str) -> String {
    let open = object.strip_suffix('}').unwrap_or(object);
    format!("{open}{CHECKSUM}{:08x}\"}}\n", crc32fast::hash(open.as_bytes()))
}

impl Record {
    /// The steps up to the cursor. It has only the path of the map's picture, and so is quick to write.
    pub fn to_text(&self, label: &str) -> String {
        self.written(label, self.terms.encounter.to_standalone())
    }

    /// The same for another machine: the picture follows the last line, and has an empty path.
    pub fn to_portable_text(&self, label: &str) -> String {
        let picture = self.terms.setup().picture.as_ref();
        let Some(picture) = picture.and_then(|it| PictureFile::read(&it.path).ok()) else {
            return self.to_text(label);
        };
        let scenario = self.terms.encounter.to_standalone_with(Path::new(""));
        self.written(label, scenario) + &sealed(&picture.as_attachment())
    }

    /// The steps up to the cursor, with every sheet of the libraries at hand for a GM to bring on.
    pub fn with_every_sheet(&self, campaign: Option<&Draft>) -> Option<Self> {
        // Going through the file's names finds each id again.
        let text =
            self.written("", self.terms.encounter.with_every_sheet(campaign).ok()?.to_standalone());
        let Loaded { record, damage } =
            Self::read(Lines::new(text.as_bytes(), String::new())).ok()?;
        damage.is_none().then_some(record)
    }

    fn written(&self, label: &str, scenario: String) -> String {
        let setup = self.terms.setup();
        let battle = &self.battle;
        let summary = Summary {
            format: FORMAT.to_owned(),
            version: VERSION,
            title: setup.name.clone(),
            label: label.to_owned(),
            status: describe::progress(battle),
            is_over: battle.outcome().is_some(),
        };
        let mut text =
            sealed(&serde_json::to_string(&summary).expect("it holds only text and numbers"));
        let mut line =
            |kind: &str, value: Value| text += &sealed(&wire::object([(kind, value)]).to_string());
        let Match { controls, seed, .. } = &self.terms;
        // A seed is text because many readers of JSON round large numbers.
        line(
            "start",
            json!({
                "scenario": scenario,
                "seed": seed.to_string(),
                "controls": controls.write(setup),
                "dice_modes": self.dice_modes.write(setup),
                "hides_all": self.hides_all,
                "shows_foe_hp": self.shows_foe_hp,
            }),
        );
        for (number, step) in (1..).zip(&self.steps[..self.cursor]) {
            line(
                "step",
                wire::object([
                    ("number", json!(number)),
                    ("command", step.command.write(setup)),
                    ("begins_order", step.begins_order.write(setup)),
                    ("throws", step.throws.write(setup)),
                    ("events", step.events.write(setup)),
                    (
                        "veils",
                        Some(step.veils.clone()).filter(|veils| !veils.is_empty()).write(setup),
                    ),
                    ("snapshot", step.snapshot.as_ref().map(Battle::snapshot).write(setup)),
                ]),
            );
        }
        let generators: Vec<_> = self.positions().into_iter().collect();
        line(
            "end",
            json!({ "steps": self.cursor, "generators": generators.write(setup), "snapshot": battle.snapshot().write(setup) }),
        );
        text
    }

    pub fn save(&self, path: &Path, label: &str) -> Result<(), WriteError> {
        files::write_atomically(path, self.to_portable_text(label).as_bytes())
    }

    pub fn load(path: &Path) -> Result<Loaded, RecordError> {
        Self::read(Lines::open(path)?)
    }

    pub(super) fn read(mut lines: Lines<impl BufRead>) -> Result<Loaded, RecordError> {
        let is_old = lines.summary()?.version < VERSION;
        let mut record = lines
            .next()
            .and_then(|line| start(&line["start"], lines.path.as_deref()))
            .map_err(|cause| lines.fault(cause))?;
        let setup = Arc::clone(record.terms.setup());
        let mut names = Names::new(&setup);
        let damage = loop {
            match lines.next().and_then(|line| record.take_in(line, &mut names, is_old)) {
                Ok(true) => {}
                Ok(false) => break None,
                Err(cause) => break Some(lines.fault(cause)),
            }
        };
        record.seek(record.cursor);
        Ok(Loaded { record, damage })
    }

    /// Returns whether more is to come. After a fault, only the list of steps is right.
    fn take_in(&mut self, mut line: Value, names: &mut Names<'_>, is_old: bool) -> Read<bool> {
        if line["step"].is_object() {
            let step = self.read_step(&mut line["step"], names, is_old)?;
            self.push(step);
            return Ok(true);
        }
        let end = &line["end"];
        if end["steps"] != self.cursor {
            return Err(format!("expected step {}, or the end of the record", self.cursor + 1));
        }
        if wire::field::<Vec<(Roller, u64)>>(end, "generators", names)?
            != Vec::from_iter(self.positions())
        {
            return Err("the dice don't stand where the steps left them".to_owned());
        }
        let battle = self.read_snapshot(&end["snapshot"], names, is_old)?;
        if let Some(last) = self.steps.last_mut() {
            Arc::make_mut(last).snapshot = Some(battle);
        }
        Ok(false)
    }

    fn read_step(&mut self, line: &mut Value, names: &mut Names<'_>, is_old: bool) -> Read<Step> {
        if line["number"] != self.cursor + 1 {
            return Err(format!("step {} is missing", self.cursor + 1));
        }
        if is_old {
            migrate::command(&mut line["command"]);
        }
        let command = wire::field(line, "command", names)?;
        let mut events = Vec::new();
        for written in line["events"].as_array_mut().ok_or("a step has no events")? {
            if is_old {
                migrate::event(written, self.events().chain(events.iter().copied()), &self.battle);
            }
            // A summoning names the unit that it makes.
            names.units = self.battle.units().len() + usize::from(written["summoned"].is_object());
            let event = Event::read(written, names)
                .map_err(|fault| format!("event {}: {fault}", events.len() + 1))?;
            if !self.battle.admits(event) {
                return Err(format!("event {} can't happen here", events.len() + 1));
            }
            self.battle.apply(event);
            events.push(event);
        }
        let throws: Vec<Throw> = wire::field(line, "throws", names)?;
        let is_sound = |throw: &Throw| {
            !matches!(throw.roller, Roller::Party(it) | Roller::Unit(it) if usize::from(it) >= MAX_UNITS)
                && throw.faces.iter().all(|face| (1..=throw.sides).contains(face))
        };
        if !throws.iter().all(is_sound) || events.is_empty() {
            return Err("a step has no events, or a die that can't be".to_owned());
        }
        let snapshot = line
            .get("snapshot")
            .map(|written| self.read_snapshot(written, names, is_old))
            .transpose()?;
        match &snapshot {
            Some(recorded) => self.battle.clone_from(recorded),
            None => self.battle.check_sound()?,
        }
        Ok(Step {
            command,
            begins_order: wire::field(line, "begins_order", names)?,
            throws,
            events,
            veils: wire::field::<Option<_>>(line, "veils", names)?.unwrap_or_default(),
            snapshot,
            events_so_far: 0,
        })
    }

    fn read_snapshot(&self, written: &Value, names: &Names<'_>, is_old: bool) -> Read<Battle> {
        let mut snapshot =
            Snapshot::read(written, names).map_err(|fault| format!("snapshot: {fault}"))?;
        if snapshot.units.len() != self.battle.units().len() {
            return Err("snapshot: its units are not those of the steps".to_owned());
        }
        if is_old {
            migrate::snapshot(&mut snapshot, &self.battle);
        }
        Battle::restore(Arc::clone(self.terms.setup()), snapshot)
            .map_err(|fault| format!("snapshot: {fault}"))
    }
}

/// `file` is the one that is being read.
fn start(line: &Value, file: Option<&Path>) -> Read<Record> {
    let text = line["scenario"].as_str().ok_or("the scenario is missing")?;
    let encounter = scenario::parse_standalone(text)
        .and_then(|encounter| encounter.carried_by(file))
        .map_err(|error| format!("its scenario can't be read: {}", error.causes()))?;
    let seed =
        line["seed"].as_str().and_then(|seed| seed.parse().ok()).ok_or("the seed is missing")?;
    let names = Names::new(&encounter.setup);
    let controls: Vec<Control> = wire::field(line, "controls", &names)?;
    let dice_modes: Vec<DiceMode> = wire::field(line, "dice_modes", &names)?;
    if [controls.len(), dice_modes.len()] != [encounter.setup.parties.len(); 2] {
        return Err("controls and dice_modes: expected one for each party".to_owned());
    }
    let hides_all = wire::field(line, "hides_all", &names)?;
    let shows_foe_hp = wire::field(line, "shows_foe_hp", &names)?;
    Ok(Record {
        dice_modes,
        hides_all,
        shows_foe_hp,
        ..Record::new(Match { encounter, controls, seed })
    })
}

impl Summary {
    pub fn of(path: &Path) -> Result<Self, RecordError> {
        Lines::open(path)?.summary()
    }
}

pub(super) struct Lines<R> {
    source: R,
    file: String,
    path: Option<PathBuf>,
    /// Of the line that was read last.
    number: usize,
}

impl Lines<BufReader<Box<dyn std::io::Read>>> {
    fn open(path: &Path) -> Result<Self, RecordError> {
        let fault = |cause| RecordError { file: path.display().to_string(), line: None, cause };
        let file =
            Platform::open(path).map_err(|error| fault(format!("can't be read: {error}")))?;
        let lines = Self::new(BufReader::new(file), path.display().to_string());
        Ok(Self { path: Some(path.to_owned()), ..lines })
    }
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(source: R, file: String) -> Self {
        Self { source, file, path: None, number: 0 }
    }

    fn fault(&self, cause: String) -> RecordError {
        RecordError { file: self.file.clone(), line: Some(self.number), cause }
    }

    fn text(&mut self) -> Read<String> {
        let mut bytes = Vec::new();
        self.number += 1;
        (&mut self.source)
            .take(if self.number == 1 { MAX_FIRST_LINE } else { MAX_LINE })
            .read_until(b'\n', &mut bytes)
            .map_err(|error| format!("can't be read: {error}"))?;
        Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim_end().to_owned())
    }

    fn next(&mut self) -> Read<Value> {
        unsealed(&self.text()?)
    }

    fn summary(&mut self) -> Result<Summary, RecordError> {
        let read = self.text().and_then(|text| {
            // A newer version may be laid out in any way, so its number is looked at first.
            let loose: Value = serde_json::from_str(&text).unwrap_or_default();
            match loose["version"].as_u64() {
                _ if !text.contains(FORMAT) => {
                    Err("this is not a Fluxhex save or replay".to_owned())
                }
                Some(version) if version > VERSION => Err(format!(
                    "version {version} is newer than this Fluxhex, which reads up to version \
                     {VERSION}"
                )),
                _ => serde_json::from_value(unsealed(&text)?).map_err(|error| error.to_string()),
            }
        });
        read.map_err(|cause| self.fault(cause))
    }
}

fn unsealed(line: &str) -> Read<Value> {
    let Some((open, _)) = line.rsplit_once(CHECKSUM) else {
        return Err(if line.is_empty() {
            "the file ends too early"
        } else {
            "this line is cut short"
        }
        .to_owned());
    };
    if sealed(&format!("{open}}}")).trim_end() != line {
        return Err("this line has changed since it was written: its checksum is wrong".to_owned());
    }
    serde_json::from_str(line).map_err(|error| error.to_string())
}
