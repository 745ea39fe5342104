//! The dialog for a Universal VTT file, which shows its hexes as the scale changes.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy_egui::egui::{Sense, Slider, Ui, vec2};

use super::is_still_awaited;
use crate::{
    app::{
        editor::Editor,
        scene::{Tableau, Viewport, steer},
        ui::{
            folder::DataFolder,
            job::Job,
            pictures, theme,
            widgets::{footer_if, muted},
        },
    },
    board::Board,
    platform::{Platform, Storage},
    projection::Sight,
    scenario::{
        Draft,
        exchange::{
            self, METRES_A_SQUARE, USUAL_METRES_A_SQUARE,
            vtt::{Converted, Vtt},
        },
    },
};

/// The file's picture, as a file of its own in the data folder.
struct Unpacked {
    path: PathBuf,
    /// Nothing else uses it, so it goes if the import is cancelled.
    is_spare: bool,
}

impl Drop for Unpacked {
    fn drop(&mut self) {
        if self.is_spare {
            _ = Platform::remove(&self.path);
        }
    }
}

struct Read {
    vtt: Arc<Vtt>,
    picture: Option<Unpacked>,
}

/// The map at one scale.
struct Laid {
    converted: Converted,
    tableau: Tableau<'static>,
    board: Arc<Board>,
}

pub struct Preview {
    path: PathBuf,
    reading: Job<Result<Read, String>>,
    read: Option<Read>,
    metres: f64,
    /// With the scale that it is for.
    laying: Option<(f64, Job<Result<Laid, String>>)>,
    laid: Option<Result<Laid, String>>,
    viewport: Viewport,
}

impl Preview {
    pub fn new(path: &Path, folder: &DataFolder) -> Self {
        let source = path.to_owned();
        let folder = pictures::folder_in(&folder.0);
        Self {
            path: path.to_owned(),
            reading: Job::start(move |_| read(&source, &folder)),
            read: None,
            metres: USUAL_METRES_A_SQUARE,
            laying: None,
            laid: None,
            viewport: Viewport::default(),
        }
    }

    /// Lays the map out at the scale that is set, one scale at a time. Returns whether it is behind.
    fn catch_up(&mut self, metres_a_hex: f64) -> bool {
        let Some(read) = &self.read else { return true };
        if self.laying.as_ref().is_none_or(|(metres, job)| *metres != self.metres && job.is_done())
        {
            let vtt = Arc::clone(&read.vtt);
            let picture = read.picture.as_ref().map(|it| it.path.clone());
            let metres = self.metres;
            let job = Job::start(move |_| lay(&vtt, picture.as_deref(), metres, metres_a_hex));
            self.laying = Some((metres, job));
        }
        let Some((metres, job)) = &mut self.laying else { return true };
        self.laid = job.poll().take().or(self.laid.take());
        *metres != self.metres || !job.is_done()
    }
}

fn read(path: &Path, folder: &Path) -> Result<Read, String> {
    let mut vtt = Vtt::read(path).map_err(|cause| format!("{}: {cause}", path.display()))?;
    let there = Platform::list(folder);
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let copy = vtt.picture.take().map(|picture| picture.keep_in(folder, &name));
    let copy = copy.transpose().map_err(|error| error.to_string())?;
    let picture = copy.map(|path| Unpacked { is_spare: !there.contains(&path), path });
    Ok(Read { vtt: Arc::new(vtt), picture })
}

fn lay(vtt: &Vtt, picture: Option<&Path>, metres: f64, metres_a_hex: f64) -> Result<Laid, String> {
    let converted = vtt.convert(metres, metres_a_hex)?;
    let mut draft = Draft::blank();
    draft.take_map(&converted.map, picture);
    let setup = draft.review().setup;
    let tableau = Tableau::of_map(&setup, &setup.board, |_| Sight::InView);
    Ok(Laid { converted, tableau, board: Arc::clone(&setup.board) })
}

impl Editor {
    /// Returns whether it is still open.
    pub(super) fn vtt_dialog(&mut self, ui: &mut Ui, preview: &mut Preview) -> bool {
        let metres_a_hex = f64::from(self.review.setup.rules.metres_per_hex);
        match preview.reading.poll().take() {
            Some(Ok(read)) => {
                let fitting = read.vtt.fitting_scale(preview.metres, metres_a_hex);
                preview.metres = fitting.max(*METRES_A_SQUARE.start());
                preview.read = Some(read);
            }
            Some(Err(fault)) => {
                self.messages.push(Err(fault));
                return false;
            }
            None => {}
        }
        let Some((across, down)) = preview.read.as_ref().map(|read| read.vtt.squares()) else {
            return is_still_awaited(ui, &preview.path);
        };
        let room = (ui.ctx().content_rect().size() - vec2(120.0, 270.0))
            .clamp(vec2(200.0, 80.0), vec2(1_100.0, 760.0));
        ui.set_width(room.x);
        ui.heading(exchange::title_of(&preview.path));
        let mut is_behind = false;
        ui.horizontal_wrapped(|ui| {
            let label = ui.label("Metres a square");
            ui.spacing_mut().slider_width = 220.0;
            let slider =
                Slider::new(&mut preview.metres, METRES_A_SQUARE).logarithmic(true).max_decimals(2);
            ui.add(slider).labelled_by(label.id);
            is_behind = preview.catch_up(metres_a_hex);
            if let Some(Ok(Laid { board, .. })) = &preview.laid {
                ui.label(muted(format!(
                    "{across} × {down} squares become {} × {} hexes.",
                    board.columns(),
                    board.rows()
                )));
            }
        });
        if is_behind {
            ui.ctx().request_repaint_after_secs(0.05);
        }

        let (area, response) = ui.allocate_exact_size(room, Sense::drag());
        match &preview.laid {
            Some(Ok(laid)) => {
                preview.viewport.frame(area, &laid.board);
                steer(ui, &response, response.drag_delta(), &mut preview.viewport, &laid.board);
                laid.tableau.paint(&ui.painter_at(area), preview.viewport);
                laid.converted.warnings.iter().for_each(|it| _ = ui.colored_label(theme::GOLD, it));
            }
            Some(Err(cause)) => {
                _ = ui.colored_label(theme::BAD, format!("It is too large: {cause}."))
            }
            None => {}
        }
        let laid = preview.laid.as_ref().and_then(|laid| laid.as_ref().ok());
        let laid = laid.filter(|laid| laid.converted.metres_a_square == preview.metres);
        let mut cancels = false;
        let is_taken = footer_if(ui, "Use this map", laid.is_some(), |ui| {
            cancels = ui.button("Cancel").clicked();
            ui.label(muted("It replaces the map, and the units stay."));
        });
        if let Some(laid) = laid.filter(|_| is_taken) {
            let mut picture = preview.read.as_mut().and_then(|read| read.picture.as_mut());
            picture.iter_mut().for_each(|picture| picture.is_spare = false);
            self.draft.take_map(&laid.converted.map, picture.map(|it| it.path.as_path()));
            self.name_after(&preview.path);
            self.viewport.is_fitted = true;
        }
        !(is_taken || cancels)
    }

    /// Calls an encounter that has no name of its own after its map.
    pub(super) fn name_after(&mut self, map: &Path) {
        if self.draft.document.name == Draft::blank().document.name {
            self.draft.document.name = exchange::title_of(map);
        }
    }
}
