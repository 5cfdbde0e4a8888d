//! Finds the triangle under each texel of the atlas.

use std::ops::Range;

use glam::{Mat2, UVec2, Vec2, Vec3};
use rayon::prelude::*;

use super::{Room, Texel, Texels, Tile};
use crate::{
    BakeError, Monitor,
    atlas::{Atlas, raster::Flat},
    region::Region,
    sampling,
    world::World,
};

/// Rows in a band, the unit of parallel work, and the side of a tile.
const BAND: u32 = 8;
/// A texel whose centre is this near to a triangle may hold part of it.
const REACH: f32 = 0.71;
/// Moves centres off the round coordinates at which walls tend to stand.
const NUDGE: Vec2 = Vec2::new(0.0063, 0.0041);

struct Placer<'a> {
    world: &'a World<'a>,
    flats: Vec<Flat>,
    steps: Vec<[Vec3; 2]>,
}

pub(super) fn place(
    world: &World,
    atlas: &Atlas,
    antialias: f32,
    monitor: &Monitor,
) -> Result<Texels, BakeError> {
    let mut placer = Placer {
        world,
        flats: Vec::new(),
        steps: Vec::new(),
    };
    let mut bands: Vec<_> = atlas
        .pages
        .iter()
        .map(|size| vec![Vec::new(); size.y.div_ceil(BAND) as usize])
        .collect();
    for (id, triangle) in (0u32..).zip(&world.triangles) {
        monitor.check()?;
        let place = atlas
            .place(triangle)
            .filter(|(_, flat)| flat.area().abs() > 1e-9);
        let mut steps = [Vec3::ZERO; 2];
        if let Some((page, flat)) = place {
            let ([a, b, c], [p, q, r]) = (triangle.corners, flat.0);
            let inverse = Mat2::from_cols(q - p, r - p).inverse();
            steps =
                [inverse.x_axis, inverse.y_axis].map(|step| (b - a) * step.x + (c - a) * step.y);
            let (low, high) = flat.bounds();
            let (first, last) = (
                (low.y - REACH) as u32 / BAND,
                (high.y + REACH) as u32 / BAND,
            );
            bands[page]
                .iter_mut()
                .take(last as usize + 1)
                .skip(first as usize)
                .for_each(|band| band.push(id));
        }
        placer.flats.push(place.unwrap_or_default().1);
        placer.steps.push(steps);
    }

    let bands: Vec<_> = (0u32..)
        .zip(&bands)
        .flat_map(|(page, bands)| (0u32..).zip(bands).map(move |band| (page, band)))
        .collect();
    let placed = bands.into_par_iter().map(|(page, (band, triangles))| {
        let size = atlas.pages[page as usize];
        monitor.check().map(|()| {
            placer.band(
                page,
                size.x,
                band * BAND..size.y.min((band + 1) * BAND),
                triangles,
            )
        })
    });
    let placed: Vec<_> = placed.collect::<Result<_, _>>()?;
    let (mut all, mut tiles) = (
        Vec::with_capacity(placed.iter().map(|band| band.0.len()).sum()),
        Vec::new(),
    );
    for (texels, band) in placed {
        let start = all.len();
        tiles.extend(band.into_iter().map(|tile| Tile {
            texels: start + tile.texels.start..start + tile.texels.end,
            ..tile
        }));
        all.extend(texels);
        monitor.check()?;
    }
    Ok(Texels {
        all,
        links: Vec::new(),
        tiles,
        steps: placer.steps,
        antialias,
    })
}

impl Placer<'_> {
    fn band(
        &self,
        page: u32,
        width: u32,
        rows: Range<u32>,
        triangles: &[u32],
    ) -> (Vec<Texel>, Vec<Tile>) {
        let index = |pixel: UVec2| ((pixel.y - rows.start) * width + pixel.x) as usize;
        // For each texel, the nearest triangle and the square of its distance.
        let mut owners = vec![(u32::MAX, REACH * REACH); (width * BAND) as usize];
        for &id in triangles {
            let flat = &self.flats[id as usize];
            flat.visit(REACH, width, rows.clone(), |pixel, centre| {
                let owner = &mut owners[index(pixel)];
                if owner.1 > 0.0 {
                    let distance = flat
                        .nearest(centre + NUDGE)
                        .distance_squared(centre + NUDGE);
                    *owner = if distance < owner.1 {
                        (id, distance)
                    } else {
                        *owner
                    };
                }
            });
        }
        // A texel that hangs over the edge of its chart is left to dilation, if there is a
        // neighbour on the same plane to dilate from.
        let is_needed = |pixel: UVec2| {
            let (id, distance) = owners[index(pixel)];
            let stands_in = |other: UVec2| {
                (other.x < width && rows.contains(&other.y)) && {
                    let (other, distance) = owners[index(other)];
                    distance == 0.0
                        && self
                            .world
                            .triangle(other)
                            .normal
                            .dot(self.world.triangle(id).normal)
                            > 0.99
                }
            };
            id != u32::MAX
                && (distance < 0.01 || !super::links::around(pixel).into_iter().any(stands_in))
        };

        let (mut texels, mut tiles, mut block) = (Vec::new(), Vec::new(), Vec::new());
        for left in (0..width).step_by(BAND as usize) {
            let pixels = rows
                .clone()
                .flat_map(|y| (left..width.min(left + BAND)).map(move |x| UVec2::new(x, y)));
            block.extend(
                pixels
                    .filter(|&pixel| is_needed(pixel))
                    .map(|pixel| self.texel(page, pixel, owners[index(pixel)].0)),
            );
            while let Some(&first) = block.first() {
                let [right, down] = self.steps[first.triangle as usize];
                let (start, span) = (texels.len(), 12.0 * right.length().max(down.length()));
                let belongs = |t: &mut Texel| {
                    t.origin.distance_squared(first.origin) <= span * span
                        && t.normal.dot(first.normal) > 0.6
                };
                texels.extend(block.extract_if(.., belongs));
                let mut region = Region::of(
                    texels[start..]
                        .iter()
                        .map(|texel: &Texel| (texel.origin, texel.normal)),
                );
                // Samples stray from the origins by up to this much.
                region.radius += span / 8.0;
                tiles.push(Tile {
                    texels: start..texels.len(),
                    region,
                });
            }
        }
        (texels, tiles)
    }

    fn texel(&self, page: u32, pixel: UVec2, id: u32) -> Texel {
        let (triangle, flat, [right, down]) = (
            self.world.triangle(id),
            &self.flats[id as usize],
            self.steps[id as usize],
        );
        // The origin keeps clear of the edges, where another surface may meet this one.
        let margin = (2.0 * triangle.clearance() / right.length().min(down.length())).max(0.01);
        let at = flat.shrunk(margin).nearest(pixel.as_vec2() + 0.5 + NUDGE) - flat.0[0];
        // Through weights, since rounding would carry a point off a triangle that is a sliver in the atlas.
        let weights = triangle
            .weights(triangle.corners[0] + right * at.x + down * at.y)
            .max(Vec3::splat(1e-9));
        let position = triangle.point(weights / weights.element_sum());
        Texel {
            origin: position + triangle.normal * triangle.clearance(),
            normal: triangle.shading_normal(position),
            triangle: id,
            page,
            x: pixel.x as u16,
            y: pixel.y as u16,
            rank: sampling::rank(pixel.x, pixel.y),
            room: Room::Edge,
            bulges: false,
        }
    }
}
