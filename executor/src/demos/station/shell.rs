//! The floor, walls and lights of a room, and the space outside.

use super::rooms::{Point, Room};
use crate::{
    art::{
        palette::{Textures, color, glowing, paint, patterned},
        solids::Solids,
    },
    demos::staging::group,
};
use duskline::{
    baked::{BakedLight, BakedObject, LightMode, Role},
    walls::{Stretch, Wall},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    material::MaterialResource,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        light::{BaseLightBuilder, point::PointLightBuilder},
        node::Node,
    },
};
use glam::{Vec2, Vec2Swizzles, Vec3};

const WALL_HEIGHT: f32 = 1.7;
const WALL_THICKNESS: f32 = 0.36;

/// Builds a room without its furniture, and hangs its lights under `mains` and `emergency`.
pub fn build(
    graph: &mut Graph,
    room: &Room,
    gaps: &[(Point, f32, Stretch)],
    textures: &Textures,
    [mains, emergency]: [Handle<Node>; 2],
) -> Handle<Node> {
    let node = group(graph, room.name);
    let mut floor = Solids::default();
    floor.sheet(
        &patterned(room.floor.0, room.floor.1, 1.0),
        room.outline,
        0.0,
    );
    mark_thresholds(
        &mut floor,
        room,
        &patterned(0xFF_FFFF, &textures.hazard, 1.0),
    );
    let floor = floor.build(graph, BaseBuilder::new().with_name("Floor"));
    graph.link_nodes(floor, node);

    let corners = room.outline.iter().chain(room.outline.first()).copied();
    let mut wall = Wall::through(corners)
        .with_height(WALL_HEIGHT)
        .with_thickness(WALL_THICKNESS);
    for &(point, width, stretch) in room.gaps {
        wall.cut(point, width, stretch);
    }
    let wall = wall.build(graph, patterned(0xB4_BED4, &textures.panels, 0.5));
    graph.link_nodes(wall, node);

    let strips = strips(room, gaps).build(
        graph,
        BaseBuilder::new().with_name(format!("{} strips", room.name)),
    );
    graph.link_nodes(strips, mains);
    for &point in room.lamps {
        let intensity = 2.3 / (room.lamps.len() as f32).sqrt();
        let lamp = lamp(
            graph,
            &format!("{} lamp", room.name),
            point,
            room.light.0,
            intensity,
        );
        graph.link_nodes(lamp, mains);
    }
    let beacon = lamp(
        graph,
        &format!("{} beacon", room.name),
        room.lamps[0],
        0xFF_5040,
        1.3,
    );
    graph.link_nodes(beacon, emergency);
    node
}

fn mark_thresholds(floor: &mut Solids, room: &Room, stripes: &MaterialResource) {
    for &(middle, width, _) in room.gaps.iter().filter(|gap| gap.2 == Stretch::Door) {
        let is_on_side_wall = middle[0].abs() == 6.0;
        let half = Vec2::new(width / 2.0, 0.45);
        let half = if is_on_side_wall { half.yx() } else { half };
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        let outline = corners.map(|corner| (Vec2::from(middle) + Vec2::from(corner) * half).into());
        floor.sheet(stripes, &outline, 0.01);
    }
}

fn lamp(graph: &mut Graph, name: &str, [x, z]: Point, rgb: u32, intensity: f32) -> Handle<Node> {
    let base = BaseBuilder::new().with_name(name);
    let base = base.with_script(BakedLight::new(LightMode::Baked).with_size(0.35));
    let light = BaseLightBuilder::new(base)
        .with_color(color(rgb))
        .with_intensity(intensity);
    let node = PointLightBuilder::new(light.with_scatter_enabled(false))
        .with_radius(6.5)
        .build(graph);
    graph[node].set_position_xyz(x, 2.6, z);
    node.to_base()
}

/// Glowing bars at even steps along the inside of the walls, clear of the gaps.
fn strips(room: &Room, gaps: &[(Point, f32, Stretch)]) -> Solids {
    const LENGTH: f32 = 1.2;
    const SPACING: f32 = 2.0;
    let (mut solids, light) = (Solids::default(), glowing(paint(room.light.1), 14.0));
    for (index, &from) in room.outline.iter().enumerate() {
        let (from, to) = (
            Vec2::from(from),
            Vec2::from(room.outline[(index + 1) % room.outline.len()]),
        );
        let (along, count) = ((to - from).normalize(), (from.distance(to) / SPACING) as u8);
        for step in 0..count {
            let middle = from.lerp(to, (f32::from(step) + 0.5) / f32::from(count));
            if gaps
                .iter()
                .any(|&(gap, width, _)| middle.distance(gap.into()) < (width + LENGTH) / 2.0 + 0.1)
            {
                continue;
            }
            let ring = |y| {
                let corners =
                    [(-0.5, 0.0), (0.5, 0.0), (0.5, 0.09), (-0.5, 0.09)].map(|(a, out)| {
                        let corner = middle
                            + along * a * LENGTH
                            + along.perp() * (WALL_THICKNESS / 2.0 + out);
                        Vec3::new(corner.x, y, corner.y)
                    });
                corners.to_vec()
            };
            solids.loft(&light, &[ring(1.05), ring(1.17)]);
        }
    }
    solids
}

/// Stars, far below. Marked as moving, they take no room in the lightmap.
pub fn space(graph: &mut Graph, textures: &Textures) {
    let mut sky = Solids::default();
    let stars = glowing(patterned(0xFF_FFFF, &textures.stars, 0.16), 1.0);
    sky.sheet(
        &stars,
        &[[-70.0, -30.0], [70.0, -30.0], [70.0, 80.0], [-70.0, 80.0]],
        -8.0,
    );
    sky.build(
        graph,
        BaseBuilder::new()
            .with_name("Space")
            .with_script(BakedObject::new(Role::Moving))
            .with_cast_shadows(false),
    );
}
