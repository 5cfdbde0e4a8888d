//! Fog-of-war memory.

use crate::{look, square};
use duskline_sight::{
    Fog, Viewer, Walls,
    glam::{Vec2, vec2},
    limits::{MAX_FOG_TILES, MAX_REVEAL_CELLS},
};

fn reveal_square(fog: &mut Fog, centre: Vec2, half: f32) {
    fog.reveal(&look(
        &Walls::from_segments([square(centre, half)]).unwrap(),
        Viewer::at(centre),
    ));
}

/// What `tests/saved/v1/explored.fog` holds.
pub fn two_rooms() -> Fog {
    let mut fog = Fog::new(0.125).unwrap();
    reveal_square(&mut fog, Vec2::ZERO, 10.0);
    reveal_square(&mut fog, vec2(-100.0, 40.0), 1.0);
    fog
}

#[test]
fn memory_outlasts_the_view_until_it_is_cleared() {
    let mut fog = two_rooms();
    assert!(fog.is_explored(vec2(9.99, -9.99)) && fog.is_explored(vec2(-100.0, 40.0)));
    assert!(!fog.is_explored(vec2(10.01, 0.0)) && !fog.is_explored(Vec2::NAN));
    assert_eq!(fog.bounds(), Some((vec2(-101.0, -10.0), vec2(10.0, 41.0))));
    let revision = fog.revision();
    reveal_square(&mut fog, Vec2::ONE, 2.0);
    assert_eq!(fog.revision(), revision);
    fog.clear();
    assert!(fog.revision() > revision && fog.bounds().is_none() && !fog.is_explored(Vec2::ZERO));
}

#[test]
fn texels_are_the_cells() {
    let (fog, mut texels) = (two_rooms(), vec![7; 3]);
    let min = vec2(-102.375, -3.125);
    fog.write_texels(min, 950, 400, &mut texels);
    assert_eq!(texels.len(), 950 * 400);
    for (at, &texel) in texels.iter().enumerate() {
        let centre = min + (vec2((at % 950) as f32, (at / 950) as f32) + 0.5) * 0.125;
        assert_eq!(
            texel,
            if fog.is_explored(centre) { 255 } else { 0 },
            "{centre}"
        );
    }
}

#[test]
fn an_unbounded_fan_reveals_a_limited_square_and_keeps_its_shadows() {
    let mut fog = Fog::new(1.0).unwrap();
    fog.reveal(&look(
        &Walls::from_segments([square(vec2(9.0, 0.0), 1.0)]).unwrap(),
        Viewer::at(Vec2::ZERO),
    ));
    let reach = MAX_REVEAL_CELLS as f32;
    assert!(
        fog.is_explored(Vec2::splat(reach - 1.0)) && !fog.is_explored(Vec2::splat(reach + 2.0))
    );
    assert!(!fog.is_explored(vec2(1000.0, 120.0)) && fog.is_explored(vec2(1000.0, 130.0)));
}

#[test]
fn a_full_fog_keeps_what_it_has() {
    let mut fog = Fog::new(1.0).unwrap();
    let spot = |i: usize| vec2(i as f32 * 5000.0, 0.0);
    let fans = MAX_FOG_TILES / (MAX_REVEAL_CELLS as usize / 32).pow(2) + 2;
    (0..fans).for_each(|i| fog.reveal(&look(&Walls::default(), Viewer::at(spot(i)))));
    assert!(fog.is_full() && fog.is_explored(spot(0)) && !fog.is_explored(spot(fans - 1)));
    assert!(Fog::from_bytes(&fog.to_bytes()).unwrap() == fog);
}

#[test]
fn any_cell_size_is_safe_or_refused() {
    assert!(
        [0.0, -1.0, f32::NAN, f32::INFINITY]
            .into_iter()
            .all(|size| Fog::new(size).is_err())
    );
    for size in [1e-44, 1e-9, 1e30] {
        let mut fog = Fog::new(size).unwrap();
        reveal_square(&mut fog, Vec2::ZERO, 1.0);
        reveal_square(&mut fog, Vec2::splat(-1e8), 64.0);
        assert!(!fog.is_explored(Vec2::splat(2.0)));
    }
}
