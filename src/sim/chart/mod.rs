//! A study's plots. Each is laid out once, as strokes that the window paints and HTML writes as SVG.

mod layout;

pub use layout::{Align, Ink, Sketch, Stroke};

#[derive(Clone, Debug)]
pub struct Chart {
    pub title: String,
    pub plot: Plot,
}

/// All numbers are shares.
#[derive(Clone, Debug)]
pub enum Plot {
    /// Rates along some values. The first series has `intervals`.
    Lines {
        labels: Vec<String>,
        series: Vec<(&'static str, Vec<f64>)>,
        intervals: Vec<[f64; 2]>,
    },
    /// From the top.
    Rates(Vec<Bar>),
    /// The same for changes in a rate, which go either way from 0.
    Changes(Vec<Bar>),
    Heat(Heat),
    /// How each row divides among `parts`.
    Splits {
        parts: &'static [&'static str],
        rows: Vec<(String, Vec<f64>)>,
    },
}

#[derive(Clone, Debug)]
pub struct Bar {
    pub label: String,
    pub value: f64,
    pub interval: Option<[f64; 2]>,
}

impl Bar {
    pub fn new(label: impl Into<String>, value: f64, interval: [f64; 2]) -> Self {
        Self { label: label.into(), value, interval: Some(interval) }
    }
}

#[derive(Clone, Debug)]
pub struct Heat {
    /// What the rows and the columns vary, each with its values.
    pub axes: [(String, Vec<String>); 2],
    /// Row by row. After an interruption, the last ones are missing.
    pub rates: Vec<f64>,
}

impl Heat {
    pub fn rows(&self) -> impl Iterator<Item = (&String, &[f64])> {
        self.axes[0].1.iter().zip(self.rates.chunks(self.axes[1].1.len()))
    }
}

impl Chart {
    pub fn new(title: impl Into<String>, plot: Plot) -> Self {
        Self { title: title.into(), plot }
    }
}
