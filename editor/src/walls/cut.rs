//! Turning part of a wall into a door, window, curtain or opening, and back.

use super::{
    ghost,
    placed::Placed,
    pointer::Hit,
    tool::{Context, DRAG, Gesture},
};
use crate::{
    commands::{select, set_script, submit},
    viewport::Sketch,
};
use duskline::walls::{Segment, Stretch};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use glam::Vec2;

pub(super) struct Cut {
    stretch: Stretch,
    /// The pixel and the place at which the button went down.
    pressed: Option<(Vec2, Hit)>,
}

impl Cut {
    pub fn new(stretch: Stretch) -> Self {
        Self {
            stretch,
            pressed: None,
        }
    }

    /// The part of a wall that would change if the button came up now.
    fn part(&self, context: &Context) -> Option<(Handle<Node>, Segment)> {
        let pointer = context.pointer();
        let hit = self
            .pressed
            .map(|(_, hit)| hit)
            .or_else(|| pointer.stretch())?;
        let placed = Placed::of(context.graph, hit.node)?;
        let whole = placed
            .wall
            .outline
            .segments()
            .nth(hit.index)
            .filter(|whole| whole.stretch != self.stretch)?;
        let along = |point: Vec2| (whole.nearest(point) - whole.from).length();

        let dragged = self
            .pressed
            .filter(|(pixel, _)| (pixel - context.pixel).length() > DRAG);
        let end = dragged.and_then(|_| context.view.ground(context.pixel, hit.level));
        let ends =
            end.map(|end| [hit.point, placed.own(end)].map(|point| pointer.in_steps(along(point))));
        let (start, width) = match ends {
            Some([a, b]) if (a - b).abs() > 0.05 => (a.min(b), (a - b).abs()),
            _ => (
                pointer.in_steps(along(hit.point) - context.options.width / 2.0),
                context.options.width,
            ),
        };
        let centre = whole.from + whole.direction() * (start + width / 2.0);
        Some((
            hit.node,
            placed.wall.outline.part(hit.index, centre, width)?,
        ))
    }
}

impl Gesture for Cut {
    fn press(&mut self, context: &mut Context) {
        self.pressed = context.pointer().stretch().map(|hit| (context.pixel, hit));
    }

    fn release(&mut self, context: &mut Context) {
        let part = self.pressed.and_then(|_| self.part(context));
        self.pressed = None;
        let Some((placed, part)) =
            part.and_then(|(node, part)| Some((Placed::of(context.graph, node)?, part)))
        else {
            return;
        };
        let mut wall = placed.wall.clone();
        let name = if self.stretch == Stretch::Solid {
            wall.outline.fill(part.index);
            "Fill Wall".to_owned()
        } else {
            wall.outline.cut(
                part.index,
                (part.from + part.to) / 2.0,
                part.length(),
                self.stretch,
            );
            format!("Cut {}", self.stretch.as_ref())
        };
        // A fitting that is about to go must not stay selected.
        submit(
            context.sender,
            &name,
            vec![select(vec![placed.node]), set_script(placed.node, wall)],
        );
    }

    fn track(&mut self, context: &mut Context, sketch: &mut Sketch) {
        if (context.hovering || self.pressed.is_some())
            && let Some((node, part)) = self.part(context)
            && let Some(placed) = Placed::of(context.graph, node)
        {
            ghost::slab(sketch, &placed, &part, ghost::color_of(self.stretch));
            sketch.label(context.pixel, ghost::length(&placed, &part));
        }
    }

    fn cancel(&mut self, _: &mut Graph) -> bool {
        self.pressed.take().is_some()
    }

    fn withdraw(&mut self, graph: &mut Graph) {
        self.cancel(graph);
    }
}
