//! The look that all plots share.

use egui_plot::{AxisHints, GridInput, GridMark, Plot};

use crate::app::ui::theme;

/// A plot that stays put, so that scrolling over it scrolls the page.
pub fn plot(id: &str, height: f32) -> Plot<'static> {
    let label = |mark: GridMark, _: &_| ((mark.value * 1e9).round() / 1e9 + 0.0).to_string();
    Plot::new(id)
        .height(height.max(60.0))
        .grid_color(theme::LINE)
        .x_grid_spacer(|input| marks(&input, 1.0))
        .y_grid_spacer(|input| marks(&input, 0.0))
        .custom_x_axes(vec![AxisHints::new_x().label_spacing(10.0..=12.0).formatter(label)])
        .custom_y_axes(vec![AxisHints::new_y().label_spacing(8.0..=10.0).formatter(label)])
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
}

/// Steps of 1, 2 or 5 times a power of ten. The stock tenfold steps often leave a single label.
fn marks(input: &GridInput, least_step: f64) -> Vec<GridMark> {
    const MOST_MARKS: u32 = 8;
    let (low, high) = input.bounds;
    let rough = ((high - low) / f64::from(MOST_MARKS)).max(least_step).max(1e-9);
    let steps = [1.0, 2.0, 5.0, 10.0].map(|digit| digit * 10_f64.powf(rough.log10().floor()));
    let step_size = steps.into_iter().find(|&step| step >= rough).unwrap_or(rough);
    let values =
        (0..=MOST_MARKS).map(|index| ((low / step_size).ceil() + f64::from(index)) * step_size);
    values.take_while(|&value| value <= high).map(|value| GridMark { value, step_size }).collect()
}
