//! The Rules panel: every switch and the Flux Table, and presets of them.

use std::{collections::BTreeMap, path::PathBuf, sync::LazyLock};

use bevy_egui::egui::{self, Grid, RichText, Ui, WidgetInfo, WidgetType, vec2};

use crate::{
    app::ui::{
        question::{Question, Reply},
        theme,
        widgets::{self, bold, modal, muted, scrolling},
    },
    content::{Flux, Rules},
    dice::System,
    files,
    scenario::{Preset, SWITCHES, Switch, Values, default_rules, edit::OnClash, switches},
    words::names,
};

type Settings = BTreeMap<String, String>;

/// The defaults under these dice. That of `dice` itself is always Fluxterra.
fn defaults(dice: System) -> &'static Settings {
    static ALL: LazyLock<[Settings; 3]> = LazyLock::new(|| {
        System::ALL.map(|dice| {
            switches::values(&Rules { dice: System::default(), ..default_rules(dice) }).collect()
        })
    });
    &ALL[System::ALL.iter().position(|&system| system == dice).unwrap_or_default()]
}

/// The switches and cells that are off their default, with their values.
pub fn unusual(rules: &Rules) -> impl Iterator<Item = (String, String)> {
    switches::values(rules).filter(|(key, value)| defaults(rules.dice).get(key) != Some(value))
}

pub struct RulesPanel {
    folder: PathBuf,
    name: String,
    /// The latest outcome of saving, loading or changing.
    message: Option<Result<String, String>>,
    /// The preset that waits to be saved, with what is asked about its namesake.
    asked: Option<(Preset, Question)>,
}

impl RulesPanel {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, name: String::new(), message: None, asked: None }
    }

    /// Says how it went with the changes that were wanted.
    pub fn settle(&mut self, result: Result<(), String>) {
        match result {
            Ok(()) => _ = self.message.take_if(|message| message.is_err()),
            Err(cause) => {
                self.message = Some(Err(format!("Not changed. {}", names::in_form(&cause))))
            }
        }
    }

    /// Shows `rules`, which `changes` have made. Returns the changes that are wanted instead.
    pub fn show(&mut self, ui: &mut Ui, rules: &Rules, changes: &Preset) -> Option<Preset> {
        let mut wanted = changes.clone();
        ui.set_width((ui.ctx().content_rect().width() - 70.0).clamp(100.0, 1060.0));
        widgets::split_row(
            ui,
            |ui| _ = ui.heading("Rules"),
            |ui| self.presets(ui, rules, &mut wanted),
        );
        self.ask(ui.ctx());
        match &self.message {
            Some(Ok(news)) => ui.label(muted(news).color(theme::GOOD)),
            Some(Err(fault)) => ui.label(muted(fault).color(theme::BAD)),
            None => ui.label(muted(
                "A switch that is off its default is gold and starred. Save those as a preset, or \
                 measure them with Simulate, under Compare.",
            )),
        };
        let mut form =
            Form { rules, now: switches::values(rules).collect(), changes: &mut wanted.values };
        scrolling(ui, |ui| {
            widgets::columns(ui, |[left, right]| {
                for (index, group) in
                    SWITCHES.chunk_by(|one, next| one.group == next.group).enumerate()
                {
                    let ui = if index < 3 { &mut *left } else { &mut *right };
                    widgets::heading(ui, group[0].group);
                    group
                        .iter()
                        .for_each(|switch| _ = widgets::card(ui, |ui| form.switch(ui, switch)));
                }
                widgets::heading(
                    right,
                    "Flux Table, published: an attack's row against a target's column",
                );
                widgets::card(right, |ui| form.flux_table(ui));
            });
        });
        (wanted != *changes).then_some(wanted)
    }

    fn save(&mut self, preset: Preset) {
        let news =
            |path: PathBuf| format!("Saved. On the command line: --rules \"{}\"", path.display());
        self.message =
            Some(preset.save_in(&self.folder).map(news).map_err(|error| error.to_string()));
        self.name = preset.name;
    }

    fn ask(&mut self, ctx: &egui::Context) {
        let Some((preset, question)) = self.asked.take() else { return };
        let shown = modal("namesake").show(ctx, |ui| question.show(ui));
        let is_dismissed = shown.should_close();
        match shown.inner {
            Reply::Open if !is_dismissed => self.asked = Some((preset, question)),
            Reply::Open | Reply::Cancelled => {}
            Reply::Chosen(OnClash::KeepBoth) => self.save(preset.beside_those_in(&self.folder)),
            Reply::Chosen(OnClash::Replace | OnClash::ReplaceForAll) => self.save(preset),
        }
    }

    fn presets(&mut self, ui: &mut Ui, rules: &Rules, wanted: &mut Preset) {
        if ui.add_enabled(!wanted.values.is_empty(), egui::Button::new("Undo my changes")).clicked()
        {
            *wanted = Preset::default();
            self.message = None;
        }
        ui.menu_button("Load preset", |ui| {
            let saved = files::list(&self.folder, "ron");
            if saved.is_empty() {
                ui.label(muted("None is saved yet."));
            }
            for path in saved {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                if ui.button(stem.as_ref()).clicked() {
                    self.message = Some(
                        Preset::load(&path).map_err(|error| error.to_string()).map(|preset| {
                            self.name = preset.name.clone();
                            *wanted = preset;
                            format!("Loaded {stem}.")
                        }),
                    );
                }
            }
        });
        if ui.add_enabled(!self.name.trim().is_empty(), egui::Button::new("Save preset")).clicked()
        {
            let values = wanted.values.clone().into_iter().chain(unusual(rules)).collect();
            let preset = Preset { name: self.name.trim().to_owned(), values };
            let question = Question::new("Another version is saved already").about(
                format!("The preset \"{}\"", preset.name),
                preset.differences_in(&self.folder),
            );
            if question.is_needed() {
                self.asked = Some((preset, question));
            } else {
                self.save(preset);
            }
        }
        let field = egui::TextEdit::singleline(&mut self.name).hint_text("Name of a preset");
        ui.add(field.char_limit(50).desired_width(150.0).margin(vec2(8.0, 6.0)));
    }
}

struct Form<'a> {
    rules: &'a Rules,
    now: Settings,
    changes: &'a mut Settings,
}

impl Form<'_> {
    fn switch(&mut self, ui: &mut Ui, switch: &Switch) {
        let Switch { key, name, .. } = *switch;
        let default = &defaults(self.rules.dice)[switch.key];
        let now = self.now[key].clone();
        widgets::compact(ui);
        ui.spacing_mut().item_spacing.y = 2.0;
        let title = match now == *default {
            true => bold(name, 13.0),
            false => bold(format!("★ {name}"), 13.0).color(theme::GOLD),
        };
        widgets::split_row(
            ui,
            |ui| _ = widgets::one_line(ui, title),
            |ui| match &switch.values {
                Values::Keywords(words) => {
                    for &word in words.iter().rev() {
                        let value = names::keyword(word);
                        let choice = ui.selectable_label(now == word, &value);
                        choice.widget_info(|| {
                            WidgetInfo::selected(
                                WidgetType::Button,
                                true,
                                now == word,
                                format!("{name}: {value}"),
                            )
                        });
                        if choice.clicked() {
                            self.changes.insert(key.to_owned(), word.to_owned());
                        }
                    }
                }
                Values::Numbers(range) => {
                    let mut number = now.parse().unwrap_or(0);
                    if widgets::stepper(ui, name, &mut number, range.clone()) {
                        self.changes.insert(key.to_owned(), number.to_string());
                    }
                }
                Values::Share => self.fraction(ui, key),
            },
        );
        let source = if (switch.is_published)(self.rules) { "published" } else { "house ruling" };
        let default = names::keyword(default);
        ui.label(muted(format!("{} Default: {default} ({source}).", switch.about)).size(11.5));
    }

    /// A field that is read when it is left, so that half a fraction is no mistake.
    fn fraction(&mut self, ui: &mut Ui, key: &str) {
        let id = egui::Id::new(("fraction", key));
        let now = &self.now[key];
        let is_unusual = defaults(self.rules.dice)[key] != *now;
        let mut text =
            ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| now.clone());
        let field =
            egui::TextEdit::singleline(&mut text).id(id).horizontal_align(egui::Align::Center);
        let field = field.text_color(if is_unusual { theme::GOLD } else { theme::TEXT });
        let field = ui.add_sized([52.0, 22.0], field).on_hover_text(format!(
            "Such as 2, 1/2 or 0.75. Default: {}",
            defaults(self.rules.dice)[key]
        ));
        if is_unusual {
            ui.painter().rect_stroke(
                field.rect,
                6.0,
                (1.5, theme::GOLD),
                egui::StrokeKind::Outside,
            );
        }
        // Enter ends the typing, and must not also close the dialog.
        widgets::is_entered(ui, &field);
        if field.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, text));
        } else if text != *now {
            self.changes.insert(key.to_owned(), text);
        }
    }

    fn flux_table(&mut self, ui: &mut Ui) {
        Grid::new("factors").spacing([5.0, 4.0]).show(ui, |ui| {
            ui.label("");
            for target in Flux::ALL {
                ui.label(RichText::new(target.name()).size(12.0).color(theme::flux(target)));
            }
            ui.end_row();
            for attack in Flux::ALL {
                ui.label(RichText::new(attack.name()).size(12.0).color(theme::flux(attack)));
                Flux::ALL
                    .into_iter()
                    .for_each(|target| self.fraction(ui, &switches::cell_key(attack, target)));
                ui.end_row();
            }
        });
    }
}
