//! Drawing a new wall: point by point, or a whole room in one drag.

use super::{
    ghost,
    placed::Placed,
    pointer::CATCH,
    tool::{Context, DRAG, Gesture},
};
use crate::{
    commands::{add_in_place, select, submit},
    viewport::Sketch,
};
use duskline::{
    convert::ToFyrox,
    walls::{Outline, Wall},
};
use fyrox::{core::pool::Handle, gui::message::KeyCode, scene::graph::Graph};
use glam::{Mat4, Vec2};

#[derive(Default)]
pub(super) struct Draw {
    /// The points clicked so far, on the world's plane.
    chain: Vec<Vec2>,
    /// The pixel and the point at which the button went down.
    pressed: Option<(Vec2, Vec2)>,
}

impl Draw {
    /// Where the next point would go. The chain's own ends catch the mouse first.
    fn target(&self, context: &Context) -> Option<Vec2> {
        let level = context.options.level;
        let is_under_mouse = |point: &Vec2| {
            let pixel = context.view.pixel(context.view.plane.lift(*point, level));
            pixel.is_some_and(|pixel| (pixel - context.pixel).length() < CATCH)
        };
        let ends = self.chain.first().into_iter().chain(self.chain.last());
        let own = ends.copied().find(is_under_mouse);
        own.or_else(|| {
            context
                .pointer()
                .snapped(level, self.chain.last().copied(), |_, _| false)
        })
    }

    /// The room being dragged out, if the drag has gone far enough to be one.
    fn room(&self, context: &Context) -> Option<Outline> {
        let (pixel, corner) = self.pressed.filter(|_| self.chain.is_empty())?;
        let opposite = self
            .target(context)
            .filter(|&opposite| opposite != corner)?;
        // A room with no inside is a straight wall.
        let is_thin = (opposite - corner).abs().min_element() < *context.options.template.thickness;
        let wall = if is_thin {
            Wall::through([corner, opposite])
        } else {
            Wall::room(corner, opposite)
        };
        ((pixel - context.pixel).length() > DRAG).then(|| wall.outline.take())
    }

    fn click(&mut self, context: &mut Context, point: Vec2) {
        if self.chain.last() == Some(&point) {
            // A double click on the first point starts a wall as a single one does.
            if self.chain.len() > 1 {
                self.finish(context);
            }
            return;
        }
        let closes = self.chain.first() == Some(&point);
        if !closes || self.chain.len() > 2 {
            self.chain.push(point);
        }
        if closes {
            self.finish(context);
        }
    }
}

fn shaped(context: &Context, outline: Outline) -> Wall {
    Wall {
        outline: outline.into(),
        ..context.options.wall()
    }
}

fn commit(context: &mut Context, outline: Outline) {
    let name = if outline.is_loop() { "Room" } else { "Wall" };
    let node = shaped(context, outline).build(context.graph, context.options.material());
    let raise = context.view.plane.lift(Vec2::ZERO, context.options.level);
    context.graph[node]
        .local_transform_mut()
        .offset(raise.to_fyrox());
    context.graph[node].set_name(name);
    let commands = vec![
        add_in_place(context.graph, node, context.root),
        select(vec![node]),
    ];
    submit(context.sender, &format!("Draw {name}"), commands);
}

impl Gesture for Draw {
    fn press(&mut self, context: &mut Context) {
        self.pressed = self.target(context).map(|point| (context.pixel, point));
    }

    fn release(&mut self, context: &mut Context) {
        let room = self.room(context);
        match (room, self.pressed.take()) {
            (Some(room), _) => commit(context, room),
            (None, Some((_, point))) => self.click(context, self.target(context).unwrap_or(point)),
            (None, None) => {}
        }
    }

    fn track(&mut self, context: &mut Context, sketch: &mut Sketch) {
        let target = self
            .target(context)
            .filter(|_| context.hovering || self.pressed.is_some());
        let room = self.room(context);
        let is_room = room.as_ref().is_some_and(Outline::is_loop);
        let wall = shaped(
            context,
            room.unwrap_or_else(|| Outline::through(self.chain.iter().copied().chain(target))),
        );
        let raise = wall.plane.lift(Vec2::ZERO, context.options.level);
        let placed = Placed {
            node: Handle::NONE,
            wall: &wall,
            transform: Mat4::from_translation(raise),
        };

        let segments: Vec<_> = wall.outline.segments().collect();
        for segment in &segments {
            ghost::slab(sketch, &placed, segment, ghost::ACTIVE);
        }
        for &point in self.chain.first().into_iter().chain(&target) {
            ghost::marker(sketch, &placed, point);
        }
        match &segments[..] {
            [width, depth, ..] if is_room => {
                sketch.label(
                    context.pixel,
                    format!(
                        "{} x {}",
                        ghost::length(&placed, width),
                        ghost::length(&placed, depth)
                    ),
                );
            }
            [.., last] if target.is_some() => {
                sketch.label(context.pixel, ghost::length(&placed, last))
            }
            _ => {}
        }
    }

    fn cancel(&mut self, _: &mut Graph) -> bool {
        let dropped = std::mem::take(self);
        dropped.pressed.is_some() || !dropped.chain.is_empty()
    }

    fn finish(&mut self, context: &mut Context) {
        let chain = std::mem::take(self).chain;
        if chain.len() > 1 {
            commit(context, Outline::through(chain));
        }
    }

    fn key(&mut self, context: &mut Context, key: KeyCode) -> bool {
        let drawing = !self.chain.is_empty();
        match key {
            KeyCode::Enter | KeyCode::NumpadEnter => self.finish(context),
            KeyCode::Backspace | KeyCode::Delete => _ = self.chain.pop(),
            KeyCode::KeyZ if context.modifiers.control => _ = self.chain.pop(),
            _ => return false,
        }
        drawing
    }
}
