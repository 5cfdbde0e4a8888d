//! The things that can be seen: which nodes make one object, where they are, and whether a caster
//! sees them.

mod cover;
mod extremes;
mod footprint;
mod survey;

use std::ops::Range;

use duskline_sight::Shapes;
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use glam::Vec3;

use super::{Plane, physics::RayCaster, sighting::Sighting, stir::Stir};
use crate::layers::LayerId;
use cover::Heights;
use footprint::Footprint;
pub(super) use survey::{Role, Survey};

/// Meshes that follow each other in a folder are one figure if they are no farther apart than this.
const JOINT: f32 = 0.25;

/// A survey of the scene, or of one node's subtree, with each part's place in the world.
#[derive(Default)]
pub(super) struct Targets {
    pub survey: Survey,
    /// One for each of the survey's parts.
    footprints: Vec<Footprint>,
    /// One for each of the survey's parts.
    tags: Vec<Tag>,
    /// The parts whose footprints changed in this round.
    moved: Vec<usize>,
    /// The parts as they lie in XZ and in XY, while some caster looks in that plane.
    shapes: [Option<Shapes>; 2],
}

/// All that a caster needs to know of a part's object, in one place.
#[derive(Clone, Copy, PartialEq)]
struct Tag {
    root: Handle<Node>,
    object: u32,
    /// The first of the parts that cover hides or shows together with this one.
    figure: u32,
    heights: Heights,
    layer: LayerId,
    is_in_group: bool,
}

impl Targets {
    /// Finds where the survey's parts are, in each plane that `is_used`.
    pub(super) fn measure(
        &mut self,
        graph: &Graph,
        is_used: impl Fn(Plane) -> bool,
        stir: &mut Stir,
    ) {
        let has_new_survey = std::mem::take(&mut self.survey.has_changed);
        self.measure_footprints(graph, stir);
        self.update_shapes(is_used);
        if has_new_survey {
            stir.add_everything();
            self.tags.truncate(self.footprints.len());
            return self.write_tags(0..self.footprints.len(), stir);
        }
        let mut done = 0;
        for index in 0..self.moved.len() {
            if self.moved[index] >= done {
                let parts = self.survey.parts_of(self.tags[self.moved[index]].object);
                done = parts.end;
                self.write_tags(parts, stir);
            }
        }
    }

    fn measure_footprints(&mut self, graph: &Graph, stir: &mut Stir) {
        let parts = &self.survey.parts;
        self.footprints.resize_with(parts.len(), Footprint::default);
        self.moved.clear();
        for (index, (part, footprint)) in parts.iter().zip(&mut self.footprints).enumerate() {
            let before = footprint.bounds();
            if footprint.measure(graph, part.node) {
                self.moved.push(index);
                stir.add(before, footprint.bounds());
            }
        }
    }

    fn update_shapes(&mut self, is_used: impl Fn(Plane) -> bool) {
        let (footprints, count) = (&self.footprints, self.footprints.len());
        for (plane, shapes) in [Plane::XZ, Plane::XY].into_iter().zip(&mut self.shapes) {
            let flat = |part: usize| {
                let points = footprints[part].points.iter();
                (part, points.map(move |it| plane.flatten(*it)))
            };
            match shapes {
                _ if !is_used(plane) => *shapes = None,
                Some(shapes) => shapes.update(count, self.moved.iter().copied().map(flat)),
                None => shapes
                    .insert(Shapes::default())
                    .update(count, (0..count).map(flat)),
            }
        }
    }

    /// Tags a range of parts that begins and ends with whole objects.
    fn write_tags(&mut self, parts: Range<usize>, stir: &mut Stir) {
        let mut first = parts.start;
        while first < parts.end {
            let part = self.survey.parts[first];
            let object = &self.survey.objects[part.object as usize];
            let (count, bounds) = self.measure_figure(first);
            let tag = Tag {
                root: object.root,
                object: part.object,
                figure: first as u32,
                heights: Heights::of(bounds),
                layer: object.layer,
                is_in_group: object.group.is_some(),
            };
            for part in first..first + count {
                match self.tags.get_mut(part) {
                    Some(known) if *known == tag => {}
                    Some(known) => {
                        *known = tag;
                        stir.add(bounds, bounds);
                    }
                    None => self.tags.push(tag),
                }
            }
            first += count;
        }
    }

    /// The number of parts from `first` on that stand or crouch as one, and the box round them.
    /// That is a whole object, but in a mere folder, which may hold guards on several floors.
    fn measure_figure(&self, first: usize) -> (usize, [Vec3; 2]) {
        let parts = &self.survey.parts[first..];
        let object = &self.survey.objects[parts[0].object as usize];
        let [mut min, mut max] = self.footprints[first].bounds();
        let others = parts.iter().zip(&self.footprints[first..]).skip(1);
        let joined = others.take_while(|(part, it)| {
            let gap = (it.min - max).max(min - it.max).max_element();
            let joins = part.object == parts[0].object && (gap <= JOINT || !object.is_folder());
            if joins {
                (min, max) = (min.min(it.min), max.max(it.max));
            }
            joins
        });
        (1 + joined.count(), [min, max])
    }

    /// Replaces `parts` with those that reach into the fan, or within `margin` of it, and that the
    /// caster's team can see. Those of one figure stand together.
    ///
    /// Returns whether any of them may yet be behind cover.
    pub(super) fn find_in_fan(
        &self,
        sighting: &Sighting,
        margin: f32,
        parts: &mut Vec<u32>,
    ) -> bool {
        parts.clear();
        if let Some(shapes) = &self.shapes[sighting.outlook.plane as usize] {
            shapes.find_seen(&sighting.fan, margin, parts);
        }
        let mut may_be_covered = false;
        parts.retain(|&part| {
            let tag = &self.tags[part as usize];
            may_be_covered |= !tag.heights.are_in_the_open(sighting);
            !sighting.hidden_layers.contains(tag.layer)
        });
        may_be_covered
    }

    /// Drops from `parts` the figures that are behind cover or on another floor.
    pub(super) fn drop_covered(
        &self,
        graph: &Graph,
        sighting: &Sighting,
        parts: &mut Vec<u32>,
        rays: &mut RayCaster,
    ) {
        let (mut start, mut kept) = (0, 0);
        while let Some(&first) = parts.get(start) {
            let tag = &self.tags[first as usize];
            let is_of_figure = |part: &&u32| self.tags[**part as usize].figure == tag.figure;
            let end = start + parts[start..].iter().take_while(is_of_figure).count();
            let footprints = parts[start..end]
                .iter()
                .map(|&part| &self.footprints[part as usize]);
            let object = &self.survey.objects[tag.object as usize];
            if !cover::is_covered(graph, sighting, (object, tag.heights), footprints, rays) {
                parts.copy_within(start..end, kept);
                kept += end - start;
            }
            start = end;
        }
        parts.truncate(kept);
    }

    /// The nodes of the parts of `object`, or of those split from it, whose boxes come within `reach`
    /// of `place` along each axis.
    pub(super) fn parts_near(
        &self,
        object: u32,
        place: Vec3,
        reach: f32,
    ) -> impl Iterator<Item = Handle<Node>> {
        let survey = &self.survey;
        let first = survey.parts_of(object).start;
        let parts = survey.parts[first..].iter().zip(&self.footprints[first..]);
        let near =
            parts.filter(move |(_, it)| place.clamp(it.min, it.max).abs_diff_eq(place, reach));
        near.filter(move |(part, _)| {
            survey
                .with_groups(part.object as usize)
                .any(|it| it == object as usize)
        })
        .map(|(part, _)| part.node)
    }

    /// Names the objects of the parts that a caster sees, and their groups, but not its own.
    pub(super) fn name_seen(&self, sighting: &mut Sighting) {
        let (survey, seen) = (&self.survey, &mut sighting.seen);
        let root_of = |object: usize| survey.objects[object].root;
        seen.clear();
        for tag in sighting.parts.iter().map(|&part| &self.tags[part as usize]) {
            seen.push(tag.root);
            if tag.is_in_group {
                seen.extend(survey.with_groups(tag.object as usize).skip(1).map(root_of));
            }
        }
        seen.sort_unstable_by_key(|node| node.index());
        seen.dedup();
        if let Some(own) = survey.object_of_caster(sighting.node) {
            seen.retain(|&node| survey.with_groups(own).all(|it| root_of(it) != node));
        }
    }
}
