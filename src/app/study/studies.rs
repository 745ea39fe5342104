//! The Studies page: the questions that are about a whole library, or about many scenarios.

use std::path::PathBuf;

use bevy_egui::egui::{ScrollArea, Ui};
use strum::VariantArray;

use super::{
    findings::Findings,
    inquiry::{Inquiry, Kind, Scope},
    simulator::usual_batch,
};
use crate::{
    app::ui::{
        folder::DataFolder,
        path_prompt::{existing, typed_path},
        widgets::{self, bold, muted},
    },
    platform::{Background, Platform},
    scenario::Draft,
    sim::{self, Batch, Contest, Subject},
    words::sentence,
};

/// Whether a study is of what is built in or of the person's own, and where that is.
#[derive(Clone, PartialEq, Eq)]
struct Source {
    is_own: bool,
    path: String,
}

impl Source {
    fn own(path: PathBuf) -> Self {
        Self { is_own: false, path: path.display().to_string() }
    }

    fn show(&mut self, ui: &mut Ui, [built_in, own, hint]: [&str; 3]) {
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.is_own, false, built_in);
            ui.radio_value(&mut self.is_own, true, own);
            if self.is_own {
                widgets::field(ui, &mut self.path, hint);
            }
        });
    }

    fn path(&self) -> Option<PathBuf> {
        self.is_own.then(|| typed_path(&self.path))
    }
}

pub struct Studies {
    /// `None` for the ranking.
    tab: Option<usize>,
    subject: Subject,
    library: Source,
    is_quick: bool,
    ranking: Findings,
    scenarios: Source,
    battles: u64,
    inquiries: [(&'static str, Inquiry); 3],
}

impl Studies {
    pub fn new(folder: &DataFolder) -> Self {
        let kinds =
            [("Every scenario", Kind::Survey), ("Compare", Kind::Compare), ("Sweep", Kind::Sweep)];
        Self {
            tab: None,
            subject: Subject::default(),
            library: Source::own(folder.campaign()),
            is_quick: true,
            ranking: Findings::new(&folder.exports()),
            scenarios: Source::own(folder.scenarios()),
            battles: 200,
            inquiries: kinds.map(|(label, kind)| (label, Inquiry::new(kind, &folder.exports()))),
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.label(bold("Studies", 26.0));
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.tab, None, "Who is too strong?");
            for (index, (label, _)) in self.inquiries.iter().enumerate() {
                ui.selectable_value(&mut self.tab, Some(index), *label);
            }
        });
        ui.separator();
        ScrollArea::vertical().id_salt(self.tab).auto_shrink(false).show(ui, |ui| match self.tab {
            None => self.rank(ui),
            Some(index) => self.inquire(ui, index),
        });
    }

    fn rank(&mut self, ui: &mut Ui) {
        ui.label(muted(
            "Each entry fights beside every kind of partner, in every place, on many maps.",
        ));
        let before = (self.subject, self.library.clone(), self.is_quick);
        self.library
            .show(ui, ["The built-in library", "A library of my own", "Path of the library"]);
        let row = ui.horizontal(|ui| {
            for &subject in Subject::VARIANTS {
                ui.selectable_value(&mut self.subject, subject, sentence(subject.name()));
            }
            ui.checkbox(&mut self.is_quick, "Quick")
                .on_hover_text("A quarter of the battles, and twice the interval");
            ui.add(widgets::primary("Rank them")).clicked()
        });
        if before != (self.subject, self.library.clone(), self.is_quick) {
            self.ranking.clear();
        }
        if row.inner {
            let subject = self.subject;
            let path = self.library.path().map(|path| existing(path, &["ron"]));
            let battles = subject.usual_battles() / if self.is_quick { 4 } else { 1 };
            let batch = usual_batch(Platform::battles_for_estimate(battles));
            self.ranking.start(move |progress| {
                let contest = match path {
                    Some(path) => {
                        let name = path.file_name().unwrap_or_default().to_string_lossy();
                        let library = Draft::open(&path).map_err(|error| error.causes())?;
                        Contest::new(subject, &library, &name, &[])
                    }
                    None => Contest::new(subject, &Draft::empty(), sim::BUILT_IN_LIBRARY, &[]),
                };
                Ok(sim::rank(
                    &contest.map_err(|cause| sentence(&cause) + ".")?,
                    &Batch { progress, ..batch },
                )
                .page())
            });
        }
        self.ranking.show(ui, self.subject.name());
    }

    fn inquire(&mut self, ui: &mut Ui, index: usize) {
        let before = (self.scenarios.clone(), self.battles);
        self.scenarios
            .show(ui, ["The built-in scenarios", "A folder of my own", "Path of the folder"]);
        ui.horizontal(|ui| {
            ui.label("Battles for each");
            for battles in [50, 200, 1_000, 4_000] {
                ui.selectable_value(&mut self.battles, battles, battles.to_string());
            }
        });
        if before != (self.scenarios.clone(), self.battles) {
            self.inquiries.iter_mut().for_each(|(_, inquiry)| inquiry.clear());
        }
        let scope = self.scenarios.path().map_or(Scope::BuiltIn, Scope::Folder);
        self.inquiries[index].1.show(ui, &scope, &usual_batch(self.battles));
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{Ui, vec2};
    use egui_kittest::Harness;

    use super::Studies;
    use crate::app::ui::{folder::DataFolder, testing::Clicks, theme};

    const DUEL: &str = r#"(name: "NAME", map: [". . ."], parties: [
        (name: "Us", units: [(sheet: "Ember Knight", at: (0, 0))]), (name: "Them", units: [(sheet: "FOE", at: (2, 0))])])"#;

    fn page(folder: &DataFolder) -> Harness<'static, Studies> {
        let show = |ui: &mut Ui, studies: &mut Studies| {
            if theme::ensure(ui.ctx()) {
                studies.show(ui);
            }
        };
        Harness::builder().with_size(vec2(940.0, 680.0)).build_ui_state(show, Studies::new(folder))
    }

    #[test]
    fn a_designer_surveys_compares_and_sweeps_a_folder_of_their_own() {
        let temporary = tempfile::tempdir().unwrap();
        let folder = DataFolder(temporary.path().to_owned());
        std::fs::create_dir(folder.scenarios()).unwrap();
        for (name, foe) in [("Bog", "Mire Brute"), ("Den", "Storm Wolf")] {
            let text = DUEL.replace("NAME", name).replace("FOE", foe);
            std::fs::write(folder.scenarios().join(format!("{name}.ron")), text).unwrap();
        }
        let mut page = page(&folder);
        page.press("Every scenario").press("A folder of my own").press("50").press("Run");
        page.expect("The easiest is").expect("Chart: Where the Flux goes");

        page.state_mut().inquiries[1].1.first = "HP of Mire Brute *= 0.25".to_owned();
        page.press("Compare").press("Run").expect("a real gain").expect("doesn't affect it: Den.");

        page.press("Sweep")
            .press("Pick a second")
            .press("Focus of every hero += -2..2")
            .press("Run");
        page.expect("Focus of every hero plus, from -2 to 2").press("Save study as HTML");
        let html = std::fs::read_to_string(folder.exports().join("scenarios-study.html")).unwrap();
        assert!(html.contains("Across: Focus of every hero plus"));
    }

    #[test]
    fn a_campaigns_heroes_are_ranked_and_a_missing_library_is_named() {
        let temporary = tempfile::tempdir().unwrap();
        let folder = DataFolder(temporary.path().to_owned());
        let mut page = page(&folder);
        page.press("A library of my own").press("Rank them").expect("no such file");
        let giant =
            r#"(sheets: {"Giant": (turn: Focus(20), hp: 300, speed: 6, actions: ["Sling"])})"#;
        std::fs::write(folder.campaign(), giant).unwrap();
        page.press("Rank them").expect("Too strong: Giant").expect("Chart: Strength");
    }
}
