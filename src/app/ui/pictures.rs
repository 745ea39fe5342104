//! A GM's own pictures for tokens. A sheet names a file in the data folder's `pictures`, so that
//! a save finds it as its scenario did.

use std::{
    io::Cursor,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits, Rgba};
use resvg::tiny_skia::{
    ColorU8, FillRule, FilterQuality, Paint, PathBuilder, Pattern, Pixmap, SpreadMode, Transform,
};

use crate::{
    files,
    platform::{Platform, Storage},
};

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
            let picture = decode(&folder_in(&Platform::data_folder()).join(name)).ok();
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

/// The picture the right way up, as a camera's own note of its orientation says.
fn decode(path: &Path) -> Result<Pixmap, String> {
    if !Platform::is_file(path) {
        return Err("there is no such file".to_owned());
    }
    let bytes = Platform::read(path, MOST_BYTES).map_err(|error| error.to_string())?;
    let upright = || {
        let mut reader =
            ImageReader::with_format(Cursor::new(&bytes), image::guess_format(&bytes)?);
        let mut limits = Limits::default();
        limits.max_image_width = Some(MOST_PIXELS);
        limits.max_image_height = Some(MOST_PIXELS);
        reader.limits(limits);
        let mut decoder = reader.into_decoder()?;
        let orientation = decoder.orientation()?;
        let mut picture = DynamicImage::from_decoder(decoder)?;
        picture.apply_orientation(orientation);
        Ok(picture.into_rgba8())
    };
    let picture = upright().map_err(|error| match error {
        ImageError::Unsupported(_) => "it is not a PNG, a JPEG or a WebP".to_owned(),
        ImageError::Limits(_) => format!("the limit is {MOST_PIXELS} pixels a side"),
        other => other.to_string(),
    })?;
    let mut pixmap = Pixmap::new(picture.width(), picture.height()).ok_or("it is empty")?;
    for (pixel, &Rgba([red, green, blue, alpha])) in
        pixmap.pixels_mut().iter_mut().zip(picture.pixels())
    {
        *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    Ok(pixmap)
}

/// The middle of `picture` as a disc of `pixels` across.
fn disc(picture: Pixmap, pixels: u32) -> Pixmap {
    // It shrinks by halves, since one long step would skip most of its pixels.
    let side = picture.width().min(picture.height());
    let target = pixels.max(side / 2);
    let mut result = Pixmap::new(target, target).expect("the size is above 0");
    let radius = target as f32 / 2.0;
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
    use std::fs;

    use image::{ImageEncoder, RgbImage, codecs::jpeg::JpegEncoder};
    use resvg::tiny_skia::Color;

    use super::*;

    #[test]
    fn a_picture_becomes_a_disc_and_another_file_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let mut wide = Pixmap::new(1_500, 700).unwrap();
        let path = folder.path().join("Ogre King.png");
        wide.fill(Color::from_rgba8(255, 0, 0, 255));
        wide.save_png(&path).unwrap();
        let copy = folder.path().join(import(&path, folder.path()).unwrap());
        let token = PictureId::of(copy.to_str().unwrap()).unwrap().raster(40);
        assert_eq!([(20, 20), (1, 1)].map(|(x, y)| token.pixel(x, y).unwrap().red()), [255, 0]);

        fs::write(&path, "not a picture").unwrap();
        assert!(
            import(&path, folder.path())
                .unwrap_err()
                .ends_with("it is not a PNG, a JPEG or a WebP")
        );
    }

    #[test]
    fn a_photo_that_was_taken_sideways_is_stood_upright() {
        // The one EXIF entry says to turn it a quarter clockwise, which brings its left to the top.
        let exif = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
        let photo = RgbImage::from_fn(64, 32, |x, _| [if x < 32 { 255 } else { 0 }; 3].into());
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut encoder = JpegEncoder::new(file.as_file());
        encoder.set_exif_metadata(exif.to_vec()).unwrap();
        photo.write_with_encoder(encoder).unwrap();
        let upright = decode(file.path()).unwrap();
        assert_eq!((upright.width(), upright.height()), (32, 64));
        assert_eq!([8, 56].map(|y| upright.pixel(24, y).unwrap().red() > 128), [true, false]);
    }
}
