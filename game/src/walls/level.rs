//! Walls to and from the level JSON that `duskline sight` reads.

use super::{Outline, Section, Wall};
use crate::{
    convert::ToGlam,
    layers::layer_of,
    models::pivot,
    sight::{LightCaster, Plane},
};
use duskline_sight::{Level, Segment};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    graph::SceneGraph,
    material::MaterialResource,
    scene::{graph::Graph, node::Node},
};
use glam::Vec2;

/// The most walls that [`from_level`] builds, counting lines that meet end to end as one.
pub const MAX_IMPORTED_WALLS: usize = 5_000;

/// The editor's World Viewer takes time with the square of the number of siblings.
const WALLS_PER_GROUP: usize = 64;

/// Why a level cannot be built.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    /// No line has any length.
    #[error("it has no walls.")]
    Empty,
    /// It has more than [`MAX_IMPORTED_WALLS`].
    #[error("it has {0} separate walls; the limit is {MAX_IMPORTED_WALLS}. Split the level.")]
    TooMany(usize),
    /// A point is further out than [`Wall::REACH`].
    #[error("a wall reaches {0}; the limit is {reach} either side of zero. Scale the level down.", reach = Wall::REACH)]
    TooFar(Vec2),
}

/// Builds a level's walls like `template` under one new node, and returns that node. Lines
/// that meet end to end become one wall. The level's viewers are not used.
pub fn from_level(
    graph: &mut Graph,
    level: &Level,
    template: &Wall,
    material: &MaterialResource,
) -> Result<Handle<Node>, ImportError> {
    let too_far = |point: &&Vec2| !point.abs().cmple(Vec2::splat(Wall::REACH)).all();
    if let Some(&point) = level.walls.iter().flatten().find(too_far) {
        return Err(ImportError::TooFar(point));
    }
    let lines = joined(&level.walls);
    match lines.len() {
        0 => return Err(ImportError::Empty),
        count if count > MAX_IMPORTED_WALLS => return Err(ImportError::TooMany(count)),
        _ => {}
    }

    let root = pivot(graph, graph.get_root(), "Level");
    for (number, some) in lines.chunks(WALLS_PER_GROUP).enumerate() {
        let mut parent = root;
        if some.len() < lines.len() {
            parent = pivot(graph, root, &format!("Walls {}", number + 1));
        }
        for line in some {
            let outline = Outline::through(line.iter().copied());
            let wall = Wall {
                outline: outline.into(),
                ..template.clone()
            }
            .build(graph, material.clone());
            graph.link_nodes(wall, parent);
        }
    }
    Ok(root)
}

/// The walls that block a graph's player, or whichever caster comes first on the lowest team, and
/// the position of each caster as a viewer.
///
/// A drawn wall gives its centre line, with doors shut and gaps for windows and openings. Any other
/// collider gives its outline at eye height. With no caster, every drawn wall counts.
pub fn to_level(graph: &Graph) -> Level {
    let section = Section::of_first_caster(graph);
    let (mut viewers, mut solid, mut openings) = (Vec::new(), Vec::new(), Vec::new());
    for node in graph.linear_iter().filter(|it| it.is_globally_enabled()) {
        if let Some(caster) = node.try_get_script::<LightCaster>() {
            viewers.push(caster.plane.flatten(node.global_position().to_glam()));
        }
        let Some(wall) = node.try_get_script::<Wall>() else {
            continue;
        };
        let (plane, transform) = (wall.plane, node.global_transform().to_glam());
        let place = |point, height| transform.transform_point3(plane.lift(point, height));
        let [foot, top] = [0.0, wall.rise()].map(|it| plane.height(place(Vec2::ZERO, it)));
        let blocks = |section: Section| {
            section.plane == plane
                && section.layers.contains(layer_of(graph, node.handle()))
                && (plane == Plane::XY || (foot..=top).contains(&section.height))
        };
        for segment in wall
            .outline
            .segments()
            .filter(|_| section.is_none_or(blocks))
        {
            let list = if segment.stretch.blocks_sight() {
                &mut solid
            } else {
                &mut openings
            };
            list.push([segment.from, segment.to].map(|end| plane.flatten(place(end, 0.0))));
        }
    }
    // A window goes through every wall that runs along it.
    for opening in openings {
        solid = solid
            .into_iter()
            .flat_map(|line| without(line, opening))
            .flatten()
            .collect();
    }

    let is_drawn = |collider| {
        graph
            .find_up(collider, &mut |it| it.has_script::<Wall>())
            .is_some()
    };
    let others = section
        .unwrap_or_else(|| Section::of_new_caster(graph))
        .segments(graph)
        .filter_map(|(collider, segment)| (!is_drawn(collider)).then_some(segment));
    let lines: Vec<_> = solid.into_iter().chain(others).map(Vec::from).collect();
    Level {
        walls: joined(&lines),
        viewers,
    }
}

/// What is left of a line once any part that an opening lies along is taken out.
fn without(line @ [from, to]: Segment, opening: Segment) -> [Option<Segment>; 2] {
    let (direction, length) = (to - from).normalize_and_length();
    let [a, b] = opening.map(|end| direction.dot(end - from));
    let (start, end) = (a.min(b), a.max(b));
    let is_aside = opening
        .iter()
        .any(|&end| direction.perp_dot(end - from).abs() > 0.01);
    if end <= 0.0 || start >= length || is_aside {
        return [Some(line), None];
    }
    [
        (start > 0.001).then(|| [from, from + direction * start]),
        (end < length - 0.001).then(|| [from + direction * end, to]),
    ]
}

/// Joins lines that meet end to end, and drops those of no length.
fn joined(lines: &[Vec<Vec2>]) -> Vec<Vec<Vec2>> {
    // Adding zero gives -0.0 the same bits as 0.0.
    let key = |point: Vec2| (point + Vec2::ZERO).to_array().map(f32::to_bits);
    let mut left: Vec<_> = lines
        .iter()
        .map(|line| line.iter().any(|&point| point != line[0]).then_some(line))
        .collect();
    let mut ends: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (index, line) in left.iter().enumerate().rev() {
        if let Some([first, .., last]) = line.map(Vec::as_slice)
            && first != last
        {
            for end in [first, last] {
                ends.entry(key(*end)).or_default().push(index);
            }
        }
    }

    let mut chains = Vec::new();
    for index in 0..left.len() {
        let Some(mut chain) = left[index].take().cloned() else {
            continue;
        };
        // Grow one end, turn round, grow the other, and turn back.
        for _ in 0..2 {
            while let Some(&end) = chain.last().filter(|&&end| end != chain[0])
                && let Some(next) = ends.get_mut(&key(end)).and_then(Vec::pop)
            {
                match left[next].take() {
                    Some(line) if line[0] == end => chain.extend(&line[1..]),
                    Some(line) => chain.extend(line.iter().rev().skip(1)),
                    None => {}
                }
            }
            chain.reverse();
        }
        chains.push(chain);
    }
    chains
}
