//! A steady frame allocates nothing.

use crate::square;
use duskline_sight::{
    Fan, Fog, Level, RayHit, Viewer, WallId, Walls,
    glam::{Vec2, vec2},
};
use std::hint::black_box;

#[test]
fn a_steady_frame_allocates_nothing() {
    let level = Level::load(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/levels/station.json"
    ))
    .unwrap();
    let mut walls = Walls::from_polylines(&level.walls).unwrap();
    let shape = square(Vec2::ZERO, 0.4);
    let doors: Vec<_> = (0..20).map(|_| walls.add(&shape).unwrap()).collect();
    let (mut fan, mut fog, mut outline, mut texels) = (
        Fan::default(),
        Fog::new(0.125).unwrap(),
        Vec::new(),
        Vec::new(),
    );
    let ignored = [doors[0], WallId::from_index(7)];
    let mut play = || {
        for &at in &level.viewers[..100] {
            for (i, &door) in doors.iter().enumerate() {
                let centre = at + Vec2::from_angle(i as f32) * i as f32 * 0.7;
                walls
                    .set(
                        door,
                        &[0, 1, 2, 3].map(|side| shape[side].map(|end| end + centre)),
                    )
                    .unwrap();
            }
            let viewer = Viewer::at(at).with_radius(15.0).ignoring(&ignored);
            for viewer in [viewer, viewer.with_cone(Vec2::X, 1.0).with_near_radius(2.0)] {
                walls.look(viewer, &mut fan);
                fan.outline(0.01, &mut outline);
                fog.reveal(&fan);
                black_box((
                    fan.area(),
                    fan.touches_circle(at + 3.0, 1.0),
                    fan.touches_segment(at + 2.0, at + 4.0),
                    walls.is_clear(at, at + 5.0),
                ));
            }
            fog.write_texels(at, 64, 64, &mut texels);
            fan.set_from_rays(
                viewer,
                (0..99).map(|i| RayHit {
                    offset: Vec2::from_angle(i as f32) * vec2(3.0, 5.0),
                    is_wall: true,
                }),
            );
        }
    };
    let mut allocations = || allocation_counter::measure(&mut play).count_total;
    assert!(allocations() > 0, "the allocator is not counting");
    assert_eq!(allocations(), 0);
}
