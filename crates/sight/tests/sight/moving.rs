//! Adding, moving, removing and ignoring walls.

use crate::{assert_area, both_kinds, look, square};
use duskline_sight::{
    SightError, Viewer, WallId, Walls,
    glam::{Vec2, vec2},
};

#[test]
fn a_doubled_wall_blocks_until_both_are_gone() {
    let divider = vec![[vec2(5.0, -10.0), vec2(5.0, 10.0)]];
    let (first, second) = (WallId::from_index(0), WallId::from_index(1));
    for mut walls in both_kinds(&[divider.clone(), divider, square(Vec2::ZERO, 10.0)]) {
        let viewer = Viewer::at(Vec2::ZERO);
        assert_area(&look(&walls, viewer.ignoring(&[first, first])), 300.0);
        assert_area(&look(&walls, viewer.ignoring(&[first, second])), 400.0);
        walls.remove(first);
        walls.remove(first);
        assert_area(&look(&walls, viewer.ignoring(&[first])), 300.0);
        walls.remove(second);
        assert_area(&look(&walls, viewer), 400.0);
    }
}

#[test]
fn an_indexed_wall_becomes_loose_when_it_moves() {
    let mut walls = Walls::from_segments([square(Vec2::ZERO, 1.0)]).unwrap();
    assert_eq!(walls.loose_segments(), 0);
    walls
        .set(WallId::from_index(0), &square(Vec2::ZERO, 3.0))
        .unwrap();
    assert_eq!(walls.loose_segments(), 4);
    assert_area(&look(&walls, Viewer::at(Vec2::ZERO)), 36.0);
}

#[test]
fn a_removed_walls_id_never_names_its_successor() {
    let mut walls = Walls::from_segments([square(Vec2::ZERO, 1.0)]).unwrap();
    let old = WallId::from_index(0);
    walls.remove(old);
    let new = walls.add(&square(Vec2::ZERO, 2.0)).unwrap();
    assert_eq!(new.index(), old.index());
    walls.remove(old);
    assert!(matches!(
        walls.set(old, &[]),
        Err(SightError::UnknownWall(_))
    ));
    assert_area(
        &look(
            &walls,
            Viewer::at(Vec2::ZERO).ignoring(&[old, WallId::from_index(99)]),
        ),
        16.0,
    );
}

#[test]
fn only_changes_in_range_count() {
    let mut walls = Walls::from_segments([square(vec2(5.0, 0.0), 1.0)]).unwrap();
    let door = walls.add(&square(vec2(50.0, 0.0), 1.0)).unwrap();
    let seen = walls.revision();
    assert!(!walls.changed_since(seen, Vec2::ZERO, f32::INFINITY));
    walls.set(door, &square(vec2(51.0, 0.0), 1.0)).unwrap();
    assert!(
        !walls.changed_since(seen, Vec2::ZERO, 10.0) && walls.changed_since(seen, Vec2::ZERO, 49.5)
    );
    walls.remove(WallId::from_index(0));
    assert!(walls.changed_since(seen, Vec2::ZERO, 10.0));
}

#[test]
fn a_forgotten_or_foreign_revision_counts_as_changed() {
    let mut walls = Walls::default();
    assert!(
        walls.changed_since(Walls::default().revision(), Vec2::ZERO, 1.0)
            && walls.changed_since(0, Vec2::ZERO, 1.0)
    );
    let seen = walls.revision();
    walls.add(&square(Vec2::ZERO, 1.0)).unwrap();
    for _ in 0..5000 {
        walls.add(&square(Vec2::splat(50.0), 1.0)).unwrap();
    }
    assert!(walls.changed_since(seen, Vec2::ZERO, 10.0));
}
