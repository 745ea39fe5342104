//! The page that shows what the campaign holds, and how this encounter stands to each entry.

use std::path::PathBuf;

use bevy_egui::egui::{Color32, Label, ScrollArea, Ui, Vec2, vec2};

use super::{Editor, campaign::Transfer, canvas::Tool, dialogs::Dialog, forms::Focus};
use crate::{
    app::study::telling::tell,
    app::ui::{
        art::Art,
        theme,
        widgets::{self, bold, muted},
    },
    scenario::{
        Draft,
        edit::{Home, List, Origin},
        fold,
    },
    words::{count, describe},
};

pub struct CampaignPage {
    entries: Vec<Kept>,
    /// Each saved party's file, with its name and its members.
    parties: Vec<(PathBuf, String, String)>,
    search: String,
    /// The entry whose removal waits for a second click.
    doomed: Option<usize>,
}

struct Kept {
    list: List,
    name: String,
    words: String,
    portrait: Option<Art>,
}

/// What a button on the page asks for. An entry goes by its index.
enum Wish {
    Use(usize),
    TakeOver(usize),
    Doom(Option<usize>),
    Remove(usize),
    BringParty(PathBuf),
}

/// How the encounter stands to the campaign's entry.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Lacks,
    Same,
    Differs,
}

impl Standing {
    fn of(origin: Option<&Origin>) -> Self {
        match origin {
            None | Some(Origin { home: Home::Campaign, .. }) => Self::Lacks,
            Some(origin) if origin.is_campaigns_copy => Self::Same,
            Some(_) => Self::Differs,
        }
    }
}

/// A card with a name, a note beside that, words under them, and buttons at the right.
fn row(
    ui: &mut Ui,
    portrait: Option<Art>,
    (name, words): (&str, &str),
    (note, colour): (&str, Color32),
    buttons: impl FnOnce(&mut Ui),
) {
    let about = |ui: &mut Ui| {
        portrait.into_iter().for_each(|art| _ = widgets::glyph(ui, art, 36.0, Color32::WHITE));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing = vec2(8.0, 1.0);
            ui.spacing_mut().interact_size.y = 16.0;
            ui.horizontal(|ui| {
                widgets::one_line(ui, bold(name, 13.5));
                widgets::one_line(ui, muted(note).size(11.0).color(colour));
            });
            widgets::one_line(ui, muted(words));
        });
    };
    // A spreadsheet can bring a thousand sheets.
    let kind = ("campaign row", portrait.is_some());
    if !widgets::skips(ui, kind) {
        let card = widgets::card(ui, |ui| widgets::split_row(ui, about, buttons));
        widgets::note_height(ui, kind, card.rect.height());
    }
}

impl CampaignPage {
    fn entry(&self, ui: &mut Ui, index: usize, standing: Standing) -> Option<Wish> {
        let Kept { list, name, words, portrait } = &self.entries[index];
        let note = match standing {
            Standing::Lacks => ("", theme::MUTED),
            Standing::Same => ("in this encounter", theme::ACCENT),
            Standing::Differs => ("this encounter has another version", theme::GOLD),
        };
        let mut wish = None;
        row(ui, *portrait, (name, words), note, |ui| {
            let opens = if *list == List::Sheets { "Place" } else { "Open" };
            let buttons = match self.doomed == Some(index) {
                true => {
                    vec![("Keep it", Wish::Doom(None)), ("Remove for good", Wish::Remove(index))]
                }
                false if standing == Standing::Differs => {
                    vec![
                        ("Remove", Wish::Doom(Some(index))),
                        ("Take this one", Wish::TakeOver(index)),
                    ]
                }
                false => vec![("Remove", Wish::Doom(Some(index))), (opens, Wish::Use(index))],
            };
            for (label, asked) in buttons {
                if widgets::named_button(ui, label, &format!("{label}: {name}")).clicked() {
                    wish = Some(asked);
                }
            }
        });
        wish
    }
}

fn party_in_words(path: PathBuf) -> (PathBuf, String, String) {
    let stem = path.file_stem().unwrap_or_default().display().to_string();
    match Draft::open(&path) {
        Ok(party) => {
            let members = party.units().map(|(_, it)| it.name.as_deref().unwrap_or(&it.sheet));
            let members = members.collect::<Vec<_>>().join(", ");
            (path, stem, members)
        }
        Err(error) => (path, stem, format!("It can't be read: {}", error.causes())),
    }
}

impl Editor {
    fn read_campaign(&mut self) -> CampaignPage {
        let before = self.campaign.library.document.clone();
        self.messages.extend(self.campaign.load().err().map(Err));
        if self.campaign.library.document != before {
            self.refresh();
        }
        let library = &self.campaign.library;
        let mut entries = Vec::new();
        for list in List::ALL {
            let names: Vec<_> =
                library.document.names(list.key()).into_iter().map(str::to_owned).collect();
            let told =
                if names.is_empty() { Vec::new() } else { tell(library, library, list, &names) };
            entries.extend(names.into_iter().zip(told).map(|(name, told)| {
                let sheet = library.document.sheets.get(&name).filter(|_| list == List::Sheets);
                let portrait = sheet.map(|sheet| Art::written_portrait(&name, sheet));
                Kept { list, name, words: told.whole, portrait }
            }));
        }
        let parties = self.campaign.parties().into_iter().map(party_in_words).collect();
        CampaignPage { entries, parties, search: String::new(), doomed: None }
    }

    pub(super) fn open_campaign(&mut self) {
        self.dialog = Some(Dialog::Campaign(self.read_campaign()));
    }

    fn campaign_rows(&self, ui: &mut Ui, page: &CampaignPage) -> Option<Wish> {
        let wanted = fold(&page.search);
        let is_found = |name: &str, words: &str| fold(&format!("{name} {words}")).contains(&wanted);
        let mut wish = None;
        let parties = page.parties.iter().filter(|(_, name, members)| is_found(name, members));
        for (order, (path, name, members)) in parties.enumerate() {
            if order == 0 {
                widgets::heading(ui, "Saved parties");
            }
            row(ui, None, (name, members), ("", theme::MUTED), |ui| {
                if widgets::named_button(ui, "Bring in", &format!("Bring in: {name}")).clicked() {
                    wish = Some(Wish::BringParty(path.clone()));
                }
            });
        }
        let mut heading = None;
        for (index, kept) in page.entries.iter().enumerate() {
            if is_found(&kept.name, &kept.words) {
                if heading.replace(kept.list) != Some(kept.list) {
                    widgets::heading(ui, &describe::sentence(kept.list.key()));
                }
                let standing = Standing::of(self.names.origin(kept.list, &kept.name));
                wish = page.entry(ui, index, standing).or(wish);
            }
        }
        wish
    }

    /// Returns whether it is still open.
    pub(super) fn campaign_page(&mut self, ui: &mut Ui, page: &mut CampaignPage) -> bool {
        let room = (ui.ctx().content_rect().size() - vec2(70.0, 190.0)).max(Vec2::splat(100.0));
        ui.set_width(room.x.min(820.0));
        let is_empty = page.entries.is_empty() && page.parties.is_empty();
        let title = |ui: &mut Ui| _ = ui.heading("The campaign");
        widgets::split_row(ui, title, |ui| {
            let search = |ui: &mut Ui| widgets::field(ui, &mut page.search, "Search the campaign");
            if !is_empty {
                ui.allocate_ui(vec2(240.0, 24.0), search);
            }
        });
        let words = match is_empty {
            true => {
                "It is empty. Save to campaign, on any entry of your own, keeps that for every \
                     encounter. Save the party, on a party's form, keeps the party."
                    .to_owned()
            }
            false => format!(
                "{} and {}, on offer in every encounter.",
                count(page.entries.len() as u64, "entry", "entries"),
                count(page.parties.len() as u64, "saved party", "saved parties"),
            ),
        };
        ui.add(Label::new(muted(words)).wrap())
            .on_hover_text(self.folder.campaign().display().to_string());
        let height = room.y.min(680.0);
        let rows =
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                widgets::compact(ui);
                self.campaign_rows(ui, page)
            });
        let is_open = !widgets::footer(ui, "Done", |_| {});
        let named = |index: usize| (page.entries[index].list, page.entries[index].name.clone());
        match rows.inner {
            None => return is_open,
            Some(Wish::Doom(index)) => {
                page.doomed = index;
                return true;
            }
            Some(Wish::Remove(index)) => {
                let (list, name) = named(index);
                self.messages.push(self.campaign.remove(list, &name));
                self.refresh();
                *page = CampaignPage { search: page.search.clone(), ..self.read_campaign() };
                return true;
            }
            Some(Wish::Use(index)) => {
                let (list, name) = named(index);
                if list == List::Sheets {
                    self.canvas.tool = Tool::Place(name.clone());
                }
                self.focus_on(Focus::Entry(list, name));
            }
            Some(Wish::TakeOver(index)) => {
                let (list, name) = named(index);
                self.transfer(Transfer::BringEntry(list, name), None);
            }
            Some(Wish::BringParty(path)) => self.bring_party(&path, None),
        }
        false
    }
}
