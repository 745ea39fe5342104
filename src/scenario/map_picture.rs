//! Where a scenario's map picture is, and how it goes along when the scenario is saved.

use std::path::{Path, PathBuf};

use super::{
    Draft, Encounter, LoadError,
    format::Document,
    printable,
    problem::{KeyPath, Problem},
    saving::paths,
    written::Written,
};
use crate::{
    content::{MapPicture, Setup},
    files::{self, WriteError, picture::PictureFile},
    platform::{Platform, Storage},
};

/// A picture that is narrower could not be seen, or grasped in the editor.
pub const LEAST_WIDTH: f64 = 0.5;

/// The picture of `document` on a map of `columns`, with its path still as it is written.
pub(super) fn resolve(document: &Document, columns: i32) -> Result<Option<MapPicture>, Problem> {
    let Some(written) = &document.picture else { return Ok(None) };
    let width = written.width.map_or(f64::from(columns) + 0.5, f64::from);
    if width < LEAST_WIDTH {
        let cause = format!("the picture's width is {width} hexes; the least is {LEAST_WIDTH}");
        return Err(Problem { path: KeyPath::root("picture").field("width"), cause });
    }
    let path = written.file.trim().replace('\\', "/").into();
    Ok(Some(MapPicture { path, left: written.left.into(), top: written.top.into(), width }))
}

/// Makes the path of the picture a whole one, given the `folder` of the scenario's file.
pub(super) fn locate(setup: &mut Setup, folder: &Path) {
    if let Some(picture) = &mut setup.picture {
        picture.path = files::in_resolved_folder(&folder.join(&picture.path));
    }
}

/// A battle goes on without its picture, so that one is missing is only a warning.
pub(super) fn warning(setup: &Setup) -> Option<Problem> {
    let path = &setup.picture.as_ref()?.path;
    let fault = match Platform::is_file(path) {
        true if files::picture::is_picture(path) => return None,
        true => "is not a PNG, a JPEG or a WebP",
        false => "is missing",
    };
    let cause = format!("the map's picture {} {fault}", path.display());
    let path = KeyPath::root("picture").field("file");
    Some(Problem { path, cause: printable(&cause).into_owned() })
}

impl Document {
    pub(super) fn set_picture_path(&mut self, path: &Path) {
        if let Some(picture) = &mut self.picture {
            picture.file = path.to_string_lossy().replace('\\', "/");
        }
    }
}

impl Encounter {
    /// A record's scenario. A picture with an empty path is in the `record` itself.
    pub fn carried_by(self, record: Option<&Path>) -> Result<Self, LoadError> {
        let is_carried = self.source.document.picture.as_ref().is_some_and(|it| it.file.is_empty());
        let Some(record) = record.filter(|_| is_carried) else { return Ok(self) };
        let mut document = self.source.document.clone();
        document.set_picture_path(&files::in_resolved_folder(record));
        let written = Written {
            label: self.setup.name.clone(),
            text: None,
            document,
            layers: self.source.layers.clone(),
            includes: self.source.includes.clone(),
        };
        Self::new(written, &[])
    }
}

impl Draft {
    pub fn picture_path(&self) -> Option<PathBuf> {
        let written = self.document.picture.as_ref()?.file.trim().replace('\\', "/");
        Some(files::in_resolved_folder(&self.includes.folder.join(written)))
    }

    /// What the file at `destination` must say for the picture. One in that file's own folder is
    /// named from there, so that the folder can be moved.
    pub(super) fn picture_file_for(&self, destination: &Path) -> Option<String> {
        let written = &self.document.picture.as_ref()?.file;
        let path = self.picture_path()?;
        let folder = files::resolved(paths::folder_of(destination));
        Some(match Path::new(written).has_root() && path.starts_with(&folder) {
            true => files::relative(&path, &folder),
            false => paths::moved(written, &self.includes.folder, destination),
        })
    }

    /// Copies the picture to the folder of `destination`, and uses that copy from here on. A path
    /// that leads to the picture from there as it is written stays.
    pub fn bring_picture_to(&mut self, destination: &Path) -> Result<(), WriteError> {
        let (Some(written), Some(path)) = (&self.document.picture, self.picture_path()) else {
            return Ok(());
        };
        let folder = files::resolved(paths::folder_of(destination));
        let stays = !Path::new(&written.file).has_root()
            && folder == files::resolved(&self.includes.folder);
        if stays || path.starts_with(&folder) {
            return Ok(());
        }
        // One that can't be read keeps its path, and its warning.
        let Ok(picture) = PictureFile::read(&path) else { return Ok(()) };
        let copy =
            picture.keep_in(&folder, &path.file_stem().unwrap_or_default().to_string_lossy())?;
        self.document.set_picture_path(&copy);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::{
        files::picture::tests::png_header,
        record::Record,
        scenario::{self, BUILT_IN},
    };

    /// `home/battle.ron`, whose picture is `maps/Crypt.png`.
    fn with_picture(folder: &Path) -> PathBuf {
        let field = "picture: (file: \"../maps/Crypt.png\", left: -1, width: 12.5), map:";
        let text = BUILT_IN[0].text.replacen("map:", field, 1);
        files::write_atomically(&folder.join("maps/Crypt.png"), &png_header(40, 30)).unwrap();
        files::write_atomically(&folder.join("home/battle.ron"), text.as_bytes()).unwrap();
        folder.join("home/battle.ron")
    }

    fn picture_of(setup: &Setup) -> Result<Vec<u8>, String> {
        let picture = setup.picture.as_ref().unwrap();
        assert_eq!((picture.left, picture.top, picture.width), (-1.0, 0.0, 12.5));
        PictureFile::read(&picture.path).map(|file| file.bytes)
    }

    #[test]
    fn it_goes_along_to_another_folder_and_stays_put_in_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        let file = with_picture(folder.path());
        let before = fs::read(&file).unwrap();
        let draft = Draft::open(&file).unwrap();
        draft.save(&file).unwrap();
        assert_eq!(fs::read(&file).unwrap(), before);
        assert_eq!(fs::read_dir(at("home")).unwrap().count(), 1);

        draft.save(&at("shared/copy.ron")).unwrap();
        fs::remove_dir_all(at("maps")).unwrap();
        fs::rename(at("shared"), at("elsewhere")).unwrap();
        let copy = scenario::load(&at("elsewhere/copy.ron"), &[]).unwrap();
        assert_eq!(picture_of(&copy.setup), Ok(png_header(40, 30)));
        assert!(copy.warnings().is_empty());

        let bereft = scenario::load(&file, &[]).unwrap();
        assert!(bereft.warnings().to_string().contains("Crypt.png is missing"));
        assert_eq!(bereft.fingerprint(), copy.fingerprint());
    }

    #[test]
    fn a_named_save_carries_it_and_an_autosave_knows_where_it_is() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        let encounter = scenario::load(&with_picture(folder.path()), &[]).unwrap();
        let record = crate::sim::record(&encounter, 1, &mut Default::default());
        let picture_in = |name| {
            let loaded = Record::load(&at(name)).unwrap();
            assert_eq!((loaded.damage, loaded.record.cursor()), (None, record.cursor()));
            picture_of(loaded.record.with_every_sheet(None).unwrap().terms.setup())
        };
        fs::write(at("auto.fluxhex"), record.to_text("")).unwrap();
        record.save(&at("named.fluxhex"), "Friday").unwrap();
        assert_eq!(picture_in("auto.fluxhex"), Ok(png_header(40, 30)));
        assert!(!fs::read_to_string(at("named.fluxhex")).unwrap().contains("Crypt.png"));

        fs::remove_dir_all(at("maps")).unwrap();
        fs::rename(at("named.fluxhex"), at("sent.fluxhex")).unwrap();
        assert_eq!(picture_in("sent.fluxhex"), Ok(png_header(40, 30)));
        assert_eq!(picture_in("auto.fluxhex"), Err("there is no such file".to_owned()));
    }

    #[test]
    fn a_length_that_is_no_number_is_refused_at_its_place() {
        for (width, cause) in [("NaN", "out of range"), ("1e9", "out of range"), ("0", "least")] {
            let field = format!("picture: (file: \"a.png\", width: {width}), map:");
            let text = BUILT_IN[0].text.replacen("map:", &field, 1);
            let fault = scenario::parse("test", &text, &[]).unwrap_err().to_string();
            assert!(fault.contains(cause) && fault.contains("width"), "{fault}");
        }
    }
}
