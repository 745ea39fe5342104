//! A GM's own pictures for tokens. A sheet names a file in the data folder's `pictures`, so that
//! a save finds it as its scenario did.

use std::{
    fs,
    io::Read,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use resvg::tiny_skia::{
    FillRule, FilterQuality, IntSize, Paint, PathBuilder, Pattern, Pixmap, SpreadMode, Transform,
};
use zune_jpeg::{
    JpegDecoder,
    zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions},
};

use crate::files;

const STORED_PIXELS: u32 = 256;
const MOST_PIXELS: u32 = 8_192;
const MOST_BYTES: u64 = 64 << 20;

/// Each file that has been asked for, with its picture if it has one.
static KNOWN: Mutex<Vec<(String, Option<Pixmap>)>> = Mutex::new(Vec::new());

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PictureId(usize);

pub fn folder_in(data_folder: &Path) -> PathBuf {
    data_folder.join("pictures")
}

impl PictureId {
    pub fn of(name: &str) -> Option<Self> {
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let index = known.iter().position(|entry| entry.0 == name).unwrap_or_else(|| {
            let picture = decode(&folder_in(&files::data_folder()).join(name)).ok();
            known.push((name.to_owned(), picture.map(|picture| disc(picture, STORED_PIXELS))));
            known.len() - 1
        });
        known[index].1.as_ref().map(|_| Self(index))
    }

    pub fn raster(self, pixels: u32) -> Pixmap {
        let picture = KNOWN.lock().unwrap_or_else(PoisonError::into_inner)[self.0].1.clone();
        disc(picture.expect("only a picture gets an id"), pixels)
    }
}

/// Keeps a token-sized copy of the picture at `path` in `folder`, and returns the copy's name.
pub fn import(path: &Path, folder: &Path) -> Result<String, String> {
    let picture =
        decode(path).map_err(|cause| format!("{} can't be used: {cause}", path.display()))?;
    let bytes = disc(picture, STORED_PIXELS).encode_png().map_err(|error| error.to_string())?;
    let copy =
        files::unused_path(folder, &path.file_stem().unwrap_or_default().to_string_lossy(), "png");
    files::write_atomically(&copy, &bytes).map_err(|error| error.to_string())?;
    Ok(copy.file_name().unwrap_or_default().to_string_lossy().into_owned())
}

fn decode(path: &Path) -> Result<Pixmap, String> {
    let mut bytes = Vec::new();
    if !path.is_file() {
        return Err("there is no such file".to_owned());
    }
    fs::File::open(path)
        .and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes))
        .map_err(|error| error.to_string())?;
    if bytes.starts_with(b"\x89PNG") {
        let sides = bytes.get(16..24).unwrap_or_default().as_chunks().0.iter();
        return match sides.map(|&side| u32::from_be_bytes(side)).max() {
            Some(..=MOST_PIXELS) => Pixmap::decode_png(&bytes).map_err(|error| error.to_string()),
            _ => Err(format!("the limit is {MOST_PIXELS} pixels a side")),
        };
    } else if !bytes.starts_with(b"\xff\xd8") {
        return Err("it is not a PNG or a JPEG".to_owned());
    }
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGBA);
    let options = options.set_max_width(MOST_PIXELS as usize).set_max_height(MOST_PIXELS as usize);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(&bytes), options);
    let pixels = decoder.decode().map_err(|error| error.to_string())?;
    let size =
        decoder.info().and_then(|info| IntSize::from_wh(info.width.into(), info.height.into()));
    size.and_then(|size| Pixmap::from_vec(pixels, size))
        .ok_or_else(|| "its colours can't be read".to_owned())
}

/// The middle of `picture` as a disc of `pixels` across.
fn disc(picture: Pixmap, pixels: u32) -> Pixmap {
    // It shrinks by halves, since one long step would skip most of its pixels.
    let side = picture.width().min(picture.height());
    let target = pixels.max(side / 2);
    let (mut result, radius) =
        (Pixmap::new(target, target).expect("the size is above 0"), target as f32 / 2.0);
    let margin = |length: u32| (side as f32 - length as f32) / 2.0;
    let scale = target as f32 / side as f32;
    let placed = Transform::from_translate(margin(picture.width()), margin(picture.height()))
        .post_scale(scale, scale);
    let shader =
        Pattern::new(picture.as_ref(), SpreadMode::Pad, FilterQuality::Bilinear, 1.0, placed);
    if let Some(circle) = PathBuilder::from_circle(radius, radius, radius) {
        result.fill_path(
            &circle,
            &Paint { shader, ..Paint::default() },
            FillRule::Winding,
            Transform::identity(),
            None,
        );
    }
    if target == pixels { result } else { disc(result, pixels) }
}

#[cfg(test)]
mod tests {
    use resvg::tiny_skia::Color;

    use super::*;

    #[test]
    fn a_picture_becomes_a_disc_and_another_file_is_refused() {
        let (folder, mut wide) = (tempfile::tempdir().unwrap(), Pixmap::new(1_500, 700).unwrap());
        let path = folder.path().join("Ogre King.png");
        wide.fill(Color::from_rgba8(255, 0, 0, 255));
        wide.save_png(&path).unwrap();
        let copy = folder.path().join(import(&path, folder.path()).unwrap());
        let token = PictureId::of(copy.to_str().unwrap()).unwrap().raster(40);
        assert_eq!([(20, 20), (1, 1)].map(|(x, y)| token.pixel(x, y).unwrap().red()), [255, 0]);

        fs::write(&path, "not a picture").unwrap();
        assert!(import(&path, folder.path()).unwrap_err().ends_with("it is not a PNG or a JPEG"));
    }
}
