//! A steady frame allocates nothing.

use duskline::{layers::LayerId, sight::LightCaster};
use duskline_tests::{frames::Frames, set::*};
use glam::Vec3;

use crate::yard::yard;

#[test]
fn a_walking_caster_with_a_guard_and_a_sliding_door_allocates_nothing() {
    let mut scene = yard(LightCaster::default());
    let walker = eye(
        &mut scene.graph,
        "Walker",
        Vec3::ZERO,
        LightCaster::default(),
    );
    let guard = person(&mut scene.graph, "Guard", Vec3::ZERO, LayerId::LIGHT_ONLY);
    let door = wall(&mut scene.graph, "Door", Vec3::ZERO, [1.0, 3.0, 0.1]);
    let mut run = Frames::new(scene);
    let mut lap = || {
        let mut count = 0;
        for step in 0..50 {
            let x = step as f32 / 10.0 - 2.5;
            for (node, z) in [(walker, 0.0), (door, -2.0), (guard, 4.0)] {
                run.scene.graph[node].set_position_xyz(x * (1.0 + z / 4.0), 0.0, z);
            }
            run.update_scene();
            count += allocation_counter::measure(|| run.update_duskline()).count_total;
        }
        count
    };
    assert!(lap() > 0, "the buffers never grew");
    lap();
    assert_eq!(lap(), 0);
}
