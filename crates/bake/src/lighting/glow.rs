//! Glowing surfaces, grouped into panels that are sampled as lights.
//!
//! A panel that looks small is best found by aiming at it, and one that fills the view by chance.
//! So its light is shared between the two by how large it looks, and nothing counts twice.

use std::{
    collections::{BTreeMap, BinaryHeap},
    f32::consts::FRAC_1_PI,
};

use glam::{Vec2, Vec3};

use super::clusters::Clusters;
use crate::{
    BakeError, Monitor,
    choice::Choice,
    region::{Region, bounds},
    sampling::{self, Patterns},
    trace::Tracer,
    world::{Triangle, World},
};

/// Scattered glow is split this often at most.
const MAX_SPLITS: usize = 1024;

pub(crate) struct Glow {
    panels: Vec<Panel>,
    clusters: Clusters,
    /// For the front and back of each triangle: `None` if it does not glow, else the area of its
    /// panel, which is infinite if it is in none and so is only found by chance.
    areas: Vec<[Option<f32>; 2]>,
}

/// Glowing triangles that are close together and face much the same way.
struct Panel {
    triangles: Choice,
    back: bool,
    region: Region,
    area: f32,
    power: f32,
}

/// The share of a panel's light that aimed rays carry, given its apparent size.
#[inline]
fn aimed_share(area: f32, cosine: f32, squared_distance: f32) -> f32 {
    let size = area * cosine * FRAC_1_PI / squared_distance;
    if size.is_finite() {
        1.0 / (1.0 + size * size)
    } else {
        0.0
    }
}

fn brightness(world: &World, triangle: &Triangle) -> f32 {
    let material = world.material(triangle);
    let texture = material.emission_texture.as_ref();
    (material.emission * texture.map_or(Vec3::ONE, |it| it.mean)).element_sum()
}

impl Glow {
    pub fn new(world: &World, patterns: &Patterns, monitor: &Monitor) -> Result<Self, BakeError> {
        let mut areas = vec![[None; 2]; world.triangles.len()];
        let (mut groups, floor) = (BTreeMap::<_, Vec<u32>>::new(), ambient_brightness(world));
        for (id, triangle) in (0u32..).zip(&world.triangles) {
            let brightness = brightness(world, triangle);
            for back in [false, true] {
                if brightness > 0.0 && (!back || world.material(triangle).two_sided) {
                    areas[id as usize][usize::from(back)] = Some(f32::INFINITY);
                    let (normal, axis) =
                        (triangle.side(back), triangle.normal.abs().max_position());
                    if brightness > floor {
                        groups
                            .entry((triangle.instance, back, axis, normal[axis] > 0.0))
                            .or_default()
                            .push(id);
                    }
                }
            }
        }
        let mut panels = Vec::new();
        let groups = groups.into_iter().map(|((_, back, ..), ids)| (back, ids));
        let open =
            groups.filter(|(back, ids)| !Panel::new(world, *back, ids).is_shut(world, patterns));
        for (panel, ids) in split(open, world, monitor) {
            for id in ids {
                areas[id as usize][usize::from(panel.back)] = Some(panel.area);
            }
            panels.push(panel);
        }
        monitor.check()?;
        let powers: Vec<_> = panels
            .iter()
            .map(|panel| (panel.region, panel.power))
            .collect();
        Ok(Self {
            clusters: Clusters::new(&powers),
            panels,
            areas,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.panels.is_empty()
    }

    /// The clusters of panels that may light a region, with roughly how brightly.
    pub fn bounds(&self, region: &Region) -> Vec<(u32, f32)> {
        self.clusters.cut(region)
    }

    /// One aimed ray's estimate of the irradiance / pi that a cluster gives a point with a normal.
    #[inline]
    pub fn sample(
        &self,
        cluster: usize,
        square: Vec2,
        (point, normal): (Vec3, Vec3),
        world: &World,
        tracer: &mut Tracer,
    ) -> Vec3 {
        let (panel, chance, x) = self.clusters.pick(cluster, square.x);
        let panel = &self.panels[panel];
        let (triangle, spot) = panel.point(square.with_x(x), world);
        let offset = spot - point;
        let squared = offset.length_squared();
        let direction = offset / squared.sqrt();
        let (here, there) = (
            normal.dot(direction),
            -triangle.side(panel.back).dot(direction),
        );
        if here > 0.0 && there > 0.0 && tracer.sees(point, spot) {
            let share = aimed_share(panel.area, there, squared);
            world.emission(triangle, spot)
                * (share * here * there * panel.area * FRAC_1_PI / (squared * chance))
        } else {
            Vec3::ZERO
        }
    }

    /// The glow that a ray carries back from a triangle that it met by chance.
    #[inline]
    pub fn found(
        &self,
        world: &World,
        (id, back): (u32, bool),
        (point, direction): (Vec3, Vec3),
        distance: f32,
    ) -> Vec3 {
        let Some(area) = self.areas[id as usize][usize::from(back)] else {
            return Vec3::ZERO;
        };
        let triangle = world.triangle(id);
        let share = aimed_share(
            area,
            triangle.normal.dot(direction).abs(),
            distance * distance,
        );
        world.emission(triangle, point) * (1.0 - share)
    }
}

/// Glow no brighter than this covers so much of the scene that chance finds it best.
fn ambient_brightness(world: &World) -> f32 {
    let sums = world
        .triangles
        .iter()
        .map(|t| Vec2::new(brightness(world, t), 1.0).as_dvec2() * f64::from(t.area));
    let sum: glam::DVec2 = sums.sum();
    (3.0 * sum.x / sum.y) as f32
}

/// Halves the most scattered groups until each is one compact panel.
fn split(
    groups: impl Iterator<Item = (bool, Vec<u32>)>,
    world: &World,
    monitor: &Monitor,
) -> Vec<(Panel, Vec<u32>)> {
    let entry = |back: bool, ids: Vec<u32>| {
        let Panel {
            region,
            area,
            power,
            ..
        } = Panel::new(world, back, &ids);
        let is_scattered = ids.len() > 2 && region.radius * region.radius > 1.5 * area;
        let urge = if is_scattered {
            power * region.radius
        } else {
            0.0
        };
        (urge.to_bits(), back, ids)
    };
    let mut queue: BinaryHeap<_> = groups
        .take_while(|_| !monitor.is_cancelled())
        .map(|(back, ids)| entry(back, ids))
        .collect();
    for _ in (0..MAX_SPLITS).take_while(|_| !monitor.is_cancelled()) {
        let Some((_, back, mut ids)) = queue
            .peek()
            .is_some_and(|top| top.0 > 0)
            .then(|| queue.pop())
            .flatten()
        else {
            break;
        };
        let middle = |id: u32| world.triangle(id).bounds().0 + world.triangle(id).bounds().1;
        let (low, high) = bounds(ids.iter().map(|&id| middle(id)));
        let axis = (high - low).max_position();
        let mut rest: Vec<_> = ids
            .extract_if(.., |id| middle(*id)[axis] > low.midpoint(high)[axis])
            .collect();
        if rest.is_empty() {
            rest = ids.split_off(ids.len() / 2);
        }
        queue.extend([entry(back, ids), entry(back, rest)]);
    }
    queue
        .into_iter()
        .map(|(_, back, ids)| (Panel::new(world, back, &ids), ids))
        .collect()
}

impl Panel {
    fn new(world: &World, back: bool, ids: &[u32]) -> Self {
        let mut triangles = Choice::default();
        triangles.set(ids.iter().map(|&id| (id, world.triangle(id).area)));
        let corners = ids
            .iter()
            .map(|&id| world.triangle(id))
            .flat_map(|t| t.corners.map(|corner| (corner, t.side(back))));
        let (mut region, area) = (Region::of(corners.clone()), triangles.total());
        // Parallel triangles at several depths are not one plane.
        let depth = corners
            .map(|(corner, _)| region.normal.dot(corner - region.centre).abs())
            .fold(0.0, f32::max);
        region.spread = region.spread.max(depth / region.radius / 4.0);
        Self {
            triangles,
            back,
            region,
            area,
            power: FRAC_1_PI * area * brightness(world, world.triangle(ids[0])),
        }
    }

    /// A point just above the panel. An even spread over the square gives one over its area.
    #[inline]
    fn point<'a>(&self, square: Vec2, world: &'a World) -> (&'a Triangle, Vec3) {
        let (id, _, x) = self.triangles.pick(square.x);
        let (triangle, y) = (&world.triangles[id], square.y);
        // Heitz's map from the square to the triangle, which distorts strata little.
        let (v, w) = if y > x {
            (x / 2.0, y - x / 2.0)
        } else {
            (x - y / 2.0, y / 2.0)
        };
        (
            triangle,
            triangle.point(Vec3::new(0.0, v, w)) + triangle.side(self.back) * triangle.clearance(),
        )
    }

    /// Whether it only faces the inside of a solid, where aimed rays would be wasted.
    fn is_shut(&self, world: &World, patterns: &Patterns) -> bool {
        let rays = (0..64).map(|i| {
            let sample = patterns.get(64).sample(i, 0);
            let (triangle, point) = self.point(sample.other, world);
            (
                point,
                (sampling::frame(triangle.side(self.back)) * sample.direction).into(),
            )
        });
        world.enclosure(rays) == 1.0
    }
}
