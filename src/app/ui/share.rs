//! The dialog that gives an encounter as a link or as a file. Any screen can open it.

use bevy_egui::egui::{Button, Context, Id, RichText, Ui};

use super::{
    folder::DataFolder,
    notices::Notices,
    theme,
    widgets::{self, footer, modal, muted},
};
use crate::{
    files::Destination,
    platform::{Platform, Shell},
    scenario::{Encounter, link::Reader},
};

/// Chats such as Discord take no longer message.
const LONGEST_MESSAGE: usize = 2_000;

#[derive(Clone)]
struct Dialog {
    encounter: Encounter,
    reader: Reader,
    /// `None` until it has been made for the present choices.
    link: Option<Result<String, String>>,
}

fn id() -> Id {
    Id::new("what is being shared")
}

/// With no `encounter`, it is disabled.
pub fn button(ui: &mut Ui, encounter: Option<&Encounter>) {
    let button = ui
        .add_enabled(encounter.is_some(), Button::new("Share"))
        .on_hover_text("Send it to somebody, as a link or a file")
        .on_disabled_hover_text("Mend the problems first");
    if let Some(encounter) = encounter.filter(|_| button.clicked()).cloned() {
        let dialog = Dialog { encounter, reader: Reader::Players, link: None };
        ui.data_mut(|data| data.insert_temp(id(), dialog));
    }
}

/// Returns the address of the web page, if that has been changed.
pub fn show(
    ctx: &Context,
    address: &str,
    folder: &DataFolder,
    notices: &mut Notices,
) -> Option<String> {
    let mut dialog: Dialog = ctx.data(|data| data.get_temp(id()))?;
    let mut typed = address.to_owned();
    let shown = modal("share").show(ctx, |ui| {
        dialog.choices(ui, &mut typed);
        dialog.offer(ui, &Platform::own_address().unwrap_or(typed.clone()), folder, notices)
    });
    let closes = shown.inner || shown.should_close();
    ctx.data_mut(|data| match closes {
        true => data.remove::<Dialog>(id()),
        false => _ = data.insert_temp(id(), dialog),
    });
    (typed != address).then_some(typed)
}

impl Dialog {
    fn choices(&mut self, ui: &mut Ui, address: &mut String) {
        ui.set_width(520.0);
        ui.heading(format!("Share {}", self.encounter.setup.name));
        let row = ui.horizontal(|ui| {
            ui.radio_value(&mut self.reader, Reader::Players, "With players")
                | ui.radio_value(&mut self.reader, Reader::Gm, "With another GM")
        });
        ui.label(muted(match self.reader {
            Reader::Players => "They get none of your notes, and the AI plays the GM's parties.",
            Reader::Gm => "They get your notes too.",
        }));
        let mut is_changed = row.inner.changed();
        if Platform::own_address().is_none() {
            widgets::heading(ui, "Where you serve Fluxhex for the browser");
            is_changed |= widgets::field(ui, address, "Address of the page").changed();
            ui.label(muted("Whatever the address, Fluxhex on a desktop opens the link too."));
        }
        self.link.take_if(|_| is_changed);
    }

    /// Returns whether the dialog is to close.
    fn offer(
        &mut self,
        ui: &mut Ui,
        address: &str,
        folder: &DataFolder,
        notices: &mut Notices,
    ) -> bool {
        let Self { encounter, reader, link } = self;
        let link = link.get_or_insert_with(|| encounter.link(address, *reader));
        widgets::card(ui, |ui| match link {
            Ok(link) => {
                widgets::one_line(ui, RichText::new(&*link).monospace());
                let length = link.len();
                let chats = if length > LONGEST_MESSAGE {
                    " That is more than some chats take."
                } else {
                    ""
                };
                ui.label(muted(format!(
                    "The whole encounter is in its {length} characters.{chats}"
                )));
                if encounter.setup.picture.is_some() {
                    ui.label(muted("The map's picture goes only with a file.").color(theme::GOLD));
                }
            }
            Err(cause) => {
                _ = ui.label(muted(format!("{cause} Send it as a file.")).color(theme::GOLD))
            }
        });
        const SAVE: &str = "Save as a file";
        let mut saves = false;
        let mut closes = false;
        let is_pressed = footer(ui, if link.is_ok() { "Copy the link" } else { SAVE }, |ui| {
            saves = link.is_ok() && ui.button(SAVE).clicked();
            closes = ui.button("Close").clicked();
        });
        match link {
            Ok(link) if is_pressed => {
                ui.ctx().copy_text(link.clone());
                notices.tell("The link is copied.".to_owned());
            }
            _ if is_pressed || saves => {
                let file = Destination::unused(&folder.exports(), &encounter.setup.name, "ron");
                notices.saved(file.path(), encounter.share_as_file(&file, *reader));
            }
            _ => return closes,
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use egui_kittest::Harness;

    use super::*;
    use crate::{app::ui::testing::Clicks, files::picture::tests::png_header, scenario};

    #[test]
    fn a_file_for_players_has_the_picture_and_no_notes() {
        let temporary = tempfile::tempdir().unwrap();
        let folder = DataFolder(temporary.path().to_owned());
        let fields = r#"notes: "SECRET", picture: (file: "gorge.png"), map:"#;
        let file = folder.0.join("bridge.ron");
        std::fs::write(&file, scenario::BUILT_IN[0].text.replacen("map:", fields, 1)).unwrap();
        std::fs::write(folder.0.join("gorge.png"), png_header(4, 3)).unwrap();
        let encounter = scenario::load(&file, &[]).unwrap();
        let exports = folder.exports();
        let screen = move |ui: &mut Ui, (): &mut ()| {
            if theme::ensure(ui.ctx()) {
                button(ui, Some(&encounter));
                show(ui.ctx(), "https://example.org/", &folder, &mut Notices::default());
            }
        };
        let mut screen = Harness::builder().build_ui_state(screen, ());
        screen.press("Share").expect("https://example.org/#encounter=").expect("only with a file");
        screen.press("Save as a file");
        let sent = scenario::load(&exports.join("toll-bridge.ron"), &[]).unwrap();
        assert!(sent.setup.notes.is_empty() && sent.warnings().is_empty());
        assert!(sent.setup.picture.as_ref().unwrap().path.ends_with("exports/toll-bridge.png"));
    }
}
