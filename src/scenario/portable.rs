//! A scenario for somebody who has none of its libraries.

use std::{collections::HashSet, path::Path};

use super::{
    Draft, Encounter, builtin,
    draft::drop_published,
    encounter::Source,
    format::{Document, Rules},
    layers::LISTS,
    link::Reader,
    saving,
};
use crate::{
    content::Control,
    files::{self, Destination, WriteError, picture::PictureFile},
    platform::{Platform, Storage},
};

impl Encounter {
    /// With what it uses of its includes in place of those.
    pub(super) fn self_contained(&self) -> Document {
        let mut document = self.without_includes();
        let library = builtin::library(document.library);
        drop_published(&mut document.rules, &Rules::default(), library);
        let own = self.draft().document;
        let names = |list| own.names(list).into_iter().map(move |name| (list, name));
        let own: HashSet<_> = LISTS.into_iter().flat_map(names).collect();
        document.drop_copies_of(library.clone(), |list, name| own.contains(&(list, name)));
        document
    }

    /// A file that needs no other but its picture, and holds no comment.
    pub(super) fn shared(&self, reader: Reader) -> Document {
        let mut document = self.self_contained();
        if reader == Reader::Players {
            document.notes.clear();
            let of_the_gm = document.parties.iter_mut().filter(|it| it.control == Control::Gm);
            of_the_gm.for_each(|party| party.control = Control::Ai);
            let Source { origins, document: whole, .. } = &*self.source;
            let spare: HashSet<_> = origins
                .spare
                .iter()
                .filter_map(|it| Some((it.entry()?.0, whole.entry_name(it)?)))
                .collect();
            document.retain(|list, _, name| !spare.contains(&(list, name)));
        }
        document
    }

    /// Writes what a link would hold, and the map's picture beside it.
    pub fn share_as_file(&self, file: &Destination, reader: Reader) -> Result<(), WriteError> {
        let mut document = self.shared(reader);
        let picture = self.setup.picture.as_ref().and_then(|it| PictureFile::read(&it.path).ok());
        match picture {
            Some(picture) => {
                let name = file.path().file_stem().unwrap_or_default().to_string_lossy();
                let copy = picture.keep_in(saving::paths::folder_of(file.path()), &name)?;
                files::hand_over(&copy);
                document.set_picture_path(file_name(&copy));
            }
            None => document.picture = None,
        }
        file.write(saving::write(&document).as_bytes())
    }
}

fn file_name(path: &Path) -> &Path {
    path.file_name().unwrap_or_default().as_ref()
}

impl Draft {
    /// Gives a person the file that has been saved as `name`, and its picture. Downloads all come to one
    /// folder, so it holds what it uses of its includes, unless it has problems.
    pub fn hand_over_as(&self, name: &Path) {
        let picture = self.picture_path();
        picture.iter().for_each(|picture| files::hand_over(picture));
        Platform::hand_over(name, || {
            let valid = self.document.include.first().and_then(|_| self.encounter().ok());
            let mut document =
                valid.map_or_else(|| self.document.clone(), |it| it.self_contained());
            picture.iter().for_each(|picture| document.set_picture_path(file_name(picture)));
            Some(self.includes.original.changed_to(&document).into_bytes())
        });
    }
}
