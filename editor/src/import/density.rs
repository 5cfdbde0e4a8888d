//! Keeps the first bake of a large level quick, and within the baker's limits.

use duskline::baked::{Lightmaps, tooling::Shape};
use fyrox::scene::graph::Graph;

use super::parts::{Content, Part};

/// The texels that an imported level gets at most, until the designer asks for more.
const BUDGET: f32 = 2e6;
/// The share of an atlas that the baker's own unwrapping fills, roughly.
const FILL: f32 = 0.6;

/// The texel scale that fits `parts` into the budget, if the scene's density does not.
pub(super) fn texel_scale(graph: &Graph, parts: &[Part]) -> Option<f32> {
    let found = Lightmaps::find(graph).map(|(_, lightmaps)| *lightmaps.density);
    let density = found.unwrap_or(*Lightmaps::default().density);
    let area: f32 = parts.iter().map(atlas_area).sum();
    let scale = (BUDGET / area).sqrt() / density;
    (scale < 1.0).then(|| (scale * 100.0).floor().max(1.0) / 100.0)
}

/// In square metres, with the gaps between its charts.
fn atlas_area(part: &Part) -> f32 {
    let Content::Mesh {
        pieces,
        is_glass: false,
    } = &part.content
    else {
        return 0.0;
    };
    let (mut area, mut fill) = (0.0, 0.0);
    for shape in pieces.iter().filter_map(|piece| Shape::of(&piece.data)) {
        for triangle in &shape.triangles {
            let [a, b, c] = triangle.map(|v| shape.positions[v as usize]);
            area += (b - a).cross(c - a).length() / 2.0;
            let [a, b, c] = triangle.map(|v| {
                shape
                    .lightmap_uvs
                    .get(v as usize)
                    .copied()
                    .unwrap_or_default()
            });
            fill += (b - a).perp_dot(c - a).abs() / 2.0;
        }
    }
    // Less than this is one object's corner of a shared atlas, which the baker crops to.
    area / if (0.05..=1.0).contains(&fill) {
        fill
    } else {
        FILL
    }
}
