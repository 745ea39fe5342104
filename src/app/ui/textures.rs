//! Art as egui's textures, made when first needed.

use std::sync::Arc;

use bevy_egui::egui::{
    Color32, ColorImage, Context, Id, TextureHandle, TextureId, TextureOptions,
    ecolor::{gamma_u8_from_linear_f32, linear_f32_from_gamma_u8},
};

use super::art::Art;

/// `art` for a `width` in points that stays as it is, so small art is made to the very pixel.
pub fn sharp(ctx: &Context, art: Art, width: f32) -> TextureId {
    match (width * ctx.pixels_per_point()).round().max(1.0) as u32 {
        small @ ..=32 => texture(ctx, art, small),
        large => texture(ctx, art, large.next_multiple_of(8)),
    }
}

/// `art` for a `width` that changes. The sizes go up by a third at a time, so that they are few.
pub fn for_zooming(ctx: &Context, art: Art, width: f32) -> TextureId {
    const STEP: f32 = 4.0 / 3.0;
    let steps = (width * ctx.pixels_per_point()).max(4.0).log(STEP).ceil();
    texture(ctx, art, STEP.powf(steps).round() as u32)
}

fn texture(ctx: &Context, art: Art, pixels: u32) -> TextureId {
    let pixels = pixels.min(art.most_pixels());
    let id = Id::new((art, pixels));
    // A handle's own clone and drop each lock the list of textures.
    let texture = ctx.data(|data| data.get_temp::<Arc<TextureHandle>>(id)).unwrap_or_else(|| {
        let texture = ctx.load_texture("art", image_of(art, pixels), TextureOptions::LINEAR);
        let texture = Arc::new(texture);
        ctx.data_mut(|data| data.insert_temp(id, Arc::clone(&texture)));
        texture
    });
    texture.id()
}

/// bevy_egui blends in linear light, so the alpha is multiplied in there. Otherwise all that is
/// light would have a dark edge.
fn image_of(art: Art, pixels: u32) -> ColorImage {
    let raster = art.raster(pixels);
    let colours = raster.pixels().iter().map(|pixel| {
        let plain = pixel.demultiply();
        let faded = |channel: u8| match plain.alpha() {
            0 => 0,
            u8::MAX => channel,
            alpha => gamma_u8_from_linear_f32(
                linear_f32_from_gamma_u8(channel) * f32::from(alpha) / 255.0,
            ),
        };
        let [red, green, blue] = [plain.red(), plain.green(), plain.blue()].map(faded);
        Color32::from_rgba_premultiplied(red, green, blue, plain.alpha())
    });
    ColorImage::new([raster.width() as usize; 2], colours.collect())
}
