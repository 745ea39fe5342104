//! Where each line, bar and word of a chart goes.

use super::{Bar, Chart, Heat, Plot};
use crate::{
    scenario::printable,
    words::{names, short},
};

/// The width of the column of names, and the height of a row beside it.
const NAMES: f32 = 170.0;
const ROW: f32 = 19.0;
const LONGEST_NAME: usize = 26;
/// The tables have the rest.
const MOST_ROWS: usize = 200;

pub type Point = [f32; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    /// That of the page's text.
    Text,
    Faint,
    /// It shows on a light and on a dark page.
    Colour([u8; 3]),
}

const WHITE: Ink = Ink::Colour([0xff; 3]);
const BLACK: Ink = Ink::Colour([0x14; 3]);
const TEAL: Ink = Ink::Colour([0x1f, 0x8f, 0x82]);
const RED: Ink = Ink::Colour([0xd1, 0x49, 0x5b]);
const GREY: Ink = Ink::Colour([0x74, 0x7c, 0x8a]);
const PARTS: [Ink; 5] =
    [TEAL, Ink::Colour([0x8a, 0x5f, 0xc7]), Ink::Colour([0x37, 0x7c, 0xc8]), GREY, RED];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Stroke {
    Block {
        from: Point,
        to: Point,
        ink: Ink,
    },
    Line {
        points: Vec<Point>,
        width: f32,
        is_dashed: bool,
        ink: Ink,
    },
    /// `at` is at half its height.
    Text {
        at: Point,
        align: Align,
        text: String,
        ink: Ink,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Sketch {
    pub height: f32,
    pub strokes: Vec<Stroke>,
}

impl Chart {
    pub fn sketch(&self) -> Sketch {
        let mut sketch = Sketch::default();
        match &self.plot {
            Plot::Lines { labels, series, intervals } => sketch.lines(labels, series, intervals),
            Plot::Rates(bars) => sketch.bars(bars, [0.0, 1.0]),
            Plot::Changes(bars) => {
                let ends = bars.iter().flat_map(|bar| bar.interval.unwrap_or([bar.value; 2]));
                let farthest = ends.map(f64::abs).fold(0.05, f64::max);
                let end = (farthest * 20.0).ceil() / 20.0;
                sketch.bars(bars, [-end, end]);
            }
            Plot::Heat(heat) => sketch.heat(heat),
            Plot::Splits { parts, rows } => sketch.splits(parts, rows),
        }
        sketch
    }
}

fn label(name: &str, most: usize) -> String {
    short(&printable(&names::in_report(name)), most)
}

fn whole_percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// From dark to light, so that it reads without colour too.
fn heat_ink(rate: f64) -> Ink {
    const RAMP: [[f64; 3]; 3] = [[58.0, 30.0, 98.0], [33.0, 145.0, 140.0], [246.0, 226.0, 92.0]];
    let along = 2.0 * rate.clamp(0.0, 1.0);
    let lower = usize::from(along >= 1.0);
    let between = |channel: usize| {
        let [from, to] = [RAMP[lower][channel], RAMP[lower + 1][channel]];
        (from + (to - from) * (along - lower as f64)) as u8
    };
    Ink::Colour(std::array::from_fn(between))
}

impl Sketch {
    pub const WIDTH: f32 = 680.0;
    pub const TEXT_SIZE: f32 = 11.5;

    fn text(&mut self, at: Point, align: Align, text: impl Into<String>, ink: Ink) {
        self.strokes.push(Stroke::Text { at, align, text: text.into(), ink });
    }

    fn rule(&mut self, from: Point, to: Point, ink: Ink) {
        let points = vec![from, to];
        self.strokes.push(Stroke::Line { points, width: 1.0, is_dashed: false, ink });
    }

    fn block(&mut self, from: Point, to: Point, ink: Ink) {
        self.strokes.push(Stroke::Block { from, to, ink });
    }

    fn name(&mut self, y: f32, name: &str) {
        self.text([NAMES - 8.0, y], Align::Right, label(name, LONGEST_NAME), Ink::Text);
    }

    fn lines(&mut self, labels: &[String], series: &[(&str, Vec<f64>)], intervals: &[[f64; 2]]) {
        const MOST_LABELS: usize = 14;
        let gaps = (labels.len().max(2) - 1) as f32;
        let x = |index: usize| 70.0 + 580.0 * index as f32 / gaps;
        let y = |share: f64| 210.0 - 180.0 * share as f32;
        for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
            self.rule([50.0, y(share)], [670.0, y(share)], Ink::Faint);
            self.text([42.0, y(share)], Align::Right, whole_percent(share), Ink::Text);
        }
        for (index, (name, [low, high])) in labels.iter().zip(intervals).enumerate() {
            self.rule([x(index), y(*low)], [x(index), y(*high)], Ink::Text);
            if index % labels.len().div_ceil(MOST_LABELS) == 0 {
                self.text([x(index), 224.0], Align::Centre, label(name, 10), Ink::Text);
            }
        }
        for (index, ((name, rates), ink)) in series.iter().zip([TEAL, RED, GREY]).enumerate() {
            let (width, is_dashed) = [(2.5, false), (1.5, true), (1.0, false)][index];
            let left = 50.0 + 170.0 * index as f32;
            let key = vec![[left, 10.0], [left + 26.0, 10.0]];
            let curve = rates.iter().enumerate().map(|(at, &rate)| [x(at), y(rate)]).collect();
            self.strokes.extend([key, curve].map(|points| Stroke::Line {
                points,
                width,
                is_dashed,
                ink,
            }));
            self.text([left + 32.0, 10.0], Align::Left, *name, Ink::Text);
        }
        self.height = 236.0;
    }

    fn bars(&mut self, bars: &[Bar], [least, most]: [f64; 2]) {
        let bars = &bars[..bars.len().min(MOST_ROWS)];
        let words = |value: f64, decimals: usize| match least < 0.0 {
            true => format!("{:+.decimals$}", 100.0 * value),
            false => format!("{:.decimals$}%", 100.0 * value),
        };
        let x = |value: f64| NAMES + 10.0 + 430.0 * ((value - least) / (most - least)) as f32;
        let bottom = ROW * (bars.len() + 1) as f32;
        for value in [least, (least + most) / 2.0, most] {
            self.rule([x(value), ROW], [x(value), bottom], Ink::Faint);
            let mark = if value == 0.0 { "0".to_owned() } else { words(value, 0) };
            self.text([x(value), 9.0], Align::Centre, mark, Ink::Text);
        }
        for (index, bar) in bars.iter().enumerate() {
            let y = ROW * (index as f32 + 1.5);
            let [from, to] = [x(bar.value.min(0.0)), x(bar.value.max(0.0))];
            self.name(y, &bar.label);
            self.block([from, y - 6.5], [to, y + 6.5], if bar.value < 0.0 { RED } else { TEAL });
            if let Some([low, high]) = bar.interval.map(|ends| ends.map(x)) {
                self.rule([low, y], [high, y], Ink::Text);
                [low, high]
                    .into_iter()
                    .for_each(|x| self.rule([x, y - 3.0], [x, y + 3.0], Ink::Text));
            }
            self.text([Self::WIDTH - 8.0, y], Align::Right, words(bar.value, 1), Ink::Text);
        }
        self.height = bottom + 4.0;
    }

    fn heat(&mut self, heat: &Heat) {
        const LEFT: f32 = 120.0;
        const TOP: f32 = 42.0;
        let [(down, rows), (across, columns)] = &heat.axes;
        let width = ((Self::WIDTH - LEFT) / columns.len() as f32).min(90.0);
        let height = (420.0 / rows.len() as f32).clamp(4.0, 30.0);
        let axes = format!("Down: {}.   Across: {}.", label(down, 44), label(across, 44));
        self.text([0.0, 9.0], Align::Left, axes, Ink::Text);
        let spacing = (36.0 / width).ceil() as usize;
        for (index, name) in columns.iter().enumerate().step_by(spacing) {
            let name = label(name, (width * spacing as f32 / 6.5) as usize);
            self.text([LEFT + width * (index as f32 + 0.5), 31.0], Align::Centre, name, Ink::Text);
        }
        for (row, (name, rates)) in heat.rows().enumerate() {
            let top = TOP + height * row as f32;
            let middle = top + height / 2.0;
            if row % (14.0 / height).ceil() as usize == 0 {
                self.text([LEFT - 8.0, middle], Align::Right, label(name, 17), Ink::Text);
            }
            for (column, &rate) in rates.iter().enumerate() {
                let left = LEFT + width * column as f32;
                self.block([left, top], [left + width - 1.0, top + height - 1.0], heat_ink(rate));
                if width >= 24.0 && height >= 14.0 {
                    let figure =
                        format!("{:.0}{}", 100.0 * rate, if width < 40.0 { "" } else { "%" });
                    let ink = if rate < 0.55 { WHITE } else { BLACK };
                    self.text([left + width / 2.0, middle], Align::Centre, figure, ink);
                }
            }
        }
        let key = TOP + height * rows.len() as f32 + 14.0;
        self.text([LEFT - 8.0, key], Align::Right, "Wins 0%", Ink::Text);
        for step in 0..=20_u8 {
            let left = LEFT + 8.0 * f32::from(step);
            self.block(
                [left, key - 5.0],
                [left + 8.0, key + 5.0],
                heat_ink(f64::from(step) / 20.0),
            );
        }
        self.text([LEFT + 176.0, key], Align::Left, "100%", Ink::Text);
        self.height = key + 12.0;
    }

    fn splits(&mut self, parts: &[&str], rows: &[(String, Vec<f64>)]) {
        let rows = &rows[..rows.len().min(MOST_ROWS)];
        let width = Self::WIDTH - NAMES;
        for (index, (name, ink)) in parts.iter().zip(PARTS).enumerate() {
            let left = NAMES + width * index as f32 / parts.len() as f32;
            self.block([left, 4.0], [left + 11.0, 15.0], ink);
            self.text([left + 16.0, 9.5], Align::Left, *name, Ink::Text);
        }
        for (index, (name, shares)) in rows.iter().enumerate() {
            let y = (ROW + 3.0) * (index as f32 + 1.5);
            self.name(y, name);
            let mut left = NAMES;
            for (&share, ink) in shares.iter().zip(PARTS) {
                let right = left + width * share as f32;
                self.block([left, y - 9.0], [(right - 1.0).max(left), y + 9.0], ink);
                if right - left >= 22.0 {
                    self.text(
                        [(left + right) / 2.0, y],
                        Align::Centre,
                        whole_percent(share),
                        WHITE,
                    );
                }
                left = right;
            }
        }
        self.height = (ROW + 3.0) * (rows.len() + 1) as f32 + 4.0;
    }
}
