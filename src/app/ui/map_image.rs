//! A map's picture as pixels. It is decoded once, in the background, for every window and export.

use std::{
    io::Cursor,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
};

use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult, Limits, RgbImage};

use super::theme;
use crate::{
    files::picture::PictureFile,
    platform::{Background, Platform, Stamp, Storage},
};

/// A larger picture is scaled down to this, which takes 144 MB with its smaller levels.
const MOST_PIXELS_KEPT: f64 = 36_000_000.0;
const SMALLEST_LEVEL: u32 = 512;
/// The board's, and that of a preview over it.
const MOST_KEPT: usize = 2;

/// The latest last.
static KEPT: Mutex<Vec<Arc<Loading>>> = Mutex::new(Vec::new());
/// Held while one is decoded, since that takes the most memory.
static DECODING: Mutex<()> = Mutex::new(());
static FAULTS: Mutex<Vec<String>> = Mutex::new(Vec::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct MapImage {
    /// Each is half as wide as the one before.
    levels: Vec<RgbImage>,
}

impl MapImage {
    fn decode(file: &PictureFile) -> ImageResult<Self> {
        let bytes = file.bytes.as_slice();
        let mut reader = ImageReader::with_format(Cursor::new(bytes), image::guess_format(bytes)?);
        // The decoder may not find a larger picture than the one that was held to the limits.
        let mut limits = Limits::no_limits();
        limits.max_image_width = Some(file.width as u32);
        limits.max_image_height = Some(file.height as u32);
        reader.limits(limits);
        let mut decoder = reader.into_decoder()?;
        let orientation = decoder.orientation()?;
        let mut image = DynamicImage::from_decoder(decoder)?;
        let share = (MOST_PIXELS_KEPT / (file.width * file.height) as f64).sqrt();
        if share < 1.0 {
            image = scaled(&image, share);
        }
        image.apply_orientation(orientation);
        let mut levels = vec![opaque(image)];
        while let Some(last) = levels.pop_if(|it| it.width().max(it.height()) > SMALLEST_LEVEL) {
            let last = DynamicImage::ImageRgb8(last);
            let half = scaled(&last, 0.5);
            levels.extend([last, half].map(DynamicImage::into_rgb8));
        }
        Ok(Self { levels })
    }

    /// Its height for each unit of its width.
    pub fn aspect(&self) -> f64 {
        f64::from(self.levels[0].height()) / f64::from(self.levels[0].width())
    }

    /// The smallest level that is sharp when it is shown so many `pixels` wide.
    pub fn level_for(&self, pixels: f32) -> &RgbImage {
        let is_sharp = |level: &&RgbImage| level.width() as f32 >= 0.8 * pixels;
        self.levels.iter().rfind(is_sharp).unwrap_or(&self.levels[0])
    }
}

fn scaled(image: &DynamicImage, share: f64) -> DynamicImage {
    let side = |pixels: u32| ((f64::from(pixels) * share).round() as u32).max(1);
    image.thumbnail_exact(side(image.width()), side(image.height()))
}

/// What is clear shows the window's backdrop.
fn opaque(image: DynamicImage) -> RgbImage {
    if !image.color().has_alpha() {
        return image.into_rgb8();
    }
    let mut image = image.into_rgba8();
    let backdrop = image::Rgba(theme::BACKDROP.to_array());
    for pixel in image.pixels_mut().filter(|pixel| pixel[3] < u8::MAX) {
        let over = std::mem::replace(pixel, backdrop);
        image::Pixel::blend(pixel, &over);
    }
    DynamicImage::ImageRgba8(image).into_rgb8()
}

/// One picture's file, which is being decoded or has been.
pub struct Loading {
    path: PathBuf,
    stamp: Option<Stamp>,
    result: OnceLock<Result<MapImage, String>>,
}

impl Loading {
    /// Starts on the file, unless that has been done since it last changed. One that has gone, as
    /// with a USB stick, stays as it was.
    pub fn of(path: &Path) -> Arc<Self> {
        let stamp = Platform::stamp(path);
        let mut kept = lock(&KEPT);
        let known = kept.iter().position(|it| it.path == path).map(|index| kept.remove(index));
        let known = known.filter(|it| stamp.is_none() || it.stamp == stamp);
        let loading = known.unwrap_or_else(|| {
            let new = Arc::new(Self { path: path.to_owned(), stamp, result: OnceLock::new() });
            let wanted = Arc::downgrade(&new);
            Platform::spawn(move || {
                // Nobody may want it any more when its turn comes.
                let _turn = lock(&DECODING);
                wanted.upgrade().iter().for_each(|loading| _ = loading.wait());
            });
            new
        });
        kept.push(Arc::clone(&loading));
        if kept.len() > MOST_KEPT {
            kept.remove(0);
        }
        loading
    }

    /// `None` while it is being decoded. An error is a whole sentence.
    pub fn get(&self) -> Option<Result<&MapImage, &String>> {
        self.result.get().map(Result::as_ref)
    }

    pub fn wait(&self) -> Result<&MapImage, &String> {
        let load = || {
            let damaged = |error| format!("it is damaged ({error})");
            MapImage::decode(&PictureFile::read(&self.path)?).map_err(damaged)
        };
        let fault =
            |cause: String| format!("The picture {} can't be shown: {cause}.", self.path.display());
        self.result.get_or_init(|| load().map_err(fault)).as_ref()
    }
}

/// Has the main window say that a board lacks its picture.
pub fn report(fault: &str) {
    lock(&FAULTS).push(format!("{fault} The map is drawn without it."));
}

pub fn take_faults() -> Vec<String> {
    std::mem::take(&mut lock(&FAULTS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_is_decoded_to_levels_and_a_damaged_file_says_so() {
        let folder = tempfile::tempdir().unwrap();
        let halves = RgbImage::from_fn(1_100, 60, |x, _| [if x < 550 { 250 } else { 0 }; 3].into());
        for name in ["a.png", "a.jpg", "a.webp"] {
            let path = folder.path().join(name);
            halves.save(&path).unwrap();
            let loading = Loading::of(&path);
            let image = loading.wait().unwrap();
            assert_eq!(
                [2_000.0, 600.0, 9.0].map(|it| image.level_for(it).width()),
                [1_100, 550, 275]
            );
            let small = image.level_for(9.0);
            assert_eq!([20, 250].map(|x| small.get_pixel(x, 5)[0] > 128), [true, false]);
        }
        let path = folder.path().join("a.png");
        std::fs::write(&path, &std::fs::read(&path).unwrap()[..60]).unwrap();
        assert!(
            Loading::of(&path)
                .wait()
                .err()
                .unwrap()
                .contains("a.png can't be shown: it is damaged")
        );
    }
}
