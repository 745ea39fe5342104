//! What a GM keeps from one encounter to the next: a library of entries, and named parties.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
};

use super::{Editor, saved_words};
use crate::{
    app::ui::{
        folder::DataFolder,
        question::{Question, some_of},
    },
    files,
    platform::{Platform, Storage},
    record::{Loaded, Record},
    scenario::{
        Draft, difference,
        edit::{List, OnClash, Parcel, Renamed, carry_party_over},
    },
};

pub struct Campaign {
    folder: DataFolder,
    pub library: Draft,
}

/// Something that goes between the encounter and the campaign, where it may meet its namesake.
pub enum Transfer {
    KeepEntry(List, String),
    /// In the place of the encounter's own version.
    BringEntry(List, String),
    /// By its index.
    KeepParty(usize),
    /// With the news of how it comes in.
    BringParty(Box<Parcel>, String),
    /// From a spreadsheet. `count` is such as "3 sheets".
    Sheets {
        parcel: Box<Parcel>,
        count: String,
        is_for_campaign: bool,
    },
}

impl Campaign {
    /// With an empty library, until [`Self::load`].
    pub fn new(folder: DataFolder) -> Self {
        Self { folder, library: Draft::empty() }
    }

    pub fn load(&mut self) -> Result<(), String> {
        if Platform::exists(&self.folder.campaign()) {
            self.library = Draft::open(&self.folder.campaign())
                .map_err(|error| format!("The campaign library can't be read. {error}"))?;
        }
        Ok(())
    }

    fn take(&mut self, mut parcel: Parcel, choice: OnClash) -> Result<Vec<Renamed>, String> {
        let mut library = self.library.clone();
        let renamed = parcel.deliver(&mut library, choice);
        if library.document != self.library.document {
            library.save(&self.folder.campaign()).map_err(|error| error.to_string())?;
            self.library = library;
        }
        Ok(renamed)
    }

    /// Returns the news. An entry that another of the campaign needs stays.
    pub fn remove(&mut self, list: List, name: &str) -> Result<String, String> {
        self.load()?;
        let mut library = self.library.clone();
        let index = library.document.index_of(list, name);
        let index = index.ok_or(format!("{name} isn't in the campaign."))?;
        let needs_it = |&(own, user): &(List, &str)| {
            (own, user) != (list, name)
                && library.needs(own, user).contains(&(list, name.to_owned()))
        };
        let all = List::ALL.into_iter().flat_map(|own| {
            library.document.names(own.key()).into_iter().map(move |user| (own, user))
        });
        let users: Vec<_> = all.filter(needs_it).map(|(_, user)| user.to_owned()).collect();
        if !users.is_empty() {
            return Err(format!("{name} stays, since it is needed by {}.", some_of(&users)));
        }
        library.remove_entry(list, index);
        library.save(&self.folder.campaign()).map_err(|error| error.to_string())?;
        self.library = library;
        Ok(format!("{name} has left the campaign. Encounters that use it keep their copies."))
    }

    pub fn parties(&self) -> Vec<PathBuf> {
        files::list(&self.folder.shelf().parties, "ron")
    }

    fn path_of(&self, party: &Draft) -> PathBuf {
        self.folder.shelf().parties.join(files::file_stem(&party.document.name) + ".ron")
    }

    /// The sheets of `party` that the campaign has too. Saving a party brings those up to date.
    fn sheets_of(&self, party: &Draft) -> Parcel {
        Parcel::of_party(party, &[party]).known_to(&self.library)
    }

    /// How `party` differs from the saved one of its name, if there is one.
    fn changes_to(&self, party: &Draft) -> Vec<String> {
        let path = self.path_of(party);
        let saved = match Platform::exists(&path).then(|| Draft::open(&path)) {
            Some(Ok(saved)) if saved.document != party.document => saved,
            Some(Err(error)) => return vec![format!("It can't be read: {}", error.causes())],
            Some(Ok(_)) | None => return Vec::new(),
        };
        let [before, after] = [&saved, party].map(|party| {
            let members = party.units().map(|(_, unit)| match &unit.name {
                Some(name) if *name != unit.sheet => format!("{name} ({})", unit.sheet),
                _ => unit.sheet.clone(),
            });
            members.collect::<Vec<_>>().join(", ")
        });
        let mut lines =
            Vec::from_iter((before != after).then(|| difference("Members", &before, &after)));
        for clash in Parcel::of_party(party, &[party]).clashes(&saved) {
            lines.extend(clash.differences.iter().map(|line| format!("{}, {line}", clash.name)));
        }
        if lines.is_empty() {
            lines.push(
                "The members are the same, and something else in its file differs.".to_owned(),
            );
        }
        lines
    }

    fn keep_party(&self, party: &Draft, choice: OnClash) -> Result<PathBuf, String> {
        let path = if choice == OnClash::KeepBoth && !self.changes_to(party).is_empty() {
            files::unused_path(&self.folder.shelf().parties, &party.document.name, "ron")
        } else {
            self.path_of(party)
        };
        party.as_change_to(&path).save(&path).map(|()| path).map_err(|error| error.to_string())
    }

    /// The party at `path`, fresh or as `battle` left it. Each sheet comes from whichever was saved
    /// last of the party, the campaign and the libraries that `draft` includes.
    fn fetch_party(
        &self,
        path: &Path,
        battle: Option<&Path>,
        draft: &Draft,
    ) -> Result<Transfer, String> {
        let mut roster = Draft::open(path).map_err(|error| error.to_string())?;
        let party = roster
            .document
            .parties
            .first_mut()
            .ok_or(format!("{} holds no party.", path.display()))?;
        let news = match battle.map(Record::load).transpose().map_err(|error| error.to_string())? {
            None => format!("{} came in fresh.", party.name),
            Some(Loaded { record, .. }) if carry_party_over(party, record.battle()) => {
                format!("{} came in as {} left them.", party.name, record.terms.setup().name)
            }
            Some(_) => return Err(format!("Nobody of {} fought in that battle.", party.name)),
        };
        let campaign = self.folder.campaign();
        let mut files = vec![path, &campaign];
        files.extend(draft.included_files());
        files.retain(|file| Platform::is_file(file));
        files.sort_by_key(|file| Reverse(Platform::stamp(file).map(|stamp| stamp.written)));
        let sources: Result<Vec<_>, _> = files.into_iter().map(Draft::open).collect();
        let sources = sources.map_err(|error| error.to_string())?;
        let parcel = Parcel::of_party(&roster, &Vec::from_iter(&sources));
        Ok(Transfer::BringParty(Box::new(parcel), news))
    }
}

/// Sentences that say what has got another name.
fn renaming_words(renamed: &[Renamed]) -> String {
    let sentence = |Renamed { list, from, to }: &Renamed| {
        format!(" The {} \"{from}\" is kept as \"{to}\".", list.noun())
    };
    renamed.iter().map(sentence).collect()
}

impl Editor {
    pub(super) fn bring_party(&mut self, path: &Path, battle: Option<&Path>) {
        match self.campaign.fetch_party(path, battle, &self.draft) {
            Ok(transfer) => self.transfer(transfer, None),
            Err(fault) => self.messages.push(Err(fault)),
        }
    }

    /// Asks first if anything would be replaced, unless `answer` is to that very question.
    pub(super) fn transfer(&mut self, transfer: Transfer, answer: Option<(Question, OnClash)>) {
        let result = match (self.question_about(&transfer), answer) {
            (Err(fault), _) => Err(fault),
            (Ok(question), _) if !question.is_needed() => {
                self.carry_out(transfer, OnClash::Replace)
            }
            (Ok(question), Some((asked, choice))) if asked == question => {
                self.carry_out(transfer, choice)
            }
            (Ok(question), _) => {
                return self.ask_before(transfer, question);
            }
        };
        self.messages.push(result);
    }

    fn party_alone(&self, index: usize) -> Result<Draft, String> {
        self.draft.party_alone(index).ok_or_else(|| "There is no such party.".to_owned())
    }

    fn question_about(&mut self, transfer: &Transfer) -> Result<Question, String> {
        // Another window may have added to it, and one that can't be read must not be written over.
        self.campaign.load()?;
        let library = &self.campaign.library;
        Ok(match transfer {
            Transfer::KeepEntry(list, name) if self.draft.is_built_in(*list, name) => {
                return Err(format!(
                    "\"{name}\" is a built-in name. Give it one of its own first."
                ));
            }
            Transfer::KeepEntry(list, name) => Question::new("The campaign has another version")
                .about_entries(
                    "the campaign",
                    Parcel::of(&self.draft, *list, name).clashes(library),
                ),
            Transfer::BringEntry(list, name) => Question::new("This encounter has another version")
                .about_entries(
                    "this encounter",
                    Parcel::of(library, *list, name).clashes(&self.draft),
                ),
            Transfer::KeepParty(index) => {
                let party = self.party_alone(*index)?;
                let what = format!("The saved party \"{}\"", party.document.name);
                Question::new("Another version is saved already")
                    .about(what, self.campaign.changes_to(&party))
                    .about_entries("the campaign", self.campaign.sheets_of(&party).clashes(library))
            }
            Transfer::Sheets { parcel, is_for_campaign: true, .. } => {
                Question::new("The campaign has another version")
                    .about_entries("the campaign", parcel.clashes(library))
            }
            Transfer::Sheets { parcel, .. } => Question::new("This encounter has another version")
                .about_entries("this encounter", parcel.clashes(&self.draft)),
            Transfer::BringParty(parcel, _) => Question::new("This encounter has another version")
                .about_entries("this encounter", self.draft.clashes_with_party(parcel)),
        })
    }

    /// Returns the news.
    fn carry_out(&mut self, transfer: Transfer, choice: OnClash) -> Result<String, String> {
        match transfer {
            Transfer::KeepEntry(list, name) => {
                let renamed = self.keep(Parcel::of(&self.draft, list, &name), choice)?;
                Ok(format!("{name} is in the campaign library.{renamed}"))
            }
            Transfer::BringEntry(list, name) => {
                let mut parcel = Parcel::of(&self.campaign.library, list, &name);
                let renamed = renaming_words(&parcel.deliver(&mut self.draft, choice));
                Ok(format!("The campaign's {name} is in this encounter.{renamed}"))
            }
            Transfer::KeepParty(index) => {
                let renamed =
                    self.keep(self.campaign.sheets_of(&self.party_alone(index)?), choice)?;
                let path = self.campaign.keep_party(&self.party_alone(index)?, choice)?;
                Ok(saved_words(&path, None) + &renamed)
            }
            Transfer::Sheets { parcel, count, is_for_campaign: true } => {
                let renamed = self.campaign.take(*parcel, choice)?;
                self.refresh();
                Ok(format!("The campaign library has taken {count}.{}", renaming_words(&renamed)))
            }
            Transfer::Sheets { mut parcel, count, .. } => {
                let renamed = parcel.deliver(&mut self.draft, choice);
                Ok(format!("This encounter has taken {count}.{}", renaming_words(&renamed)))
            }
            Transfer::BringParty(parcel, news) => {
                let middle = self.plan.size().1 as i64 / 2;
                let renamed = self.draft.drop_in(*parcel, (1, middle), choice);
                Ok(news + &renaming_words(&renamed.ok_or("There is no room for the party.")?))
            }
        }
    }

    /// Returns words about what has got another name.
    fn keep(&mut self, parcel: Parcel, choice: OnClash) -> Result<String, String> {
        let renamed = self.campaign.take(parcel, choice)?;
        let words = renaming_words(&renamed);
        for Renamed { list, from, to } in self.draft.follow_names(renamed) {
            self.follow_name(list, &from, to);
        }
        self.refresh();
        Ok(words)
    }
}
