//! A draw list as egui's shapes, for a window.

use std::{borrow::Cow, sync::Arc};

use bevy::platform::collections::HashMap;
use bevy_egui::egui::{
    Color32, Mesh, Painter, Rect, Rgba, Shape, TextureId, Vec2, emath::GuiRounding, epaint::Vertex,
    pos2, vec2,
};

use super::{
    Viewport, centre_of,
    drawing::{Depth, Piece, Stamp},
    strips,
};
use crate::{
    app::ui::{art::Art, textures, theme},
    board::Hex,
};

/// The two triangles between four corners.
const QUAD: [u32; 6] = [0, 1, 2, 0, 2, 3];

/// Leaves out what `painter` would clip.
pub fn of(painter: &Painter, pieces: &[(Depth, Piece)], viewport: Viewport) -> Vec<Shape> {
    let seen = viewport.seen(painter.clip_rect());
    let pixels_per_point = painter.pixels_per_point();
    let mut shapes = Vec::new();
    for piece in at_zoom(pieces, viewport.zoom) {
        match *piece {
            Piece::Stamps(art, ref all) => shapes.extend(stamps(painter, art, all, viewport, seen)),
            Piece::Patch(ref hexes, colour) => shapes.extend(patch(hexes, colour, viewport, seen)),
            Piece::Plate { rect, rounding, colour } if rect.intersects(seen) => {
                let rect = viewport.rect_on_screen(rect.intersect(seen.expand(1.0)));
                if rounding > 0.0 {
                    shapes.push(Shape::rect_filled(
                        rect,
                        rounding * viewport.zoom,
                        blended(colour),
                    ));
                } else {
                    add_block(&mut shapes, rect.round_to_pixels(pixels_per_point), blended(colour));
                }
            }
            Piece::Number { centre, height, value, colour } if seen.contains(centre) => {
                // Whole sizes keep zooming from filling the font's atlas.
                let font = theme::bold((height * viewport.zoom).round());
                let galley = painter.layout_no_wrap(value.to_string(), font, colour);
                let corner = viewport.to_screen(centre) - galley.size() / 2.0;
                shapes.push(Shape::galley(corner, galley, colour));
            }
            Piece::Plate { .. } | Piece::Number { .. } => {}
        }
    }
    shapes
}

/// The pieces that show. Those of a flat layer are one for each art, where they were one for each row.
fn at_zoom(pieces: &[(Depth, Piece)], zoom: f32) -> Vec<Cow<'_, Piece>> {
    let mut shown: Vec<Cow<'_, Piece>> = Vec::with_capacity(pieces.len());
    let mut firsts = HashMap::new();
    for ((layer, _), piece) in pieces.iter().filter(|((layer, _), _)| zoom >= layer.least_zoom()) {
        let next = shown.len();
        if let Piece::Stamps(art, stamps) = piece
            && layer.is_flat_at(zoom)
            && let Some(first) = shown.get_mut(*firsts.entry((layer, art)).or_insert(next))
            && let Piece::Stamps(_, all) = first.to_mut()
        {
            all.extend(stamps);
        } else {
            shown.push(Cow::Borrowed(piece));
        }
    }
    shown
}

/// Far cheaper than a rectangle with smoothed edges, for the hundreds of bars in a large battle.
fn add_block(shapes: &mut Vec<Shape>, rect: Rect, colour: Color32) {
    if !matches!(shapes.last(), Some(Shape::Mesh(mesh)) if mesh.texture_id == TextureId::default())
    {
        shapes.push(Shape::mesh(Mesh::default()));
    }
    if let Some(Shape::Mesh(mesh)) = shapes.last_mut() {
        Arc::make_mut(mesh).add_colored_rect(rect, colour);
    }
}

fn stamps(
    painter: &Painter,
    art: Art,
    stamps: &[Stamp],
    viewport: Viewport,
    seen: Rect,
) -> Option<Shape> {
    const UVS: [Vec2; 4] = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)];
    let is_seen = |it: &&Stamp| seen.expand(0.75 * it.size.abs().max_elem()).contains(it.centre);
    let count = Some(stamps.iter().filter(is_seen).count()).filter(|&count| count > 0)?;
    let mut mesh = Mesh::default();
    mesh.reserve_vertices(4 * count);
    mesh.reserve_triangles(2 * count);
    let mut last_tint = (Color32::WHITE, Color32::WHITE);
    for stamp in stamps.iter().filter(is_seen) {
        if stamp.tint != last_tint.0 {
            last_tint = (stamp.tint, blended(stamp.tint));
        }
        let first = mesh.vertices.len() as u32;
        mesh.indices.extend(QUAD.map(|corner| first + corner));
        for (corner, uv) in stamp.corners().into_iter().zip(UVS) {
            let pos = viewport.to_screen(corner);
            mesh.vertices.push(Vertex { pos, uv: pos2(uv.x, uv.y), color: last_tint.1 });
        }
    }
    let widest = stamps.iter().map(|stamp| stamp.size.abs().max_elem()).fold(0.0, f32::max);
    mesh.texture_id = textures::for_zooming(painter.ctx(), art, widest * viewport.zoom);
    Some(Shape::Mesh(Arc::new(mesh)))
}

fn patch(hexes: &[Hex], colour: Color32, viewport: Viewport, seen: Rect) -> Option<Shape> {
    let mut mesh = Mesh::default();
    let colour = blended(colour);
    let is_seen = |hex: &Hex| seen.expand(1.0).contains(centre_of(*hex));
    for corners in strips::of(hexes.iter().copied().filter(is_seen)) {
        let first = mesh.vertices.len() as u32;
        mesh.indices.extend(QUAD.map(|corner| first + corner));
        for corner in corners {
            mesh.colored_vertex(viewport.to_screen(corner), colour);
        }
    }
    (!mesh.is_empty()).then(|| Shape::Mesh(Arc::new(mesh)))
}

/// bevy_egui blends in linear light, where a translucent colour comes out murky. This is the colour
/// that gives over middling ground what `colour` gives in an exported picture.
fn blended(colour: Color32) -> Color32 {
    const GROUND: f32 = 0.35;
    if colour.is_opaque() {
        return colour;
    }
    let linear = |gamma: f32| gamma.powf(2.2);
    let [red, green, blue, alpha] = colour.to_normalized_gamma_f32();
    let through = linear(1.0 - alpha);
    let added = |channel: f32| {
        let over = linear((channel + (1.0 - alpha) * GROUND).min(1.0)) - through * linear(GROUND);
        Color32::from(Rgba::from_gray(over.max(0.0))).r()
    };
    let alpha = (255.0 * (1.0 - through)).round() as u8;
    Color32::from_rgba_premultiplied(added(red), added(green), added(blue), alpha)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::scene::drawing::{Drawing, Layer};

    #[test]
    fn from_afar_the_rows_of_a_wood_are_one_piece_for_each_kind_of_tree() {
        let mut drawing = Drawing::default();
        for row in 0..20 {
            let tree = Art::Stencil(["blob", "crag"][row as usize % 2]);
            drawing.stamp((Layer::Standing, row), tree, Stamp::at(pos2(0.0, row as f32), 1.0));
        }
        let pieces = drawing.finish();
        let sizes = |zoom| -> Vec<usize> {
            let size = |it: Cow<'_, Piece>| match &*it {
                Piece::Stamps(_, stamps) => stamps.len(),
                _ => 0,
            };
            at_zoom(&pieces, zoom).into_iter().map(size).collect()
        };
        assert_eq!((sizes(6.0), sizes(30.0)), (vec![10; 2], vec![1; 20]));
    }
}
