//! The things that can be seen: which nodes make one object, where they are, and whether a caster
//! sees them.

mod cover;
mod footprint;
mod survey;

use fyrox::scene::graph::Graph;
use glam::{Vec2, Vec3};

use super::{hull::convex_hull, physics::RayCaster, sighting::Sighting};
use crate::layers::LayerId;
use footprint::Footprint;
pub(super) use survey::{Role, Survey};

/// A survey of the scene, or of one node's subtree, with each part's place in the world.
#[derive(Default)]
pub(super) struct Targets {
    pub survey: Survey,
    /// Whether anything differs from the round before.
    pub has_changed: bool,
    /// One for each of the survey's parts.
    footprints: Vec<Footprint>,
    /// The lowest and highest Y of each object.
    heights: Vec<(f32, f32)>,
    /// The parts' boxes from left to right. X lies in either plane.
    sweep: Vec<SweepEntry>,
}

#[derive(Clone, Copy)]
struct SweepEntry {
    min: Vec3,
    max: Vec3,
    /// A point within the part's hull.
    inner: Vec3,
    /// The highest `max.x` up to here.
    reach: f32,
    part: u32,
    layer: LayerId,
}

impl Targets {
    /// Finds where the survey's parts are.
    pub(super) fn measure(&mut self, graph: &Graph) {
        let Self {
            survey,
            footprints,
            heights,
            sweep,
            ..
        } = self;
        self.has_changed = std::mem::take(&mut survey.has_changed);
        footprints.resize_with(survey.parts.len(), Footprint::default);
        for (part, footprint) in survey.parts.iter().zip(footprints.iter_mut()) {
            self.has_changed |= footprint.measure(graph, part.node);
        }
        if !self.has_changed {
            return;
        }

        heights.clear();
        heights.resize(survey.objects.len(), (f32::MAX, f32::MIN));
        for (part, footprint) in survey.parts.iter().zip(footprints.iter()) {
            let (low, high) = &mut heights[part.object as usize];
            (*low, *high) = (low.min(footprint.min.y), high.max(footprint.max.y));
        }

        // Keeping last round's order leaves little to sort.
        sweep.retain(|entry| (entry.part as usize) < footprints.len());
        let blank = |part| SweepEntry {
            min: Vec3::ZERO,
            max: Vec3::ZERO,
            inner: Vec3::ZERO,
            reach: 0.0,
            part,
            layer: LayerId::DEFAULT,
        };
        sweep.extend((sweep.len() as u32..footprints.len() as u32).map(blank));
        for entry in sweep.iter_mut() {
            entry.layer = survey.objects[survey.parts[entry.part as usize].object as usize].layer;
            let footprint = &footprints[entry.part as usize];
            (entry.min, entry.max) = (footprint.min, footprint.max);
            entry.inner = footprint.points.iter().sum::<Vec3>() / footprint.points.len() as f32;
        }
        sweep.sort_unstable_by(|a, b| a.min.x.total_cmp(&b.min.x));
        let mut reach = f32::MIN;
        for entry in sweep {
            reach = reach.max(entry.max.x);
            entry.reach = reach;
        }
    }

    /// Replaces `parts` with those that reach into the fan, or within `margin` of it, and that the
    /// caster's team can see. Those of one object stand together.
    pub(super) fn find_in_fan(
        &self,
        sighting: &Sighting,
        margin: f32,
        parts: &mut Vec<u32>,
        hull: &mut Vec<Vec2>,
    ) {
        parts.clear();
        let (fan, plane) = (&sighting.fan, sighting.outlook.plane);
        if fan.is_empty() {
            return;
        }
        let (low, high) = fan.bounds();
        let (low, high) = (low - margin, high + margin);
        let first = self.sweep.partition_point(|entry| entry.reach < low.x);
        for entry in self.sweep[first..]
            .iter()
            .take_while(|entry| entry.min.x <= high.x)
        {
            let (min, max) = (plane.flatten(entry.min), plane.flatten(entry.max));
            // Without branches, since which way each goes cannot be foreseen.
            if (max.x < low.x) | (max.y < low.y) | (min.y > high.y) {
                continue;
            }
            let (centre, radius) = ((min + max) / 2.0, min.distance(max) / 2.0);

            // From the cheapest test to the dearest.
            let touches = fan.contains(plane.flatten(entry.inner))
                || fan.touches_circle(centre, radius + margin)
                    && (margin > 0.0 || {
                        hull.clear();
                        hull.extend(
                            self.footprints[entry.part as usize]
                                .points
                                .iter()
                                .map(|point| plane.flatten(*point)),
                        );
                        convex_hull(hull);
                        fan.touches_convex(hull)
                    });

            if touches && !sighting.hidden_layers.contains(entry.layer) {
                parts.push(entry.part);
            }
        }
        parts.sort_unstable();
    }

    /// Drops from `parts` the objects that are behind cover or on another floor.
    pub(super) fn drop_covered(
        &self,
        graph: &Graph,
        sighting: &Sighting,
        parts: &mut Vec<u32>,
        rays: &mut RayCaster,
    ) {
        let (mut start, mut kept) = (0, 0);
        while let Some(&first) = parts.get(start) {
            let object = self.object_of(first);
            let end = start
                + parts[start..]
                    .iter()
                    .take_while(|&&part| self.object_of(part) == object)
                    .count();
            let footprints = parts[start..end]
                .iter()
                .map(|&part| &self.footprints[part as usize]);
            let root = self.survey.objects[object].root;
            if !cover::is_covered(
                graph,
                sighting,
                (root, self.heights[object]),
                footprints,
                rays,
            ) {
                parts.copy_within(start..end, kept);
                kept += end - start;
            }
            start = end;
        }
        parts.truncate(kept);
    }

    /// The place in the survey of a part's object.
    pub(super) fn object_of(&self, part: u32) -> usize {
        self.survey.parts[part as usize].object as usize
    }
}
