//! The distribution of any dice expression.

use bevy_egui::egui::{self, Ui, vec2};
use egui_plot::{Bar, BarChart, VLine};

use crate::{
    app::ui::{
        theme,
        widgets::{self, bold, muted},
    },
    dice::{DiceExpr, Distribution, NotationError, SeededDice},
    words::{describe, rolls},
};

const MOST_BARS: usize = 120;

struct Counted {
    dice: DiceExpr,
    summary: String,
    bars: Vec<Bar>,
}

pub struct Expression {
    text: String,
    counted: Result<Counted, NotationError>,
    rolled: Option<(i32, String)>,
}

impl Default for Expression {
    fn default() -> Self {
        Self::of("2D6+1".to_owned())
    }
}

impl Expression {
    fn of(text: String) -> Self {
        let counted = text.parse().map(|dice| {
            let totals = Distribution::of(&dice);
            let shown =
                if totals.iter().count() > MOST_BARS { &totals.trimmed(1e-5) } else { &totals };
            let bars = shown.bins(MOST_BARS).into_iter().map(|(values, chance)| {
                let low = *values.start();
                let high = *values.end();
                let name = format!("{low} or more: {:.2}%", 100.0 * totals.at_least(low));
                let width = (high - low + 1) as f64;
                Bar::new((low + high) as f64 / 2.0, 100.0 * chance / width)
                    .width(0.9 * width)
                    .name(name)
                    .fill(theme::BAR)
            });
            Counted {
                summary: describe::sentence(&rolls::spread(&dice, &totals)),
                bars: bars.collect(),
                dice,
            }
        });
        Self { text, counted, rolled: None }
    }

    pub fn show(&mut self, ui: &mut Ui, source: &mut SeededDice) {
        ui.horizontal(|ui| {
            let field = egui::TextEdit::singleline(&mut self.text).hint_text("2D6+1, 1D8-1D4, D%");
            if ui.add(field.char_limit(600).desired_width(260.0).margin(vec2(8.0, 6.0))).changed() {
                *self = Self::of(std::mem::take(&mut self.text));
            }
            if let Ok(counted) = &self.counted
                && ui.add(widgets::primary("Roll it")).clicked()
            {
                self.rolled = Some(rolls::roll_expression(&counted.dice, source));
            }
            if let Some((_, arithmetic)) = &self.rolled {
                widgets::one_line(ui, bold(arithmetic, 14.0).color(theme::GOLD));
            }
        });
        let counted = match &self.counted {
            Ok(counted) => counted,
            Err(error) => {
                ui.label(muted(describe::sentence(&error.to_string())).color(theme::BAD));
                return;
            }
        };
        ui.label(&counted.summary);
        let plot = widgets::plot("totals", ui.available_height())
            .x_axis_label("Total")
            .y_axis_label("Chance, %");
        plot.show(ui, |plot| {
            plot.bar_chart(BarChart::new("", counted.bars.clone()).color(theme::BAR));
            if let Some((total, _)) = self.rolled {
                plot.vline(VLine::new("Rolled", total).color(theme::GOLD));
            }
        });
    }
}
