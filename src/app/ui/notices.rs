//! Messages that show over any screen: good news for a moment, and faults until dismissed.

use bevy::prelude::Resource;
use bevy_egui::egui::{self, Align2, Color32, Context, Order, RichText, Ui, vec2};

use super::theme;
use crate::files::Scribe;

const NEWS_SECONDS: f64 = 5.0;

#[derive(Resource, Default)]
pub struct Notices {
    /// A fault that shows for as long as it holds.
    pub standing: Option<String>,
    faults: Vec<String>,
    /// With the time at which it was first shown.
    news: Option<(String, Option<f64>)>,
}

impl Notices {
    pub fn tell(&mut self, news: String) {
        self.news = Some((news, None));
    }

    pub fn warn(&mut self, fault: String) {
        self.faults.retain(|earlier| *earlier != fault);
        self.faults.push(fault);
    }

    /// Says how the writing of a file went.
    pub fn saved(&mut self, path: &std::path::Path, result: Result<(), impl ToString>) {
        match result {
            Ok(()) => self.tell(format!("Saved as {}", path.display())),
            Err(fault) => self.warn(fault.to_string()),
        }
    }

    pub fn show(&mut self, ctx: &Context) {
        let now = ctx.input(|input| input.time);
        let has_moved_on = ctx.input(|input| input.pointer.any_pressed());
        self.news.take_if(|(_, since)| {
            (has_moved_on && since.is_some()) || now - *since.get_or_insert(now) > NEWS_SECONDS
        });
        if self.standing.is_none() && self.faults.is_empty() && self.news.is_none() {
            return;
        }
        let area = egui::Area::new("notices".into())
            .order(Order::Tooltip)
            .interactable(!self.faults.is_empty())
            .anchor(Align2::CENTER_TOP, vec2(0.0, 54.0));
        area.show(ctx, |ui| {
            ui.set_width((ctx.content_rect().width() - 40.0).clamp(50.0, 620.0));
            self.standing.iter().for_each(|fault| notice(ui, fault, theme::BAD, |_| ()));
            self.faults.retain(|fault| {
                !notice(ui, fault, theme::BAD, |ui| ui.button("Dismiss").clicked())
            });
            if self.standing.is_some() {
                // Whoever has put it up tries the write again.
                ctx.request_repaint_after(Scribe::RETRY);
            }
            if let Some((news, since)) = &self.news {
                notice(ui, news, theme::GOOD, |_| ());
                ctx.request_repaint_after_secs(
                    (since.unwrap_or(now) + NEWS_SECONDS - now) as f32 + 0.1,
                );
            }
        });
    }
}

fn notice<R>(ui: &mut Ui, text: &str, colour: Color32, below: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = egui::Frame::new()
        .fill(theme::PANEL)
        .stroke((1.5, colour))
        .corner_radius(10.0)
        .inner_margin(10);
    let contents = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(text).color(colour));
        below(ui)
    };
    frame.show(ui, contents).inner
}
