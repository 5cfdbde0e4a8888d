//! Probes, blockers, and what is left out of a bake.

use std::f32::consts::PI;

use duskline::{
    baked::{BakedObject, LightMode, Role},
    layers::{LayerId, set_layer},
    sight::LightCaster,
};
use fyrox::graph::SceneGraph;
use fyrox::scene::{
    base::BaseBuilder,
    collider::{ColliderBuilder, ColliderShape},
    pivot::PivotBuilder,
    rigidbody::{RigidBodyBuilder, RigidBodyType},
};
use glam::Vec3;

use crate::{
    level::{ALBEDO, Level, grey},
    picture::{Picture, assert_black, assert_near, start},
};

/// A floor under a fully baked sun, which is overhead.
fn sunny() -> (Level, Vec3) {
    let mut level = Level::dark();
    level.floor(grey());
    let sun = level.sun(0.0, 2.0);
    level.mode(sun, LightMode::Baked);
    (level, Vec3::splat(ALBEDO * 2.0 / PI))
}

#[test]
fn moving_and_skinned_meshes_take_probe_light_and_leave_no_shadow() {
    let (mut level, lit) = sunny();
    level.mover("Crate", [2.0, 1.0, 2.0], [1.0; 3]);
    level.skinned([-2.0, 2.0, 2.0], 1.0);
    let mut play = start(level.baked());
    let picture = Picture::of(play.teleport("Crate", [2.0, 1.0, -2.0]));
    assert_near(picture.at([2.0, 1.5, -2.0]), lit, "the crate");
    assert_near(picture.at([-2.0, 2.5, 2.0]), lit, "the skinned mesh");
    assert_near(picture.at([2.0, 0.0, 2.0]), lit, "where the crate stood");
    assert_near(picture.at([-1.7, 0.0, 1.7]), lit, "under the skinned mesh");
}

#[test]
fn a_blocker_keeps_light_out_of_a_room_without_being_drawn() {
    let mut level = Level::outdoors();
    level.floor(grey());
    level.walls(2.0);
    level.block("Divider", [0.0, 1.0, 0.0], [0.2, 2.2, 8.0], grey());
    let roof = level.block("Roof", [0.0, 2.1, 0.0], [8.4, 0.2, 8.4], grey());
    level.script(roof, BakedObject::new(Role::Blocker));
    let lamp = level.lamp([-2.0, 1.6, 0.0], 6.0, 1.5);
    level.mode(lamp, LightMode::Baked);
    level.mover("Crate", [-0.5, 0.4, 1.0], [0.6; 3]);

    let mut play = start(level.baked());
    let picture = Picture::of(&mut play);
    assert!(
        picture.at([-2.0, 0.0, 0.0]).x > 0.2,
        "the lit room shows through the roof"
    );
    assert!(picture.at([-0.5, 0.7, 1.0]).x > 0.05, "the crate is lit");
    assert_black(picture.at([2.0, 0.0, 0.0]), "the other room");
    let picture = Picture::of(play.teleport("Crate", [0.5, 0.4, 1.0]));
    assert_black(
        picture.at([0.55, 0.7, 1.0]),
        "the crate, just through the wall",
    );
}

#[test]
fn a_mesh_that_changed_since_the_bake_falls_back_to_probes() {
    let (mut level, lit) = sunny();
    // It is baked in the shade of a blocker, and would stay dark if it kept its lightmap.
    let shade = level.block("Shade", [-2.5, 2.0, 0.0], [2.6, 0.1, 8.0], grey());
    level.script(shade, BakedObject::new(Role::Blocker));
    level.block("Table", [-2.5, 0.5, 0.0], [1.0; 3], grey());
    let mut play = start(level.baked());
    assert!(Picture::of(&mut play).at([-2.5, 1.0, 0.0]).x < 0.3 * lit.x);
    let picture = Picture::of(play.teleport("Table", [2.5, 0.5, 0.0]));
    assert_near(picture.at([2.5, 1.0, 0.0]), lit, "the moved table");

    let floor = play.node("Floor");
    play.scene(|scene| {
        let data = scene.graph[floor].as_mesh().surfaces()[0].data();
        let mut data = data.data_ref();
        let fewer = data.geometry_buffer.triangles_ref()[2..].to_vec();
        data.geometry_buffer.set_triangles(fewer);
    });
    let picture = Picture::of(play.step(1));
    let (shaded, open) = (picture.at([-2.5, 0.0, 3.0]), picture.at([1.0, 0.0, 3.0]));
    assert!(open.x > 0.3 * lit.x, "{open}");
    assert_near(shaded, open, "an edited floor has one light all over");
}

#[test]
fn sight_dims_and_cuts_baked_surfaces_and_what_it_hides_leaves_no_trace() {
    let level = |with_loot: bool| {
        let (mut level, lit) = sunny();
        let wall = level.block("Wall", [0.0, 1.0, 0.0], [0.2, 2.0, 3.0], grey());
        let graph = &mut level.scene.graph;
        let shape = ColliderBuilder::new(BaseBuilder::new())
            .with_shape(ColliderShape::cuboid(0.1, 1.0, 1.5));
        let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(shape.build(graph)));
        let body = body.with_body_type(RigidBodyType::Static).build(graph);
        graph.link_nodes(body, wall);
        set_layer(graph, wall, LayerId::WALLS);
        let viewer = PivotBuilder::new(
            BaseBuilder::new()
                .with_name("Viewer")
                .with_script(LightCaster::default()),
        )
        .build(graph);
        graph[viewer].set_position([-2.0, 0.0, 0.0].into());
        if with_loot {
            let loot = level.block("Loot", [2.0, 1.0, 0.0], [1.0; 3], grey());
            set_layer(&mut level.scene.graph, loot, LayerId::LIGHT_ONLY);
        }
        (level.baked(), lit)
    };
    let (empty, lit) = level(false);
    let mut play = start(empty);
    let without = Picture::of(play.step(2));
    assert_near(without.at([-3.0, 0.0, 0.0]), lit, "the floor in sight");
    assert!(
        without.at([3.0, 0.0, 0.0]).x < 0.6 * lit.x,
        "the floor out of sight is dimmed"
    );
    let with = Picture::of(play.change_scene(level(true).0).step(2));
    assert!(
        with.image == without.image,
        "hidden loot changed the picture"
    );
    let found = Picture::of(play.teleport("Viewer", [3.0, 0.0, 2.0]));
    assert_near(found.at([2.0, 1.5, 0.0]), lit, "loot in sight");
}
