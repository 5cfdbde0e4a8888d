//! Links neighbouring texels that no wall parts, and finds those inside solids.

use std::f32::consts::TAU;

use glam::{UVec2, Vec2};
use rayon::prelude::*;

use super::{Room, Texel, Texels};
use crate::{BakeError, Monitor, atlas::Atlas, sampling, trace::Tracer, world::World};

/// What lies between a texel and the next one in the atlas.
#[derive(Clone, Copy, Default, PartialEq)]
enum Join {
    /// They are not neighbours in the world.
    #[default]
    Apart,
    Wall,
    Bend,
    Flat,
}

/// The pixels to the left, right, above and below. Past the edge they wrap far out of range.
pub(super) fn around(UVec2 { x, y }: UVec2) -> [UVec2; 4] {
    [
        (x.wrapping_sub(1), y),
        (x + 1, y),
        (x, y.wrapping_sub(1)),
        (x, y + 1),
    ]
    .map(UVec2::from)
}

pub(super) fn link(
    texels: &mut Texels,
    world: &World,
    atlas: &Atlas,
    monitor: &Monitor,
) -> Result<(), BakeError> {
    let mut grids: Vec<_> = atlas
        .pages
        .iter()
        .map(|size| vec![u32::MAX; size.element_product() as usize])
        .collect();
    for (index, texel) in (0..).zip(&texels.all) {
        let page = texel.page as usize;
        grids[page][usize::from(texel.y) * atlas.pages[page].x as usize + usize::from(texel.x)] =
            index;
    }
    let neighbours = |texel: &Texel| {
        let (size, grid) = (
            atlas.pages[texel.page as usize],
            &grids[texel.page as usize],
        );
        let find = |p: UVec2| {
            p.cmplt(size)
                .all()
                .then(|| grid[(p.y * size.x + p.x) as usize])
                .filter(|&i| i != u32::MAX)
        };
        around(texel.pixel()).map(find)
    };

    // Each texel tests the way right and the way down, and reads the other two from its neighbours.
    let mut joins = vec![[Join::Apart; 2]; texels.all.len()];
    texels.for_tiles(&mut joins, (monitor, 0.5), |tile, joins| {
        let mut tracer = world.bvh.tracer();
        for (texel, joins) in texels.all[texels.tiles[tile].texels.clone()]
            .iter()
            .zip(joins)
        {
            let [_, right, _, down] = neighbours(texel);
            for (axis, other) in [right, down].into_iter().enumerate() {
                if let Some(other) = other {
                    joins[axis] = join(
                        texels,
                        texel,
                        &texels.all[other as usize],
                        axis,
                        world,
                        &mut tracer,
                    );
                }
            }
        }
    })?;
    let survey = |(index, texel): (usize, &Texel)| {
        let (mut links, mut room) = ([index as u32; 4], Room::Whole);
        for (way, other) in neighbours(texel).into_iter().enumerate() {
            let join = other.map_or(Join::Apart, |other| {
                joins[if way % 2 == 0 { other as usize } else { index }][way / 2]
            });
            if let (Join::Bend | Join::Flat, Some(other)) = (join, other) {
                links[way] = other;
            }
            room = narrower(
                room,
                match join {
                    Join::Flat => Room::Whole,
                    Join::Wall => Room::Walled,
                    Join::Apart | Join::Bend => Room::Edge,
                },
            );
        }
        (links, room)
    };
    let (links, near): (Vec<_>, Vec<_>) = texels.all.par_iter().enumerate().map(survey).unzip();

    let mut found = vec![(Room::Whole, false); texels.all.len()];
    texels.for_tiles(&mut found, (monitor, 0.5), |tile, found| {
        let mut tracer = world.bvh.tracer();
        for (index, (room, bulges)) in texels.tiles[tile].texels.clone().zip(found) {
            let (texel, triangle) = (
                &texels.all[index],
                world.triangle(texels.all[index].triangle),
            );
            // A texel's corners are only known to be open if its neighbours' links are too.
            *room = links[index].iter().fold(near[index], |room, &other| {
                narrower(room, near[other as usize])
            });
            if *room == Room::Walled
                && is_buried(texel, texels.size_on(texel.triangle), world, &mut tracer)
            {
                *room = Room::Buried;
            }
            *bulges = triangle.smooth
                && tracer.sees(
                    texel.origin,
                    texel.origin + 2.0 * triangle.bulge(texel.origin),
                );
        }
    })?;
    for (texel, found) in texels.all.iter_mut().zip(found) {
        (texel.room, texel.bulges) = found;
    }
    texels.links = links;
    Ok(())
}

fn narrower(a: Room, b: Room) -> Room {
    if a as u8 > b as u8 { a } else { b }
}

fn join(
    texels: &Texels,
    from: &Texel,
    to: &Texel,
    axis: usize,
    world: &World,
    tracer: &mut Tracer,
) -> Join {
    let step = texels.steps[from.triangle as usize][axis];
    let miss = (from.origin + step).distance_squared(to.origin) / step.length_squared();
    if miss > 1.0 || from.normal.dot(to.normal) < 0.8 {
        return Join::Apart;
    }
    let (a, b) = (
        world.triangle(from.triangle).normal,
        world.triangle(to.triangle).normal,
    );
    // On a ridge the straight way runs under the surface, so the test passes above it.
    let rise = 0.6 * a.distance(b) * from.origin.distance(to.origin);
    if !tracer.sees(from.origin + a * rise, to.origin + b * rise) {
        Join::Wall
    } else if a.dot(b) > 0.999_999 && miss < 0.01 {
        Join::Flat
    } else {
        Join::Bend
    }
}

/// Looks round just above the surface. Beside a one-sided wall half the rays meet a back face;
/// inside a solid more do, unless another solid cuts into it, and then all of them end soon.
fn is_buried(texel: &Texel, size: f32, world: &World, tracer: &mut Tracer) -> bool {
    let frame = sampling::frame(world.triangle(texel.triangle).normal);
    let (mut backs, mut escapes, mut all_near) = (0, 0, true);
    for (tried, turn) in (1..).zip([0, 4, 2, 6, 1, 5, 3, 7]) {
        let direction = frame * (Vec2::from_angle(turn as f32 * TAU / 8.0) * 0.98).extend(0.2);
        let hit = tracer.nearest(texel.origin, direction);
        backs +=
            u32::from(hit.is_some_and(|hit| world.triangle(hit.triangle).shows_back(direction)));
        escapes += u32::from(hit.is_none());
        all_near &= hit.is_some_and(|hit| hit.distance < 16.0 * size);
        if escapes > 1 || tried - backs > if all_near { 5 } else { 3 } {
            return false;
        }
    }
    true
}
