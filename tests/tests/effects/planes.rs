//! Tracked planes as colliders.

use std::sync::mpsc::Sender;

use duskline::{
    grounding::{TrackedFrame, TrackedPlane},
    play::{Play, seconds},
};
use fyrox::{
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        rigidbody::RigidBodyBuilder,
    },
};

use crate::set::*;

/// Half the height of a crate.
const REST: f32 = 0.04;

struct Room {
    play: Play,
    feed: Sender<TrackedFrame>,
}

impl Room {
    /// Drops small crates on `planes`, at X and Z.
    fn new(planes: Vec<TrackedPlane>, crates: &[(&str, [f32; 2])]) -> Self {
        let mut scene = empty(0);
        let feed = tracked_camera(&mut scene, frame(plain([0; 3]), planes));
        for &(name, [x, z]) in crates {
            let body = RigidBodyBuilder::new(at(name, [x, 0.2, z])).build(&mut scene.graph);
            let shape = ColliderShape::cuboid(0.1, REST, 0.1);
            let collider = ColliderBuilder::new(BaseBuilder::new())
                .with_shape(shape)
                .build(&mut scene.graph);
            scene.graph.link_nodes(collider, body);
        }
        let mut play = Play::start(scene);
        // Long enough for them to fall asleep.
        play.step(seconds(4.0));
        Self { play, feed }
    }

    fn track(&mut self, planes: Vec<TrackedPlane>, frames: u32) {
        self.feed.send(frame(plain([0; 3]), planes)).unwrap();
        self.play.step(frames);
    }

    #[track_caller]
    fn assert_rests(&mut self, name: &str, height: f32) {
        assert_near(self.play.position(name).y, height + REST, 0.005, name);
    }

    fn solid_planes(&mut self) -> usize {
        let is_plane = |name: &str| name.starts_with("Tracked Plane");
        self.play.scene(|scene| {
            scene
                .graph
                .linear_iter()
                .filter(|it| is_plane(it.name()))
                .count()
        })
    }
}

#[test]
fn a_concave_plane_holds_things_but_not_in_its_notch_in_either_winding() {
    let mut ell = plane(1, 0.0, [0.0; 2], [0.0; 2]);
    ell.boundary = vec![[0., 0.], [2., 0.], [2., 1.], [1., 1.], [1., 2.], [0., 2.]];
    for _ in 0..2 {
        let mut room = Room::new(
            vec![ell.clone()],
            &[("On", [0.5, 1.5]), ("In the notch", [1.3, 1.3])],
        );
        room.assert_rests("On", 0.0);
        assert!(room.play.position("In the notch").y < -5.0);
        ell.boundary.reverse();
    }
}

#[test]
fn a_plane_that_grows_every_frame_holds_what_stands_on_it() {
    let mut room = Room::new(
        vec![plane(1, 0.0, [-0.5; 2], [0.5; 2])],
        &[("Crate", [0.1, 0.2]), ("Late", [1.5, 0.0])],
    );
    for step in 0..120 {
        let size = 0.5 + step as f32 / 60.0;
        room.track(vec![plane(1, 0.0, [-size; 2], [size; 2])], 1);
        room.assert_rests("Crate", 0.0);
    }
    room.play
        .teleport("Late", [1.5, 0.1, 0.0])
        .step(seconds(1.0));
    room.assert_rests("Late", 0.0);
    assert_eq!(room.solid_planes(), 1);
}

#[test]
fn planes_merge_at_another_height_and_carry_what_stands_on_them() {
    let parts = vec![
        plane(1, 0.0, [-2.0, -1.0], [-0.5, 1.0]),
        plane(2, 0.1, [0.5, -1.0], [2.0, 1.0]),
    ];
    let mut room = Room::new(parts, &[("Low", [-1.0, 0.0]), ("High", [1.0, 0.0])]);
    // It rises past the whole of the low crate.
    room.track(vec![plane(3, 0.09, [-2.0, -1.0], [2.0, 1.0])], seconds(1.0));
    room.assert_rests("Low", 0.09);
    room.assert_rests("High", 0.09);
    assert_eq!(room.solid_planes(), 1);

    room.track(vec![plane(3, 0.2, [-2.0, -1.0], [2.0, 1.0])], seconds(1.0));
    room.assert_rests("Low", 0.2);
}

#[test]
fn a_plane_that_shrinks_or_vanishes_stays_until_nothing_stands_on_it() {
    let empty_one = plane(2, 0.0, [5.0; 2], [6.0; 2]);
    let mut room = Room::new(
        vec![plane(1, 0.0, [-2.0; 2], [2.0; 2]), empty_one],
        &[("Crate", [1.5, 0.0])],
    );
    for step in 0..30 {
        room.track(
            vec![plane(1, 0.0, [-2.0; 2], [1.0 - step as f32 / 60.0; 2])],
            1,
        );
    }
    room.assert_rests("Crate", 0.0);
    assert_eq!(room.solid_planes(), 2);

    room.track(Vec::new(), seconds(3.0));
    room.assert_rests("Crate", 0.0);
    assert_eq!(room.solid_planes(), 1);

    room.play
        .teleport("Crate", [0.0, 1.0, 0.0])
        .step(seconds(1.5));
    assert_eq!(room.solid_planes(), 0);
    assert!(room.play.position("Crate").y < -5.0);
}

#[test]
fn a_degenerate_plane_is_skipped_with_one_warning() {
    let good = plane(7001, 0.0, [-1.0; 2], [1.0; 2]);
    let mut room = Room::new(vec![good.clone()], &[("Crate", [0.0; 2])]);
    let spoilt = TrackedPlane {
        boundary: vec![[0.0, f32::NAN]; 3],
        ..good
    };
    for _ in 0..3 {
        room.track(
            vec![spoilt.clone(), plane(7002, 0.0, [0.0, 0.0], [1.0, 0.0])],
            10,
        );
    }
    room.assert_rests("Crate", 0.0);
    assert_eq!(room.solid_planes(), 1);
    for warning in [
        "plane 7001 is skipped: it holds a number",
        "plane 7002 is skipped: its boundary encloses no area",
    ] {
        assert_eq!(
            room.play
                .log()
                .iter()
                .filter(|line| line.contains(warning))
                .count(),
            1,
            "{warning}"
        );
    }
}
