//! Places and lights the probes.

use std::collections::BTreeMap;

use duskline_baked::{Probe, ProbeCell, ProbeGrid, Probes};
use glam::{UVec3, Vec3};
use rayon::prelude::*;

use crate::{
    BakeError, Monitor,
    cache::Cache,
    lighting::{Lighting, Scratch},
    region::{Region, bounds},
    sampling,
    texels::Texels,
    world::World,
};

/// The side of a cell in texels: 1.2 m at the default density.
const SPACING: f32 = 12.0;
/// A scene that would need more cells gets larger ones.
const MAX_CELLS: f32 = 32768.0;
/// Along each axis of a cell, where it is checked for places that see no probe.
const CHECKS: [f32; 4] = [0.36, 0.67, 0.01, 0.99];

/// The probes' cells, in the world's own space.
struct Site<'a> {
    world: &'a World<'a>,
    grid: ProbeGrid,
}

/// Probes without light yet, in the world's own space.
pub(crate) fn place(
    world: &World,
    texels: &Texels,
    monitor: &Monitor,
) -> Result<Probes, BakeError> {
    Site::new(world, texels).map_or(Ok(Probes::default()), |site| site.place(monitor))
}

/// Lights placed probes, and moves them back to the scene's space.
pub(crate) fn light(
    mut probes: Probes,
    lighting: &Lighting,
    cache: &Cache,
    rays: usize,
    monitor: &Monitor,
) -> Result<Probes, BakeError> {
    let directions: Vec<_> = sampling::sphere(rays).collect();
    let light = probes.positions.par_chunks(16).map(|positions| {
        monitor.advance(positions.len() as f32 / probes.positions.len() as f32);
        let mut scratch = lighting.scratch();
        let light = |&at| {
            monitor.check().map(|()| {
                light_at(
                    at + probes.grid.origin,
                    lighting,
                    cache,
                    &directions,
                    &mut scratch,
                )
            })
        };
        positions.iter().map(light).collect::<Result<Vec<_>, _>>()
    });
    probes.light = light.collect::<Result<Vec<_>, _>>()?.concat();
    probes.grid.origin = (probes.grid.origin.as_dvec3() + lighting.world.centre).as_vec3();
    Ok(probes)
}

/// The points of a block, X fastest.
fn lattice(size: UVec3) -> impl IndexedParallelIterator<Item = UVec3> {
    (0..size.element_product())
        .into_par_iter()
        .map(move |i| UVec3::new(i % size.x, i / size.x % size.y, i / size.x / size.y))
}

impl<'a> Site<'a> {
    /// A grid over everything with a lightmap, and room to stand on top of it.
    fn new(world: &'a World<'a>, texels: &Texels) -> Option<Self> {
        let mut sizes: Vec<_> = texels
            .tiles
            .iter()
            .map(|tile| texels.size_on(texels.all[tile.texels.start].triangle))
            .collect();
        sizes.sort_by(f32::total_cmp);
        let mut spacing = SPACING * sizes.get(sizes.len() / 2)?.max(1e-3);
        let (low, high) = bounds(texels.all.iter().map(|texel| texel.origin));
        // The margins are odd shares, so that probes miss the planes that walls tend to be on.
        let margin = Vec3::new(0.413, 0.587, 0.371);
        let cells =
            |spacing: f32| ((high - low) / spacing + margin + Vec3::new(0.1, 1.0, 0.1)).ceil();
        while cells(spacing).element_product() > MAX_CELLS {
            spacing *= 1.1;
        }
        Some(Self {
            world,
            grid: ProbeGrid {
                origin: low - margin * spacing,
                spacing,
                size: cells(spacing).as_uvec3(),
            },
        })
    }

    /// A point given in cells, as one in the world.
    fn at(&self, cells: Vec3) -> Vec3 {
        self.grid.origin + cells * self.grid.spacing
    }

    /// Whether a probe here would be in the open, and clear of every surface.
    fn is_open(&self, point: Vec3) -> bool {
        let mut tracer = self.world.bvh.tracer();
        !Probe::AXES
            .iter()
            .any(|&axis| tracer.is_blocked(point, axis, 0.005 * self.grid.spacing))
            && self
                .world
                .enclosure(sampling::sphere(12).map(|direction| (point, direction)))
                < 0.9
    }

    fn place(&self, monitor: &Monitor) -> Result<Probes, BakeError> {
        let corners = ProbeGrid {
            size: self.grid.size + 1,
            ..self.grid
        };
        let open: Vec<_> = lattice(corners.size)
            .map(|c| !monitor.is_cancelled() && self.is_open(self.at(c.as_vec3())))
            .collect();
        let survey = |cell: UVec3| {
            let own = (0..8)
                .map(|i| cell + UVec3::new(i % 2, i / 2 % 2, i / 4))
                .filter(|&c| open[corners.index(c)]);
            let (mut points, blockers) = (own.map(|c| c.as_vec3()).collect(), self.blockers(cell));
            if !blockers.is_empty() {
                self.fill_gaps(cell, &mut points);
            }
            (points, blockers)
        };
        let cells: Vec<_> = lattice(self.grid.size)
            .map(|cell| monitor.check().map(|()| survey(cell)))
            .collect::<Result<_, _>>()?;

        let mut probes = Probes {
            grid: self.grid,
            ..Probes::default()
        };
        let (mut known_points, mut known_blockers) =
            (BTreeMap::new(), vec![None; self.world.triangles.len()]);
        for (points, blockers) in cells {
            monitor.check()?;
            let point = |point: Vec3| {
                *known_points
                    .entry(point.to_array().map(f32::to_bits))
                    .or_insert_with(|| {
                        probes.positions.push(point * self.grid.spacing);
                        probes.positions.len() as u32 - 1
                    })
            };
            let blocker = |id: u32| {
                *known_blockers[id as usize].get_or_insert_with(|| {
                    let triangle = self.world.triangle(id);
                    let [a, b, c] = triangle.corners.map(|corner| corner - self.grid.origin);
                    probes
                        .blockers
                        .push(if triangle.shows_back((b - a).cross(c - a)) {
                            [a, b, c]
                        } else {
                            [a, c, b]
                        });
                    probes.blockers.len() as u32 - 1
                })
            };
            probes.cells.push(ProbeCell {
                probes: points.into_iter().map(point).collect(),
                blockers: blockers.into_iter().map(blocker).collect(),
            });
        }
        Ok(probes)
    }

    /// The triangles that may cross a cell, largest first, since those end a test soonest.
    fn blockers(&self, cell: UVec3) -> Vec<u32> {
        let (centre, half, mut found) = (
            self.at(cell.as_vec3() + 0.5),
            0.51 * self.grid.spacing,
            Vec::new(),
        );
        self.world
            .bvh
            .near(centre - half, centre + half, &mut |id| {
                let triangle = self.world.triangle(id);
                let (low, high) = triangle.bounds();
                let meets_plane = triangle.normal.dot(triangle.corners[0] - centre).abs()
                    <= half * triangle.normal.abs().element_sum();
                if meets_plane && low.cmple(centre + half).all() && high.cmpge(centre - half).all()
                {
                    found.push(id);
                }
            });
        found.sort_by_key(|&id| {
            (
                std::cmp::Reverse(self.world.triangle(id).area.to_bits() >> 23),
                id,
            )
        });
        found
    }

    /// Adds probes in the parts of a cell that see none, such as a corridor between its corners.
    fn fill_gaps(&self, cell: UVec3, points: &mut Vec<Vec3>) {
        let mut tracer = self.world.bvh.tracer();
        for i in 0..64 {
            let point =
                cell.as_vec3() + Vec3::new(CHECKS[i % 4], CHECKS[i / 16], CHECKS[i / 4 % 4]);
            if !points
                .iter()
                .any(|&probe| tracer.sees(self.at(point), self.at(probe)))
                && self.is_open(self.at(point))
            {
                points.push(point);
            }
        }
    }
}

fn light_at(
    point: Vec3,
    lighting: &Lighting,
    cache: &Cache,
    directions: &[Vec3],
    scratch: &mut Scratch,
) -> Probe {
    let mut sums = [glam::Vec4::ZERO; 6];
    for &direction in directions {
        let hit = scratch.tracer.nearest(point, direction);
        let radiance = cache
            .radiance(lighting, (point, direction), hit, scratch)
            .extend(1.0);
        for axis in 0..3 {
            sums[2 * axis + usize::from(direction[axis] < 0.0)] += radiance * direction[axis].abs();
        }
    }
    let mut faces = sums.map(|sum| sum.truncate() / sum.w);
    for (face, normal) in faces.iter_mut().zip(Probe::AXES) {
        let region = Region::point(point, normal);
        *face += lighting.glow_on(&[point], &region, (directions.len() / 8, 0), scratch);
    }
    lighting.lamps.near(point, 0.0, &mut scratch.near);
    let lamps = scratch.near.iter().map(|&index| &lighting.lamps[index]);
    for lamp in lamps.filter(|lamp| lamp.bake_direct) {
        let light = Probe::AXES.map(|normal| lamp.light_on(point, normal));
        if light != [Vec3::ZERO; 6] {
            let count = if lamp.is_soft() { 16 } else { 1 };
            let pattern = lighting.patterns.get(count);
            let spots = (0..count).map(|i| pattern.sample(i, 0).direction.truncate());
            let share = spots
                .filter(|&spot| lamp.reaches(point, spot, &mut scratch.tracer))
                .count() as f32
                / count as f32;
            faces
                .iter_mut()
                .zip(light)
                .for_each(|(face, light)| *face += light * share);
        }
    }
    Probe { faces }
}
