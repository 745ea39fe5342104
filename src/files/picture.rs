//! A map's picture as a file: what it is, its limits, and copies of it. Nothing here decodes one.

use std::path::{Path, PathBuf};

use base64::{Engine, prelude::BASE64_STANDARD};
use imagesize::ImageType;

use super::{WriteError, file_stem, write_atomically};
use crate::platform::{Platform, Storage};

pub const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "webp"];
pub const MOST_BYTES: u64 = 128 << 20;
const LONGEST_SIDE: usize = 20_000;
const MOST_PIXELS: usize = 200_000_000;
/// Starts the line that carries a picture at the end of a save.
const ATTACHED: &str = "{\"picture\":\"";
/// How much is read of a save to find the picture at its end.
const MOST_CARRIER_BYTES: u64 = 8 * MOST_BYTES;
const TOO_LARGE: &str = "it is larger than the limit of 128 MiB a picture";

/// A picture's bytes, which are of a known format and within the limits.
#[derive(Clone, PartialEq, Eq)]
pub struct PictureFile {
    pub bytes: Vec<u8>,
    pub width: usize,
    pub height: usize,
    extension: &'static str,
}

fn extension_for(start: &[u8]) -> Option<&'static str> {
    match imagesize::image_type(start).ok()? {
        ImageType::Png => Some("png"),
        ImageType::Jpeg => Some("jpg"),
        ImageType::Webp => Some("webp"),
        _ => None,
    }
}

/// The first few bytes of a file, which tell its kind. A pipe has none, since they would be used up.
pub fn start_of(path: &Path) -> Vec<u8> {
    Platform::is_file(path).then(|| Platform::read(path, 64).ok()).flatten().unwrap_or_default()
}

pub fn is_picture(path: &Path) -> bool {
    extension_for(&start_of(path)).is_some()
}

/// Errors are causes, to follow "can't be used:".
impl PictureFile {
    pub fn new(bytes: Vec<u8>) -> Result<Self, String> {
        if bytes.len() as u64 > MOST_BYTES {
            return Err(TOO_LARGE.to_owned());
        }
        let extension = extension_for(&bytes).ok_or("it is not a PNG, a JPEG or a WebP")?;
        let size = imagesize::blob_size(&bytes).ok().filter(|it| it.width > 0 && it.height > 0);
        let imagesize::ImageSize { width, height } = size.ok_or("it is damaged")?;
        if width.max(height) > LONGEST_SIDE || width * height > MOST_PIXELS {
            return Err(format!(
                "it has {width} × {height} pixels, and the limits are 20,000 a side and 200 \
                 million in all"
            ));
        }
        Ok(Self { bytes, width, height, extension })
    }

    /// The picture at `path`, or the one that the save at `path` carries.
    pub fn read(path: &Path) -> Result<Self, String> {
        let stamp = Platform::stamp(path).filter(|stamp| stamp.is_file);
        let length = stamp.ok_or("there is no such file")?.bytes;
        let read = |most| Platform::read(path, most).map_err(|error| error.to_string());
        if start_of(path).starts_with(b"{") {
            return Self::attached_to(&read(MOST_CARRIER_BYTES)?);
        }
        if length > MOST_BYTES {
            return Err(TOO_LARGE.to_owned());
        }
        Self::new(read(MOST_BYTES)?)
    }

    fn attached_to(carrier: &[u8]) -> Result<Self, String> {
        let last_line = carrier.trim_ascii_end().rsplit(|&byte| byte == b'\n').next();
        let rest = last_line.and_then(|line| line.strip_prefix(ATTACHED.as_bytes()));
        let encoded = rest.ok_or("it holds no picture")?.split(|&byte| byte == b'"').next();
        let bytes = BASE64_STANDARD.decode(encoded.unwrap_or_default());
        Self::new(bytes.map_err(|_| "the picture in it is damaged")?)
    }

    /// A JSON object, for the last line of a file that [`Self::read`] is to find it in.
    pub fn as_attachment(&self) -> String {
        format!("{ATTACHED}{}\"}}", BASE64_STANDARD.encode(&self.bytes))
    }

    /// Its height for each unit of its width.
    pub fn aspect(&self) -> f64 {
        self.height as f64 / self.width as f64
    }

    /// The path of a copy in `folder` that is called after `name`. A copy that is there already
    /// will do, and no other file is replaced.
    pub fn keep_in(&self, folder: &Path, name: &str) -> Result<PathBuf, WriteError> {
        let stem = file_stem(name);
        let length = self.bytes.len() as u64;
        for number in 1_u32.. {
            let suffix = if number == 1 { String::new() } else { format!("-{number}") };
            let path = folder.join(format!("{stem}{suffix}.{}", self.extension));
            let Some(stamp) = Platform::stamp(&path) else {
                return write_atomically(&path, &self.bytes).map(|()| path);
            };
            let is_alike = stamp.is_file && stamp.bytes == length;
            if is_alike && Platform::read(&path, length).is_ok_and(|there| there == self.bytes) {
                return Ok(path);
            }
        }
        unreachable!("there are numbers enough")
    }
}

#[cfg(test)]
pub mod tests {
    use std::fs;

    use super::*;

    /// All of a PNG that is read without decoding it.
    pub fn png_header(width: u32, height: u32) -> Vec<u8> {
        let start = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR";
        [&start[..], &width.to_be_bytes(), &height.to_be_bytes(), b"\x08\x02\0\0\0"].concat()
    }

    #[test]
    fn the_limits_are_above_what_a_gm_brings_and_are_named() {
        let fault = |bytes| PictureFile::new(bytes).err();
        assert_eq!(fault(png_header(14_000, 14_000)), None);
        for (width, height) in [(20_001, 10), (15_000, 15_000), (u32::MAX, u32::MAX)] {
            assert!(fault(png_header(width, height)).unwrap().contains("20,000 a side"));
        }
        assert_eq!(fault(b"GIF89a, and more".into()).unwrap(), "it is not a PNG, a JPEG or a WebP");

        let huge = tempfile::NamedTempFile::new().unwrap();
        huge.as_file().set_len(MOST_BYTES + 1).unwrap();
        assert_eq!(PictureFile::read(huge.path()).err().unwrap(), TOO_LARGE);
    }

    #[test]
    fn a_copy_is_made_once_and_replaces_nothing() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("crypt.png"), "somebody's work").unwrap();
        let picture = PictureFile::new(png_header(4, 3)).unwrap();
        let copies = [(); 2].map(|()| picture.keep_in(folder.path(), "Crypt").unwrap());
        assert_eq!(copies, [(); 2].map(|()| folder.path().join("crypt-2.png")));
        assert_eq!(fs::read(folder.path().join("crypt.png")).unwrap(), b"somebody's work");
    }
}
