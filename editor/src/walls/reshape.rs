//! Dragging a wall's points and sides, and adding and removing points.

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
use duskline::walls::Wall;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::message::KeyCode,
    scene::{graph::Graph, node::Node},
};
use fyroxed_base::{command::Command, scene::commands::graph::DeleteSubGraphCommand};
use glam::Vec2;

/// Points of different walls this close together are joined, and move as one.
const JOINED: f32 = 0.002;

/// A wall that a drag is changing ahead of its command.
struct Moving {
    node: Handle<Node>,
    before: Wall,
    points: Vec<usize>,
}

struct Drag {
    hit: Hit,
    /// Where the button went down, until the mouse has moved far enough.
    pixel: Option<Vec2>,
    /// The point, or the place on the side, that was caught: on the world's plane.
    start: Vec2,
    /// A side moves only this way. A point has none, and moves freely.
    normal: Option<Vec2>,
    /// The point next along, which Shift measures angles from.
    anchor: Option<Vec2>,
    walls: Vec<Moving>,
}

impl Drag {
    fn begin(context: &Context) -> Option<Self> {
        let pointer = context.pointer();
        let corner = pointer.corner();
        let hit = corner.or_else(|| pointer.stretch())?;
        let placed = Placed::of(context.graph, hit.node)?;
        let outline = &placed.wall.outline;
        let spots: Vec<_> = outline
            .points()
            .map(|point| placed.on_plane(point))
            .collect();

        let (points, normal) = if corner.is_some() {
            (vec![hit.index], None)
        } else {
            let along =
                (spots[(hit.index + 1) % spots.len()] - spots[hit.index]).try_normalize()?;
            (outline.side(hit.index), Some(along.perp()))
        };
        let is_joined = |spot: Vec2| {
            points
                .iter()
                .any(|&own| (spots[own] - spot).length() < JOINED)
        };
        let others =
            Placed::all(context.graph, context.view.plane, context.hidden).filter(|other| {
                other.node != hit.node
                    && !context.modifiers.control
                    && (other.level() - placed.level()).abs() < JOINED
            });
        let joined = others.filter_map(|other| {
            let own = other.wall.outline.points().enumerate();
            let points: Vec<_> = own
                .filter(|(_, point)| is_joined(other.on_plane(*point)))
                .map(|(i, _)| i)
                .collect();
            (!points.is_empty()).then(|| Moving {
                node: other.node,
                before: other.wall.clone(),
                points,
            })
        });
        let mut walls = vec![Moving {
            node: hit.node,
            before: placed.wall.clone(),
            points: points.clone(),
        }];
        walls.extend(joined);

        let neighbour = if hit.index == 0 { 1 } else { hit.index - 1 };
        let start = placed.on_plane(hit.point);
        Some(Self {
            hit,
            pixel: Some(context.pixel),
            start,
            normal,
            anchor: spots.get(neighbour).copied(),
            walls,
        })
    }

    /// How far the mouse has taken what it holds, on the world's plane.
    fn offset(&self, context: &Context) -> Option<Vec2> {
        let pointer = context.pointer();
        if let Some(normal) = self.normal {
            let reach = context.view.ground(context.pixel, self.hit.level)? - self.start;
            return Some(normal * pointer.in_steps(reach.dot(normal)));
        }
        let moving = |node, index| {
            let wall = self.walls.iter().find(|wall| wall.node == node);
            let now = Placed::of(context.graph, node)
                .and_then(|placed| placed.wall.outline.points().nth(index));
            // The ends of a door beside the point move with it.
            wall.is_some_and(|wall| {
                wall.points.contains(&index) || wall.before.outline.points().nth(index) != now
            })
        };
        Some(pointer.snapped(self.hit.level, self.anchor, moving)? - self.start)
    }

    fn follow(&mut self, context: &mut Context) {
        self.pixel = self
            .pixel
            .filter(|pixel| (pixel - context.pixel).length() <= DRAG);
        let Some(offset) = self.offset(context).filter(|_| self.pixel.is_none()) else {
            return;
        };
        for Moving {
            node,
            before,
            points,
        } in &self.walls
        {
            if let Some(placed) = Placed::of(context.graph, *node) {
                let mut wall = before.clone();
                wall.outline.shift(
                    points,
                    placed.own(self.start + offset) - placed.own(self.start),
                );
                replace(context.graph, *node, wall);
            }
        }
    }

    /// Puts every wall back, and returns those that had changed, as they were changed.
    fn undo(self, graph: &mut Graph) -> Vec<(Handle<Node>, Wall)> {
        let changed = self
            .walls
            .into_iter()
            .filter_map(|Moving { node, before, .. }| {
                let after = replace(graph, node, before.clone())?;
                (*after.outline != *before.outline).then_some((node, after))
            });
        changed.collect()
    }
}

fn replace(graph: &mut Graph, node: Handle<Node>, wall: Wall) -> Option<Wall> {
    let own = graph.try_get_node_mut(node).ok()?.try_get_script_mut()?;
    Some(std::mem::replace(own, wall))
}

#[derive(Default)]
pub(super) struct Reshape {
    drag: Option<Drag>,
    /// The last two presses. The interface calls any two quick ones a double click.
    presses: [Vec2; 2],
}

impl Gesture for Reshape {
    fn press(&mut self, context: &mut Context) {
        self.cancel(context.graph);
        self.presses = [self.presses[1], context.pixel];
        self.drag = Drag::begin(context);
    }

    fn release(&mut self, context: &mut Context) {
        let Some(mut drag) = self.drag.take() else {
            return;
        };
        drag.follow(context);
        let node = drag.hit.node;
        let changed = drag.undo(context.graph);
        let name = if changed.is_empty() {
            "Select Wall"
        } else {
            "Reshape Wall"
        };
        let mut commands: Vec<_> = changed
            .into_iter()
            .map(|(node, wall)| set_script(node, wall))
            .collect();
        if context.selection != [node] {
            commands.push(select(vec![node]));
        }
        submit(context.sender, name, commands);
    }

    fn double_click(&mut self, context: &mut Context) {
        let pointer = context.pointer();
        let on_one_spot = (self.presses[0] - self.presses[1]).length() <= DRAG;
        if let Some(hit) = pointer
            .stretch()
            .filter(|_| on_one_spot && pointer.corner().is_none())
            && let Some(placed) = Placed::of(context.graph, hit.node)
        {
            let mut wall = placed.wall.clone();
            wall.outline.insert_point(hit.index, hit.point);
            submit(
                context.sender,
                "Add Wall Point",
                vec![set_script(hit.node, wall)],
            );
            self.cancel(context.graph);
        }
    }

    fn key(&mut self, context: &mut Context, key: KeyCode) -> bool {
        if !matches!(key, KeyCode::Delete | KeyCode::Backspace) || !context.hovering {
            return false;
        }
        self.cancel(context.graph);
        let Some((hit, placed)) = context
            .pointer()
            .corner()
            .and_then(|hit| Some((hit, Placed::of(context.graph, hit.node)?)))
        else {
            return false;
        };
        let mut wall = placed.wall.clone();
        wall.outline.remove_point(hit.index);
        let commands = if wall.is_buildable() {
            vec![select(vec![hit.node]), set_script(hit.node, wall)]
        } else {
            vec![
                select(Vec::new()),
                Command::new(DeleteSubGraphCommand::new(hit.node)),
            ]
        };
        submit(context.sender, "Remove Wall Point", commands);
        true
    }

    fn track(&mut self, context: &mut Context, sketch: &mut Sketch) {
        if let Some(drag) = &mut self.drag {
            drag.follow(context);
        }
        let pointer = context.pointer();
        let (hit, is_corner) = match &self.drag {
            Some(drag) => (Some(drag.hit), drag.normal.is_none()),
            None if !context.hovering => (None, false),
            None => pointer
                .corner()
                .map_or_else(|| (pointer.stretch(), false), |corner| (Some(corner), true)),
        };
        let shown = context.selection.iter().copied().chain(
            hit.map(|hit| hit.node)
                .filter(|node| !context.selection.contains(node)),
        );
        for placed in shown.filter_map(|node| Placed::of(context.graph, node)) {
            ghost::handles(sketch, &placed);
        }

        let Some((hit, placed)) =
            hit.and_then(|hit| Some((hit, Placed::of(context.graph, hit.node)?)))
        else {
            return;
        };
        let outline = &placed.wall.outline;
        let points = if is_corner {
            vec![hit.index]
        } else {
            outline.side(hit.index)
        };
        let count = outline.points().len();
        let mut lengths = Vec::new();
        for segment in outline.segments() {
            match [segment.index, (segment.index + 1) % count].map(|end| points.contains(&end)) {
                [true, true] => ghost::slab(sketch, &placed, &segment, ghost::ACTIVE),
                [false, false] => {}
                _ => lengths.push(ghost::length(&placed, &segment)),
            }
        }
        if let Some(point) = outline.points().nth(hit.index).filter(|_| is_corner) {
            ghost::marker(sketch, &placed, point);
        }
        if self.drag.is_some() && !lengths.is_empty() {
            sketch.label(context.pixel, lengths.join(", "));
        }
    }

    fn cancel(&mut self, graph: &mut Graph) -> bool {
        self.drag.take().map(|drag| drag.undo(graph)).is_some()
    }

    fn withdraw(&mut self, graph: &mut Graph) {
        self.cancel(graph);
    }
}
