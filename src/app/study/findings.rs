//! Showing what a study has found, and saving it.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{
    self, Align2, Color32, Grid, Rect, RichText, Sense, Shape, Ui, Vec2, WidgetInfo, WidgetType,
    vec2,
};

use crate::{
    app::ui::{
        job::Job,
        theme,
        widgets::{self, bold, muted},
    },
    files::Destination,
    sim::{
        CAVEATS, Cell, Context, Format, Page, Progress, SETTINGS, Table,
        chart::{Align, Chart, Ink, Sketch, Stroke},
    },
    words::names,
};

/// A bar with a button to stop, which keeps what has been played.
pub fn progress(ui: &mut Ui, progress: &Progress) {
    let (done, planned) = progress.counts();
    if ui.button("Stop").clicked() {
        progress.cancel();
    }
    let bar = widgets::meter(ui, done as f64 / planned.max(1) as f64, 140.0, theme::ACCENT);
    ui.painter().rect_stroke(bar.rect, 3.0, (1.0, theme::LINE), egui::StrokeKind::Outside);
    ui.ctx().request_repaint_after_secs(0.1);
}

/// The result, with a bar while it is still to come.
pub fn awaited<'a, T: Send + 'static>(ui: &mut Ui, job: &'a mut Option<Job<T>>) -> Option<&'a T> {
    let job = job.as_mut()?.poll();
    if !job.is_done() {
        ui.horizontal(|ui| progress(ui, &job.progress));
    }
    job.latest()
}

pub fn caveats(ui: &mut Ui, context: &Context) {
    if !context.caveats.is_empty() {
        widgets::heading(ui, CAVEATS);
    }
    for caveat in &context.caveats {
        ui.label(muted(names::in_report(caveat)).color(theme::GOLD));
    }
}

pub fn settings(ui: &mut Ui, context: &Context) {
    widgets::heading(ui, SETTINGS);
    let facts =
        context.settings.facts().map(|(label, cell)| names::in_report(&format!("{label}: {cell}")));
    ui.label(muted(facts.join(" · ")));
}

pub fn chart(ui: &mut Ui, chart: &Chart) {
    widgets::heading(ui, &chart.title);
    let Sketch { height, strokes } = chart.sketch();
    let scale = (ui.available_width() / Sketch::WIDTH).clamp(0.5, 1.2);
    let (room, response) =
        ui.allocate_exact_size(scale * vec2(Sketch::WIDTH, height), Sense::hover());
    response.widget_info(|| {
        WidgetInfo::labeled(WidgetType::Image, true, format!("Chart: {}", chart.title))
    });
    let place = |point: [f32; 2]| room.min + scale * Vec2::from(point);
    let colour = |ink| match ink {
        Ink::Text => theme::TEXT,
        Ink::Faint => theme::LINE,
        Ink::Colour([red, green, blue]) => Color32::from_rgb(red, green, blue),
    };
    let painter = ui.painter();
    for stroke in strokes {
        match stroke {
            Stroke::Block { from, to, ink } => {
                painter.rect_filled(Rect::from_min_max(place(from), place(to)), 0.0, colour(ink));
            }
            Stroke::Line { points, width, is_dashed, ink } => {
                let points: Vec<_> = points.into_iter().map(place).collect();
                match is_dashed {
                    true => {
                        painter.extend(Shape::dashed_line(&points, (width, colour(ink)), 5.0, 4.0))
                    }
                    false => _ = painter.line(points, (width, colour(ink))),
                }
            }
            Stroke::Text { at, align, text, ink } => {
                let anchor = match align {
                    Align::Left => Align2::LEFT_CENTER,
                    Align::Centre => Align2::CENTER_CENTER,
                    Align::Right => Align2::RIGHT_CENTER,
                };
                let font = theme::font((scale * Sketch::TEXT_SIZE).floor());
                painter.text(place(at), anchor, text, font, colour(ink));
            }
        }
    }
}

pub fn table(ui: &mut Ui, table: &Table) {
    const MOST_ROWS: usize = 200;
    widgets::heading(ui, &table.title);
    egui::ScrollArea::horizontal().id_salt(&table.title).show(ui, |ui| {
        Grid::new(&table.title).striped(true).spacing([16.0, 4.0]).show(ui, |ui| {
            table
                .columns
                .iter()
                .for_each(|column| _ = ui.label(bold(column, 12.0).color(theme::MUTED)));
            ui.end_row();
            for row in table.rows.iter().take(MOST_ROWS) {
                for cell in row {
                    let is_nothing = matches!(cell, Cell::Amount(0.0) | Cell::Share(0.0));
                    ui.label(
                        RichText::new(names::in_report(&cell.to_string())).color(if is_nothing {
                            theme::MUTED
                        } else {
                            theme::TEXT
                        }),
                    );
                }
                ui.end_row();
            }
        });
    });
    if table.rows.len() > MOST_ROWS {
        ui.label(muted("The CSV and the HTML page have the rest."));
    }
    ui.add_space(8.0);
}

/// The buttons that save a page, and what came of the last.
pub struct Saver {
    folder: PathBuf,
    news: Option<Result<String, String>>,
}

impl Saver {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), news: None }
    }

    /// The file is called after `name` and `kind`.
    pub fn buttons(&mut self, ui: &mut Ui, name: &str, kind: &str, page: impl Fn() -> Page) {
        for format in [Format::Csv, Format::Html] {
            if ui.button(format!("Save {kind} as {}", format.extension().to_uppercase())).clicked()
            {
                let file = Destination::unused(
                    &self.folder,
                    &format!("{name} {kind}"),
                    format.extension(),
                );
                let written = file.write(&format.write(&page())).map_err(|error| error.to_string());
                self.news = Some(written.map(|()| format!("Saved as {}", file.path().display())));
            }
        }
    }

    pub fn news(&self, ui: &mut Ui) {
        match &self.news {
            Some(Ok(news)) => _ = ui.label(muted(news).color(theme::GOOD)),
            Some(Err(fault)) => _ = ui.label(muted(fault).color(theme::BAD)),
            None => {}
        }
    }
}

/// A study that has been asked for, and then its page or its fault.
pub struct Findings {
    job: Option<Job<Result<Page, String>>>,
    saver: Saver,
}

impl Findings {
    /// `folder` is where pages are saved.
    pub fn new(folder: &Path) -> Self {
        Self { job: None, saver: Saver::new(folder) }
    }

    pub fn start(
        &mut self,
        study: impl FnOnce(std::sync::Arc<Progress>) -> Result<Page, String> + Send + 'static,
    ) {
        self.clear();
        self.job = Some(Job::start(study));
    }

    /// For when the question has changed.
    pub fn clear(&mut self) {
        self.job = None;
        self.saver.news = None;
    }

    /// A saved page is called after `name`.
    pub fn show(&mut self, ui: &mut Ui, name: &str) {
        match awaited(ui, &mut self.job) {
            None => {}
            Some(Err(fault)) => _ = ui.label(muted(names::in_form(fault)).color(theme::BAD)),
            Some(Ok(page)) => {
                for sentence in &page.sentences {
                    ui.label(bold(names::in_report(sentence), 15.0).color(theme::GOLD));
                }
                ui.horizontal(|ui| self.saver.buttons(ui, name, "study", || page.clone()));
                self.saver.news(ui);
                page.charts.iter().take(2).for_each(|one| chart(ui, one));
                page.tables.iter().for_each(|one| table(ui, &one.without_bars()));
                caveats(ui, &page.context);
                settings(ui, &page.context);
            }
        }
    }
}
