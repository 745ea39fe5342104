//! Universal VTT: a JSON file with a map's picture, and its walls and doors as lines on a grid of
//! squares.

use std::{borrow::Cow, path::Path};

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};
use hexx::Vec2;
use serde::Deserialize;

use super::{
    METRES_A_SQUARE, USUAL_METRES_A_SQUARE,
    walls::{self, Door, Floor, Segment},
};
use crate::{
    board::Place,
    content::MapPicture,
    files::picture::PictureFile,
    platform::{Platform, Storage},
    scenario::{
        edit::{MAX_SIDE, OwnMap},
        format::Hexes,
    },
};

/// Room for the largest picture, as base64.
const MOST_BYTES: u64 = 192 << 20;
const MOST_WALLS: usize = 200_000;
/// Of all the walls and doors together, in squares.
const MOST_LENGTH: f32 = 200_000.0;
const MOST_DOORS: usize = 5_000;
const MOST_PLACES_NAMED: usize = 5;

#[derive(Deserialize)]
struct Written<'a> {
    resolution: Resolution,
    line_of_sight: Option<Vec<Vec<Point>>>,
    objects_line_of_sight: Option<Vec<Vec<Point>>>,
    portals: Option<Vec<Portal>>,
    #[serde(borrow)]
    image: Option<Base64<'a>>,
}

#[derive(Deserialize)]
struct Base64<'a>(#[serde(borrow)] Cow<'a, str>);

#[derive(Deserialize)]
struct Resolution {
    #[serde(default)]
    map_origin: Point,
    map_size: Point,
}

#[derive(Clone, Copy, Default, Deserialize)]
struct Point {
    x: f32,
    y: f32,
}

#[derive(Deserialize)]
struct Portal {
    bounds: [Point; 2],
    closed: Option<bool>,
}

/// Its lengths are in squares, from the picture's top left corner.
pub struct Vtt {
    size: Vec2,
    walls: Vec<Segment>,
    doors: Vec<Door>,
    pub picture: Option<PictureFile>,
}

/// A Universal VTT file at one scale.
pub struct Converted {
    pub metres_a_square: f64,
    pub map: OwnMap,
    pub warnings: Vec<String>,
}

impl Vtt {
    /// An error is a cause, to follow the file's name.
    pub fn read(path: &Path) -> Result<Self, String> {
        let too_large = || "it is larger than the limit of 192 MiB".to_owned();
        if Platform::stamp(path).is_some_and(|stamp| stamp.bytes > MOST_BYTES) {
            return Err(too_large());
        }
        let bytes = Platform::read(path, MOST_BYTES + 1)
            .map_err(|error| format!("can't be read: {error}"))?;
        if bytes.len() as u64 > MOST_BYTES {
            return Err(too_large());
        }
        Self::parse(&encoding_rs::UTF_8.decode(&bytes).0)
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let written: Written<'_> = serde_json::from_str(text)
            .map_err(|error| format!("it can't be read as Universal VTT: {error}"))?;
        let Resolution { map_origin: origin, map_size } = written.resolution;
        let size = Vec2::new(map_size.x, map_size.y);
        if !(size.is_finite() && size.min_element() >= 1.0) {
            return Err(format!("its map_size is {} × {}; the least is 1 × 1", size.x, size.y));
        }
        let segment = |ends: [Point; 2]| ends.map(|at| Vec2::new(at.x - origin.x, at.y - origin.y));
        let lines = [written.line_of_sight, written.objects_line_of_sight];
        let lines = lines.iter().flatten().flatten();
        let pairs = lines.flat_map(|line| line.windows(2)).take(MOST_WALLS + 1);
        let walls: Vec<_> = pairs.map(|pair| segment([pair[0], pair[1]])).collect();
        let door = |portal: &Portal| Door {
            ends: segment(portal.bounds),
            is_closed: portal.closed.unwrap_or(true),
        };
        let doors: Vec<_> = written.portals.iter().flatten().map(door).collect();
        if walls.len() > MOST_WALLS || doors.len() > MOST_DOORS {
            return Err("it has more than the limit of 200,000 walls or 5,000 doors".to_owned());
        }
        let all = walls.iter().chain(doors.iter().map(|door| &door.ends));
        let length: f32 = all.map(|[from, to]| from.distance(*to)).sum();
        if length.is_nan() || length > MOST_LENGTH {
            return Err("its walls are longer than the limit of 200,000 squares in all".to_owned());
        }
        let picture = written.image.filter(|image| !image.0.trim().is_empty()).map(picture_in);
        let picture =
            picture.transpose().map_err(|cause| format!("its picture can't be used: {cause}"))?;
        Ok(Self { size, walls, doors, picture })
    }

    /// Across and down.
    pub fn squares(&self) -> (f32, f32) {
        (self.size.x, self.size.y)
    }

    /// `wanted` metres a square, or less if the map would be too large at that.
    pub fn fitting_scale(&self, wanted: f64, metres_a_hex: f64) -> f64 {
        let most = f64::from(walls::most_hexes_a_square(self.size, MAX_SIDE)) * metres_a_hex;
        wanted.min((most * 100.0).floor() / 100.0)
    }

    /// For whoever has set no scale: the usual one, or the nearest to it at which the map fits and
    /// no room is cut off. A hex is one metre.
    pub fn convert_at_best_scale(&self) -> Result<Converted, String> {
        const ROOMIER: [f64; 3] = [2.0, 2.5, 3.0];
        let fitting = self.fitting_scale(USUAL_METRES_A_SQUARE, 1.0);
        let usual = self.convert(fitting.max(*METRES_A_SQUARE.start()), 1.0)?;
        if usual.warnings.is_empty() {
            return Ok(usual);
        }
        let mut roomier = ROOMIER.into_iter().filter_map(|metres| self.convert(metres, 1.0).ok());
        let Some(mut whole) = roomier.find(|it| it.warnings.is_empty()) else { return Ok(usual) };
        whole.warnings.push(format!(
            "A square is taken for {} m, since at {fitting} m some ways would not fit between the walls.",
            whole.metres_a_square
        ));
        Ok(whole)
    }

    pub fn convert(&self, metres_a_square: f64, metres_a_hex: f64) -> Result<Converted, String> {
        let most = self.fitting_scale(metres_a_square, metres_a_hex);
        if most < metres_a_square {
            let advice = match METRES_A_SQUARE.contains(&most) {
                true => format!("; it fits at {most} m"),
                false => String::new(),
            };
            return Err(format!(
                "at {metres_a_square} m a square, its {} × {} squares are more than the limit of \
                 256 × 256 hexes{advice}",
                self.size.x, self.size.y
            ));
        }
        let scale = (metres_a_square / metres_a_hex) as f32;
        let floor = Floor::new(self.size, scale);
        let laid = walls::lay_out(&floor, &self.walls, &self.doors);
        let (across, down) = MapPicture::FIRST_HEX;
        let map = OwnMap {
            symbols: laid.symbols,
            left: Hexes::rounded(f64::from(floor.corner.x) + across),
            top: Hexes::rounded(f64::from(floor.corner.y) + down),
            width: Hexes::rounded(f64::from(self.size.x * scale)),
        };
        let mut warnings = Vec::new();
        if !laid.cut_off.is_empty() {
            let places = laid.cut_off.iter().take(MOST_PLACES_NAMED);
            let places: Vec<_> = places.map(|&hex| Place::from(hex).to_string()).collect();
            let more = if laid.cut_off.len() > MOST_PLACES_NAMED { " and more" } else { "" };
            warnings.push(format!(
                "At {metres_a_square} m a square, no way fits between the walls to the room at \
                 {}{more}. Take a larger scale, or paint a way in the editor.",
                places.join(", ")
            ));
        }
        Ok(Converted { metres_a_square, map, warnings })
    }
}

fn picture_in(Base64(text): Base64<'_>) -> Result<PictureFile, String> {
    const LENIENT: GeneralPurpose = GeneralPurpose::new(
        &alphabet::STANDARD,
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
    );
    // Some programs write a data URL, and some break the lines.
    let data = text.strip_prefix("data:").and_then(|url| Some(url.split_once(',')?.1));
    let data = data.unwrap_or(&text);
    let bytes = LENIENT.decode(data);
    let bytes = bytes.or_else(|_| LENIENT.decode(data.split_whitespace().collect::<String>()));
    PictureFile::new(bytes.map_err(|_| "it is not base64")?)
}

#[cfg(test)]
mod tests {
    use base64::prelude::BASE64_STANDARD;
    use serde_json::{Value, json};

    use super::*;
    use crate::files::picture::tests::png_header;

    fn line(points: &[(f32, f32)]) -> Value {
        points.iter().map(|(x, y)| json!({ "x": x + 20.0, "y": y - 3.0 })).collect()
    }

    /// A hall of 8 × 5 squares with a wall across it, which has a door. Its origin is not zero.
    fn hall(changes: Value) -> Result<Vtt, String> {
        let mut file = json!({
            "resolution": { "map_origin": { "x": 20, "y": -3 }, "map_size": { "x": 8, "y": 5 } },
            "line_of_sight": [line(&[(4.0, 0.0), (4.0, 2.0)])],
            "objects_line_of_sight": [line(&[(4.0, 3.0), (4.0, 5.0)])],
            "portals": [{ "bounds": line(&[(4.0, 2.0), (4.0, 3.0)]), "closed": true }],
        });
        file.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        Vtt::parse(&file.to_string())
    }

    #[test]
    fn walls_objects_and_doors_stand_where_the_picture_has_them() {
        let image = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png_header(8, 5)));
        let vtt = hall(json!({ "image": image })).unwrap();
        assert_eq!(vtt.picture.as_ref().unwrap().bytes, png_header(8, 5));
        let Converted { map, warnings, .. } = vtt.convert(1.5, 1.0).unwrap();
        assert_eq!((map.symbols[0].len(), map.symbols.len(), warnings.len()), (12, 9, 0));
        assert_eq!([map.left, map.width].map(f64::from), [0.25, 12.0]);
        for row in &map.symbols {
            let solid: Vec<_> = (0..12).filter(|&column| row[column] != '.').collect();
            assert!(!solid.is_empty() && solid.iter().all(|at| (5..=6).contains(at)), "{row:?}");
        }
        let doors = map.symbols.iter().enumerate().filter(|(_, row)| row.contains(&'D'));
        assert_eq!(doors.map(|(row, _)| row).collect::<Vec<_>>(), [4]);
        assert_eq!(vtt.convert(3.0, 2.0).unwrap().map.symbols, map.symbols);
    }

    #[test]
    fn with_no_scale_given_a_winding_way_gets_the_room_that_it_needs() {
        let bend = |index: u8| {
            let x = 2.0 + 0.6 * f32::from(index);
            line(&if index.is_multiple_of(2) { [(x, 0.0), (x, 4.0)] } else { [(x, 1.0), (x, 5.0)] })
        };
        let bends: Vec<_> = (0..7).map(bend).collect();
        let vtt =
            hall(json!({ "line_of_sight": bends, "objects_line_of_sight": null, "portals": [] }))
                .unwrap();
        assert!(vtt.convert(1.5, 1.0).unwrap().warnings[0].contains("no way fits"));
        let best = vtt.convert_at_best_scale().unwrap();
        assert!(
            best.metres_a_square > 1.5 && best.warnings[0].starts_with("A square is taken for")
        );
        assert_eq!(hall(json!({})).unwrap().convert_at_best_scale().unwrap().metres_a_square, 1.5);
    }

    #[test]
    fn what_is_wrong_or_beyond_a_limit_is_named() {
        let sized = |x: f32| json!({ "resolution": { "map_size": { "x": x, "y": 5 } } });
        for (changes, cause) in [
            (json!({ "resolution": {} }), "missing field `map_size` at line 1"),
            (sized(0.0), "the least is 1 × 1"),
            (json!({ "image": "not a picture!" }), "it is not base64"),
            (json!({ "image": BASE64_STANDARD.encode(png_header(30_000, 9)) }), "20,000 a side"),
            (json!({ "line_of_sight": [line(&[(0.0, 0.0), (1e30, 0.0)])] }), "200,000 squares"),
        ] {
            let fault = hall(changes).err().unwrap();
            assert!(fault.contains(cause), "{fault}");
        }
        let long = hall(sized(200.0)).unwrap();
        assert!(long.convert(1.5, 1.0).err().unwrap().ends_with("it fits at 1.28 m"));
        assert_eq!(long.convert(1.28, 1.0).unwrap().map.symbols[0].len(), MAX_SIDE);
    }
}
