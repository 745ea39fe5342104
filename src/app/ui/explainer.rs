//! Explains whichever game term the pointer rests on. It reads the text that has been painted, so
//! no panel has to mark its own.

use std::sync::Arc;

use bevy::prelude::Resource;
use bevy_egui::egui::{
    Align2, Area, Context, Frame, Id, LayerId, Order, Pos2, Rect, RichText, Shape,
    epaint::TextShape, text::CCursor, vec2,
};

use super::{theme, widgets::bold};
use crate::{
    content::Setup,
    words::{describe, glossary},
};

const REST_SECONDS: f32 = 0.6;

/// The setup of the battle on the screen, whose statuses are explained too.
#[derive(Resource, Default)]
pub struct Homebrew(pub Option<Arc<Setup>>);

impl Homebrew {
    /// Each name with its meaning.
    fn statuses(&self) -> Vec<(String, String)> {
        let Some(content) = self.0.as_ref().map(|setup| &setup.content) else { return Vec::new() };
        let meaning = |status| describe::sentence(&describe::status(content, status)) + ".";
        content.statuses.iter().map(|status| (status.name.clone(), meaning(status))).collect()
    }
}

struct Explanation {
    name: String,
    meaning: String,
    place: Rect,
}

fn explain(text: &TextShape, pointer: Pos2, statuses: &[(String, String)]) -> Option<Explanation> {
    let galley = &text.galley;
    let origin = text.pos.to_vec2();
    let words = galley.text();
    let (offset, _) = words
        .char_indices()
        .nth(galley.cursor_from_pos(pointer.to_vec2() - origin).index.into())?;
    let status = || {
        statuses.iter().find_map(|(name, meaning)| {
            let (start, _) = words
                .match_indices(name.as_str())
                .find(|(start, _)| (*start..start + name.len()).contains(&offset))?;
            Some((name.as_str(), meaning.as_str(), start..start + name.len()))
        })
    };
    let (name, meaning, span) = status().or_else(|| {
        glossary::term_at(words, offset).map(|(term, span)| (term.forms[0], term.meaning, span))
    })?;
    let [start, end] = [span.start, span.end]
        .map(|byte| galley.pos_from_cursor(CCursor::new(words[..byte].chars().count())));
    let place = start.union(end).translate(origin);
    place.expand(1.0).contains(pointer).then(|| Explanation {
        name: describe::sentence(name),
        meaning: meaning.to_owned(),
        place,
    })
}

/// Call it after all else is drawn.
pub fn show(ctx: &Context, homebrew: &Homebrew) {
    let (pointer, rested) = ctx.input(|input| {
        (
            input.pointer.hover_pos().filter(|_| !input.pointer.any_down()),
            input.pointer.time_since_last_movement().min(input.pointer.time_since_last_click()),
        )
    });
    let Some(pointer) = pointer.filter(|_| !ctx.text_edit_focused()) else { return };
    if rested < REST_SECONDS {
        return ctx.request_repaint_after_secs(REST_SECONDS - rested);
    }
    let layer = ctx.layer_id_at(pointer).unwrap_or(LayerId::background());
    let under: Vec<TextShape> = ctx.graphics(|graphics| {
        let shapes = graphics.get(layer).into_iter().flat_map(|list| list.all_entries());
        let texts =
            shapes.filter(|shape| shape.clip_rect.contains(pointer)).filter_map(
                |shape| match &shape.shape {
                    Shape::Text(text)
                        if text.galley.rect.translate(text.pos.to_vec2()).contains(pointer) =>
                    {
                        Some(text.clone())
                    }
                    _ => None,
                },
            );
        texts.collect()
    });
    let Some(Explanation { name, meaning, place }) =
        under.last().and_then(|text| explain(text, pointer, &homebrew.statuses()))
    else {
        return;
    };
    // A widget's own tooltip goes below the pointer, so this goes above.
    let (pivot, at) = if place.top() > 110.0 {
        (Align2::LEFT_BOTTOM, place.left_top() - vec2(0.0, 6.0))
    } else {
        (Align2::RIGHT_TOP, place.left_top() - vec2(8.0, 0.0))
    };
    Area::new(Id::new(("term", &name)))
        .order(Order::Tooltip)
        .interactable(false)
        .pivot(pivot)
        .fixed_pos(at)
        .show(ctx, |ui| {
            Frame::popup(ui.style()).stroke((1.0, theme::ACCENT)).show(ui, |ui| {
                ui.set_max_width(280.0);
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.label(bold(name, 12.5).color(theme::ACCENT));
                ui.label(RichText::new(meaning).size(12.0));
            });
        });
    ctx.layer_painter(layer).hline(place.x_range(), place.bottom(), (1.0, theme::ACCENT));
}
