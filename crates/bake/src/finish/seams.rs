//! Makes the two sides of a seam agree, where a smooth surface is cut in the atlas.

use glam::{Vec2, Vec3};
use rayon::prelude::*;

use super::{Image, State};
use crate::{BakeError, Monitor, atlas::Atlas, world::World};

const ROUNDS: usize = 8;

/// The four pixels of a page that bilinear filtering reads at a point, and their weights.
struct Taps {
    page: usize,
    pixels: [(u32, f32); 4],
}

/// One triangle's side of an edge, with its ends in a fixed order.
struct Side {
    page: usize,
    flat: [Vec2; 2],
    ends: [Vec3; 2],
    normals: [Vec3; 2],
    /// From the edge to a point just inside the triangle and above it.
    inwards: Vec3,
}

pub(crate) fn stitch(
    images: &mut [Image],
    world: &World,
    atlas: &Atlas,
    monitor: &Monitor,
) -> Result<(), BakeError> {
    // For each edge, a hash of where it is in the world and one of where it is in the atlas.
    let keys = |id: u32| {
        let triangle = world.triangle(id);
        let (page, flat) = atlas.place(triangle).filter(|_| !monitor.is_cancelled())?;
        let (spots, pixels) = (
            triangle.corners.map(spot),
            flat.0.map(|corner| spot(corner.extend(page as f32)) as u32),
        );
        Some([(0, 1), (1, 2), (2, 0)].map(|(a, b)| {
            (
                spots[a].wrapping_add(spots[b]),
                pixels[a].wrapping_add(pixels[b]),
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
    let runs = edges
        .par_chunk_by(|a, b| a.0 == b.0)
        .filter(|run| run[0].1 != run[run.len() - 1].1 && !monitor.is_cancelled());
    let pairs = runs.flat_map_iter(|run| {
        let sides: Vec<_> = run
            .iter()
            .take(8)
            .filter_map(|&(.., edge)| Side::new(edge, world, atlas))
            .collect();
        let pairs = sides
            .iter()
            .enumerate()
            .flat_map(|(i, a)| sides[..i].iter().map(move |b| (a, b)));
        pairs
            .filter(|(a, b)| a.is_seam_with(b))
            .flat_map(|(a, b)| points_along(a, b, images, world))
            .collect::<Vec<_>>()
    });
    let pairs: Vec<_> = pairs.collect();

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

/// A hash of a position to the millimetre. The shift keeps round numbers off the rounding edge.
fn spot(position: Vec3) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytemuck::bytes_of(
        &(position * 1000.0 + 0.37).floor().as_ivec3(),
    ))
}

fn points_along(a: &Side, b: &Side, images: &[Image], world: &World) -> Vec<[Taps; 2]> {
    let length = |side: &Side| side.flat[0].distance(side.flat[1]);
    let (count, mut tracer) = (
        (2.0 * length(a).max(length(b))).ceil() as u32,
        world.bvh.tracer(),
    );
    let point = |i: u32| {
        let along = (i as f32 + 0.5) / count as f32;
        let taps = [a.taps(along, images)?, b.taps(along, images)?];
        // A wall with no thickness may stand right on the seam.
        let at = a.ends[0].lerp(a.ends[1], along);
        tracer.sees(at + a.inwards, at + b.inwards).then_some(taps)
    };
    (0..count).filter_map(point).collect()
}

impl Side {
    fn new(edge: u32, world: &World, atlas: &Atlas) -> Option<Self> {
        let triangle = world.triangle(edge / 3);
        let (page, flat) = atlas.place(triangle)?;
        let mut corners = [edge % 3, (edge + 1) % 3].map(|corner| corner as usize);
        corners.sort_by_key(|&corner| spot(triangle.corners[corner]));
        let ends = corners.map(|corner| triangle.corners[corner]);
        let across = (triangle.corners[(edge as usize + 2) % 3] - ends[0])
            .reject_from(ends[1] - ends[0])
            .normalize_or_zero();
        let inwards = (across + triangle.normal) * (0.002 + triangle.clearance());
        Some(Self {
            page,
            flat: corners.map(|c| flat.0[c]),
            ends,
            normals: corners.map(|c| triangle.normals[c]),
            inwards,
        })
    }

    fn is_seam_with(&self, other: &Self) -> bool {
        (0..2).all(|end| self.normals[end].dot(other.normals[end]) > 0.995)
            && (self.page != other.page
                || (0..2).any(|end| self.flat[end].distance(other.flat[end]) > 0.01))
    }

    /// `None` under a wall, where the two sides are different rooms.
    fn taps(&self, along: f32, images: &[Image]) -> Option<Taps> {
        let image = &images[self.page];
        let at = (self.flat[0].lerp(self.flat[1], along) - 0.5).max(Vec2::ZERO);
        let pixels = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| {
            let index = image.index((at + corner).as_uvec2().min(image.size - 1));
            (
                index as u32,
                (1.0 - (at.fract() - corner).abs()).element_product(),
            )
        });
        let is_open = |&(index, weight): &(u32, f32)| {
            weight < 0.01 || image.states[index as usize] == State::Lit
        };
        pixels.iter().all(is_open).then_some(Taps {
            page: self.page,
            pixels,
        })
    }
}
