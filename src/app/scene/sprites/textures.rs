//! Art as Bevy images, made when first needed.

use std::collections::HashMap;

use bevy::{
    asset::RenderAssetUsages,
    ecs::system::SystemParam,
    image::{ImageFilterMode, ImageSampler, ImageSamplerDescriptor},
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use bevy_egui::egui::Color32;

use super::tint;
use crate::app::ui::art::Art;

const PIXELS: u32 = 256;

#[derive(Resource, Default)]
pub struct Cache(HashMap<Art, Handle<Image>>);

#[derive(SystemParam)]
pub struct Textures<'w> {
    cache: ResMut<'w, Cache>,
    images: ResMut<'w, Assets<Image>>,
}

impl Textures<'_> {
    pub fn image(&mut self, art: Art) -> Handle<Image> {
        self.cache.0.entry(art).or_insert_with(|| self.images.add(image_of(art))).clone()
    }

    /// `size` is in hex radii.
    pub fn sprite(&mut self, art: Art, size: f32, colour: Color32) -> Sprite {
        let custom_size = Some(Vec2::splat(size));
        Sprite { image: self.image(art), color: tint(colour), custom_size, ..default() }
    }
}

/// Each mip level is drawn from the vectors, so the art stays crisp at any zoom.
fn image_of(art: Art) -> Image {
    let drawing = art.drawing();
    let levels = PIXELS.ilog2() + 1;
    let mut bytes = Vec::new();
    for level in 0..levels {
        for pixel in drawing.raster(PIXELS >> level).pixels().iter().map(|pixel| pixel.demultiply())
        {
            // A glyph is white even where it is clear, or filtering would give it a dark edge.
            let has_colours = matches!(art, Art::Tile { .. } | Art::Picture(_));
            bytes.extend(if has_colours {
                [pixel.red(), pixel.green(), pixel.blue()]
            } else {
                [255; 3]
            });
            bytes.push(pixel.alpha());
        }
    }
    let size = Extent3d { width: PIXELS, height: PIXELS, depth_or_array_layers: 1 };
    let mut image = Image::new_uninit(
        size,
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    image.data = Some(bytes);
    image.texture_descriptor.mip_level_count = levels;
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        mipmap_filter: ImageFilterMode::Nearest,
        ..ImageSamplerDescriptor::linear()
    });
    image
}
