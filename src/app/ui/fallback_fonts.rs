//! Borrowing the system's fonts for letters that ours lack, such as those of a name in Japanese. It
//! reads the text that has been painted, so no font is looked for until something needs it.

use std::{
    collections::{BTreeSet, HashSet},
    sync::Arc,
    time::Duration,
};

use bevy_egui::egui::{
    Context, FontData, FontDefinitions, FontFamily, FullOutput, Plugin, Shape,
    epaint::{
        Fonts, TextOptions,
        text::{FontInsert, FontPriority, InsertFontFamily},
    },
};

use super::job::Job;
use crate::platform::{Media, Platform, SystemFont};

const LOOK_AGAIN: Duration = Duration::from_millis(100);

type Candidates = fn() -> Box<dyn Iterator<Item = SystemFont>>;

pub struct FallbackFonts {
    candidates: Candidates,
    /// Every letter beyond ASCII that has been painted.
    met: HashSet<char>,
    /// Those of them that no search has been started for.
    waiting: BTreeSet<char>,
    search: Option<Job<Vec<(String, FontData)>>>,
}

impl Default for FallbackFonts {
    fn default() -> Self {
        Self::among(Platform::system_fonts)
    }
}

impl FallbackFonts {
    fn among(candidates: Candidates) -> Self {
        Self { candidates, met: HashSet::new(), waiting: BTreeSet::new(), search: None }
    }

    fn read(&mut self, shape: &Shape) {
        match shape {
            Shape::Vec(shapes) => shapes.iter().for_each(|shape| self.read(shape)),
            Shape::Text(text) if !text.galley.text().is_ascii() => {
                let letters = text.galley.text().chars();
                let foreign = letters.filter(|letter| !letter.is_ascii() && letter.is_alphabetic());
                self.waiting.extend(foreign.filter(|&letter| self.met.insert(letter)));
            }
            _ => {}
        }
    }
}

impl Plugin for FallbackFonts {
    fn debug_name(&self) -> &'static str {
        "fallback fonts"
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        output.shapes.iter().for_each(|clipped| self.read(&clipped.shape));
        if self.search.is_none() && !self.waiting.is_empty() {
            let letters = std::mem::take(&mut self.waiting);
            let own = ctx.fonts(|fonts| fonts.definitions().clone());
            let candidates = self.candidates;
            self.search = Some(Job::start(move |_| choose(letters, own, candidates)));
        }
        let Some(search) = &mut self.search else { return };
        let is_done = search.poll().is_done();
        for (name, data) in search.take().unwrap_or_default() {
            let last = |family| InsertFontFamily { family, priority: FontPriority::Lowest };
            let families = ctx.fonts(|fonts| fonts.families()).into_iter().map(last).collect();
            ctx.add_font(FontInsert { name, data, families });
        }
        self.search.take_if(|_| is_done);
        // The pass is over, and it is too late to ask the context for a repaint.
        for viewport in output.viewport_output.values_mut() {
            viewport.repaint_delay = viewport.repaint_delay.min(LOOK_AGAIN);
        }
    }
}

/// Takes out of `letters` those that `fonts` has, and says whether there were any.
fn strike_off(letters: &mut BTreeSet<char>, fonts: FontDefinitions) -> bool {
    let before = letters.len();
    let mut fonts = Fonts::new(TextOptions::default(), fonts);
    let mut font = fonts.fonts.font(&FontFamily::Proportional);
    let drawn = font.characters();
    letters.retain(|letter| !drawn.contains_key(letter));
    letters.len() < before
}

/// The first fonts among `candidates` that have those of `letters` which the `own` fonts lack.
fn choose(
    mut letters: BTreeSet<char>,
    own: FontDefinitions,
    candidates: Candidates,
) -> Vec<(String, FontData)> {
    strike_off(&mut letters, own);
    let mut chosen = Vec::new();
    let mut candidates = std::iter::once_with(candidates).flatten();
    while !letters.is_empty()
        && let Some(SystemFont { name, file, index }) = candidates.next()
    {
        let data = Arc::new(FontData { index, ..FontData::from_owned(file) });
        let mut alone = FontDefinitions::empty();
        alone.font_data.insert(name.clone(), Arc::clone(&data));
        alone.families.insert(FontFamily::Proportional, vec![name.clone()]);
        if strike_off(&mut letters, alone) {
            chosen.push((name, Arc::unwrap_or_clone(data)));
        }
    }
    chosen
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::RawInput;

    use super::*;

    /// The names of the fonts that are added to egui's own for `text`.
    fn borrowed_for(text: &str, candidates: Candidates) -> Vec<String> {
        let ctx = Context::default();
        ctx.add_plugin(FallbackFonts::among(candidates));
        for _ in 0..3 {
            ctx.run_ui(RawInput::default(), |ui| _ = ui.label(text)).drop_without_applying_deltas();
        }
        let own = FontDefinitions::builtin_font_names();
        let all = ctx.fonts(|fonts| fonts.definitions().families[&FontFamily::Monospace].clone());
        all.into_iter().filter(|name| !own.contains(&name.as_str())).collect()
    }

    fn three_fonts() -> Box<dyn Iterator<Item = SystemFont>> {
        let useless = FontDefinitions::default().font_data["Hack"].font.to_vec();
        let inter = || damascene_fonts_inter::INTER_VARIABLE.to_vec();
        let fonts = [("Useless", useless), ("First", inter()), ("Second", inter())];
        let font = |(name, file): (&str, _)| SystemFont { name: name.to_owned(), file, index: 0 };
        Box::new(fonts.into_iter().map(font))
    }

    #[test]
    fn only_the_first_font_that_has_a_missing_letter_is_borrowed() {
        assert_eq!(borrowed_for("Việt and 龍", three_fonts), ["First"]);
        assert_eq!(borrowed_for("龍", three_fonts), [""; 0]);
    }

    #[test]
    fn the_systems_fonts_are_left_alone_while_ours_will_do() {
        let never: Candidates = || panic!("the system's fonts were listed");
        assert!(choose("Zoë".chars().collect(), FontDefinitions::default(), never).is_empty());
    }
}
