//! Makes the two sides of a seam agree, where a smooth surface is cut in the atlas.
//!
//! A ray just past the border of a chart finds the surface that goes on from there. So the two
//! sides need share no edge, and tiles of different sizes are joined too.

use glam::{Vec2, Vec3};
use rayon::prelude::*;

use super::{Image, State};
use crate::{
    BakeError, Monitor,
    atlas::Atlas,
    trace::Tracer,
    world::{Triangle, World},
};

const ROUNDS: usize = 8;
/// How far past a border the other side is looked for, in metres.
const STEP: f32 = 0.002;
/// Shading normals that differ by more than this cosine make a crease, which is no seam.
const SMOOTH: f32 = 0.995;

/// The four pixels of a page that bilinear filtering reads at a point, and their weights.
struct Taps {
    page: usize,
    pixels: [(u32, f32); 4],
}

pub(crate) fn stitch(
    images: &mut [Image],
    world: &World,
    atlas: &Atlas,
    monitor: &Monitor,
) -> Result<(), BakeError> {
    let borders = borders(world, atlas, monitor)?.into_par_iter();
    let pairs: Vec<_> = borders
        .filter(|_| !monitor.is_cancelled())
        .filter_map(|edge| pairs_along(edge, images, world, atlas))
        .flatten_iter()
        .collect();

    // Each step makes the least change to the pixels that closes the gap at one point (Kaczmarz).
    for _ in 0..ROUNDS {
        monitor.check()?;
        for [a, b] in &pairs {
            let read = |taps: &Taps| {
                taps.pixels
                    .iter()
                    .map(|&(i, weight)| images[taps.page].light[i as usize] * weight)
                    .sum::<Vec3>()
            };
            let stiffness: f32 = a
                .pixels
                .iter()
                .chain(&b.pixels)
                .map(|(_, weight)| weight * weight)
                .sum();
            let gap = (read(b) - read(a)) / stiffness;
            for (taps, change) in [(a, gap), (b, -gap)] {
                for (index, weight) in taps.pixels {
                    let light = &mut images[taps.page].light[index as usize];
                    *light = (*light + change * weight).max(Vec3::ZERO);
                }
            }
        }
    }
    Ok(())
}

/// The edges at which charts end, each as three times its triangle plus its first corner.
fn borders(world: &World, atlas: &Atlas, monitor: &Monitor) -> Result<Vec<u32>, BakeError> {
    // For each edge, a hash of where it is in the world and in the atlas.
    let keys = |id: u32| {
        let triangle = world.triangle(id);
        let (page, flat) = atlas.place(triangle).filter(|_| !monitor.is_cancelled())?;
        let hashes = [0, 1, 2].map(|corner| {
            let pixel = flat.0[corner].extend(page as f32);
            spot(triangle.corners[corner]) ^ spot(pixel).rotate_left(1)
        });
        Some([0, 1, 2].map(|a| {
            (
                hashes[a].wrapping_add(hashes[(a + 1) % 3]),
                3 * id + a as u32,
            )
        }))
    };
    let mut edges: Vec<_> = (0..world.triangles.len() as u32)
        .into_par_iter()
        .filter_map(keys)
        .flatten_iter()
        .collect();
    monitor.check()?;
    edges.par_sort_unstable();
    let lone = edges
        .chunk_by(|a, b| a.0 == b.0)
        .filter(|run| run.len() == 1);
    Ok(lone.map(|run| run[0].1).collect())
}

/// A hash of a position to the millimetre. The shift keeps round numbers off the rounding edge.
fn spot(position: Vec3) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytemuck::bytes_of(
        &(position * 1000.0 + 0.37).floor().as_ivec3(),
    ))
}

/// Points on a border, one for each texel, as its own chart and the one beyond it read them.
fn pairs_along(
    edge: u32,
    images: &[Image],
    world: &World,
    atlas: &Atlas,
) -> Option<Vec<[Taps; 2]>> {
    let triangle = world.triangle(edge / 3);
    let (page, flat) = atlas.place(triangle)?;
    let corners = [0, 1, 2].map(|step| ((edge % 3 + step) % 3) as usize);
    let [from, to, apex] = corners.map(|corner| triangle.corners[corner]);
    let [start, end, _] = corners.map(|corner| flat.0[corner]);
    let outwards = (from - apex).reject_from(to - from).try_normalize()?;
    let texel = from.distance(to) / start.distance(end);
    let step = STEP.min(texel / 16.0) + triangle.clearance();

    let (count, mut tracer) = (start.distance(end).ceil() as u32, world.bvh.tracer());
    let pair = |i: u32| {
        // The other side runs the other way, so its points fall between these.
        let along = (i as f32 + 0.25) / count as f32;
        let (point, own) = (from.lerp(to, along), start.lerp(end, along));
        let own_taps = Taps::at(page, own, images)?;
        let other = beyond(triangle, point, outwards * step, world, &mut tracer)?;
        let (other_page, other_flat) = atlas.place(other)?;
        let weights = other.weights(point);
        let theirs: Vec2 = (0..3).map(|i| other_flat.0[i] * weights[i]).sum();
        let is_cut = other_page != page || theirs.distance(own) > 0.01;
        is_cut.then_some([own_taps, Taps::at(other_page, theirs, images)?])
    };
    Some((0..count).filter_map(pair).collect())
}

/// The triangle that goes on smoothly from a `point` on the edge of another, one `step` out.
fn beyond<'a>(
    triangle: &Triangle,
    point: Vec3,
    step: Vec3,
    world: &'a World,
    tracer: &mut Tracer,
) -> Option<&'a Triangle> {
    let (length, up) = (step.length(), triangle.normal);
    let (inside, outside) = (point - step + up * length, point + step + up * 2.0 * length);
    let hit = tracer.nearest(outside, -up)?;
    let other = world.triangle(hit.triangle);
    // A decal that floats just over a floor is another surface.
    let touches = other.normal.dot(point - other.corners[0]).abs() < length / 4.0;
    let is_smooth = other
        .shading_normal(point)
        .dot(triangle.shading_normal(point))
        > SMOOTH;
    // A wall with no thickness may stand right on the seam.
    (hit.distance < 4.0 * length && touches && is_smooth && tracer.sees(inside, outside))
        .then_some(other)
}

impl Taps {
    /// `None` under a wall, where the two sides are different rooms.
    fn at(page: usize, point: Vec2, images: &[Image]) -> Option<Self> {
        let image = &images[page];
        let at = (point - 0.5).max(Vec2::ZERO);
        let pixels = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| {
            let index = image.index((at + corner).as_uvec2().min(image.size - 1));
            let weight = (1.0 - (at.fract() - corner).abs()).element_product();
            (index as u32, weight)
        });
        let is_open = |&(index, weight): &(u32, f32)| {
            weight < 0.01 || image.states[index as usize] == State::Lit
        };
        pixels.iter().all(is_open).then_some(Self { page, pixels })
    }
}
