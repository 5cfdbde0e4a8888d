//! A steady frame allocates nothing.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

use duskline::{layers::LayerId, sight::LightCaster};
use duskline_tests::{rounds::Rounds, set::*};
use glam::Vec3;

use crate::yard::yard;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller keeps the contract of `alloc`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System.alloc` with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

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
    let mut rounds = Rounds::new(scene);
    let mut lap = || {
        let mut count = 0;
        for step in 0..50 {
            let x = step as f32 / 10.0 - 2.5;
            for (node, z) in [(walker, 0.0), (door, -2.0), (guard, 4.0)] {
                rounds.scene.graph[node].set_position_xyz(x * (1.0 + z / 4.0), 0.0, z);
            }
            rounds.update_scene();
            let before = ALLOCATIONS.get();
            rounds.update_duskline();
            count += ALLOCATIONS.get() - before;
        }
        count
    };
    assert!(lap() > 0, "the buffers never grew");
    lap();
    assert_eq!(lap(), 0);
}
