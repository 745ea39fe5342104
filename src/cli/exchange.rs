//! `fluxhex import` and `fluxhex export`.

use std::path::{Path, PathBuf};

use super::{
    flags::Force,
    output::{Failure, Output, warn},
    scenarios::open_library,
};
use crate::{
    files::{self, Destination, OutputKind, picture::PictureFile},
    scenario::{
        Draft,
        exchange::{self, Kind, METRES_A_SQUARE, USUAL_METRES_A_SQUARE, sheets, vtt::Vtt},
        printable,
    },
    words,
};

/// Starts the comment that ends an imported file.
const MARK: &str = "// Written by fluxhex import";
/// For a picture whose name doesn't tell.
const USUAL_SQUARES: f64 = 20.0;

#[derive(Debug, clap::Args)]
pub struct ImportArgs {
    /// A Universal VTT file (.dd2vtt, .uvtt, .df2vtt), a map's picture, or a CSV of sheets
    file: PathBuf,
    /// Where to write the scenario or the library. A map's picture goes beside it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The metres across one square of a map; a hex is one metre [default: 1.5]
    #[arg(long, value_name = "METRES", value_parser = metres)]
    scale: Option<f64>,
    #[command(flatten)]
    force: Force,
}

#[derive(Debug, clap::Args)]
pub struct ExportArgs {
    /// A library, a scenario file, or the name of a built-in scenario
    library: PathBuf,
    /// Where to write the CSV
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
}

fn metres(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().parse().ok().filter(|metres| METRES_A_SQUARE.contains(metres));
    number.ok_or("expected metres from 0.5 to 10, such as 1.5")
}

/// `text` with a last line that holds its checksum, so that an import that somebody has since
/// edited no longer counts as one.
fn marked(text: &str) -> String {
    let body: String = text.split_inclusive('\n').filter(|line| !line.starts_with(MARK)).collect();
    format!("{body}{MARK} ({:08x})\n", crc32fast::hash(body.as_bytes()))
}

/// What is to be written, and a few words about it.
struct Imported {
    draft: Draft,
    summary: String,
}

impl ImportArgs {
    fn fault(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::Input(format!("{}: {cause}", self.file.display()))
    }

    fn warn(&self, warning: &str) {
        warn(&printable(&format!("{}: warning: {warning}", self.file.display())));
    }

    fn sheets(&self) -> Result<Imported, Failure> {
        if self.scale.is_some() {
            return Err(Failure::Usage("--scale is for a map, not for sheets".to_owned()));
        }
        let read = sheets::read(&sheets::text_of(&self.file)?, &[]).map_err(|faults| {
            faults.iter().for_each(|fault| warn(&self.fault(fault)));
            Failure::Input("Nothing is imported.".to_owned())
        })?;
        read.warnings.iter().for_each(|warning| self.warn(warning));
        let summary = words::count(read.names.len() as u64, "sheet", "sheets");
        Ok(Imported { draft: read.library, summary })
    }

    fn vtt(&self, destination: &Destination) -> Result<Imported, Failure> {
        let vtt = Vtt::read(&self.file).map_err(|cause| self.fault(cause))?;
        let converted = match self.scale {
            Some(metres) => vtt.convert(metres, 1.0),
            None => vtt.convert_at_best_scale(),
        };
        let converted = converted.map_err(|cause| self.fault(cause))?;
        converted.warnings.iter().for_each(|warning| self.warn(warning));
        let picture = match &vtt.picture {
            Some(_) if destination.is_stream() => {
                self.warn("The picture is left out, since --out is not a file.");
                None
            }
            Some(picture) => Some(self.keep(picture)?),
            None => None,
        };
        let mut draft = Draft::empty();
        draft.take_map(&converted.map, picture.as_deref());
        Ok(self.of_map(draft, converted.metres_a_square))
    }

    fn picture(&self, destination: &Destination) -> Result<Imported, Failure> {
        let picture = PictureFile::read(&self.file).map_err(|cause| self.fault(cause))?;
        let squares =
            exchange::squares_in_name(&self.file, picture.aspect()).unwrap_or_else(|| {
                self.warn(&format!(
                "Its name has no size such as 30x20, so it is taken for {USUAL_SQUARES} squares \
                 across. Align it in the editor."
            ));
                USUAL_SQUARES
            });
        let scale = self.scale.unwrap_or(USUAL_METRES_A_SQUARE);
        let mut draft = Draft::empty();
        draft.lay_picture(&self.file, squares * scale);
        draft.fit_to_picture(picture.aspect()).map_err(|cause| self.fault(cause))?;
        if !destination.is_stream() {
            draft.bring_picture_to(&self.out)?;
        }
        Ok(self.of_map(draft, scale))
    }

    fn keep(&self, picture: &PictureFile) -> Result<PathBuf, Failure> {
        let out = files::in_resolved_folder(&self.out);
        let name = out.file_stem().unwrap_or_default().to_string_lossy();
        Ok(picture.keep_in(out.parent().unwrap_or(Path::new("")), &name)?)
    }

    fn of_map(&self, mut draft: Draft, scale: f64) -> Imported {
        draft.document.name = exchange::title_of(&self.file);
        let (columns, rows) = draft.plan().size();
        let picture = match draft.picture_path() {
            Some(path) => format!("the picture {}", path.file_name().unwrap_or_default().display()),
            None => "no picture".to_owned(),
        };
        let summary = format!("{columns} × {rows} hexes at {scale} m a square, with {picture}");
        Imported { draft, summary }
    }
}

pub fn import(args: &ImportArgs, out: &mut Output) -> Result<(), Failure> {
    let kind = OutputKind::by_content("an untouched import", |text| marked(text) == text);
    let destination = args.force.outputs([args.file.clone()]).claim("--out", &args.out, kind)?;
    let Imported { draft, summary } = match Kind::of(&args.file) {
        Some(Kind::Vtt) => args.vtt(&destination)?,
        Some(Kind::Picture) => args.picture(&destination)?,
        Some(Kind::Sheets) | None => args.sheets()?,
    };
    destination.write(marked(&draft.text_for(&args.out)).as_bytes())?;
    report(&summary, &destination, out)
}

pub fn export(args: &ExportArgs, out: &mut Output) -> Result<(), Failure> {
    let draft = open_library(&args.library)?;
    let inputs = draft.included_files().map(Path::to_owned).chain([args.library.clone()]);
    let kind = OutputKind::by_content("an earlier export of sheets", sheets::is_export);
    let destination = args.force.outputs(inputs).claim("--out", &args.out, kind)?;
    let (text, count) = sheets::write(&draft)
        .map_err(|cause| Failure::Input(format!("{}: {cause}", args.library.display())))?;
    destination.write(text.as_bytes())?;
    report(&words::count(count as u64, "sheet", "sheets"), &destination, out)
}

/// A stream may be standard output, which then holds the file alone.
fn report(summary: &str, destination: &Destination, out: &mut Output) -> Result<(), Failure> {
    if destination.is_stream() {
        return Ok(());
    }
    out.line(format!("Written to {}: {summary}.", destination.path().display()))
}
