//! Light stays on its side of a wall.

use duskline_bake::{Light, Material, Quality};
use duskline_baked::Probe;
use glam::{Mat4, Vec3, vec3};

use crate::stage::{Stage, assert_near, room_points, steps};

/// Bakes the room square and askew, near and far, and looks everywhere inside it.
fn assert_black_inside(mut stage: Stage) {
    stage.daylight();
    let askew = Mat4::from_rotation_y(0.4) * Mat4::from_rotation_x(0.2);
    let far = Mat4::from_translation(vec3(5000.0, 0.0, -300.0)) * askew;
    for (transform, quality, density) in [
        (Mat4::IDENTITY, Quality::Normal, 10.0),
        (askew, Quality::Draft, 13.0),
        (far, Quality::Draft, 10.0),
    ] {
        let mut stage = stage.clone();
        stage.transform(transform);
        (stage.settings.quality, stage.settings.texel_density) = (quality, density);
        let lit = stage.bake();
        for (point, normal) in room_points() {
            let (at, normal) = (
                transform.transform_point3(point * 0.9995),
                transform.transform_vector3(normal),
            );
            let light = lit
                .all_at(at, normal)
                .into_iter()
                .fold(Vec3::ZERO, Vec3::max);
            assert!(
                light.max_element() < 1e-3,
                "{light} at {point}, {quality:?}, {density}"
            );
            let probe = lit
                .baked
                .probes
                .sample(transform.transform_point3(point * 0.99))
                .unwrap();
            assert_eq!(probe, Probe::default(), "probe at {point}");
        }
    }
}

#[test]
fn a_room_of_one_sided_quads_is_black_inside() {
    let mut stage = Stage::default();
    stage.quad_room(&Material::default());
    assert_black_inside(stage);
}

#[test]
fn a_room_of_touching_slabs_is_black_inside() {
    let mut stage = Stage::default();
    for side in [-1.0, 1.0] {
        let mut slab =
            |a: Vec3, b: Vec3| _ = stage.block((a * side).min(b * side), (a * side).max(b * side));
        slab(vec3(-1.2, 1.0, -1.2), vec3(1.2, 1.2, 1.2));
        slab(vec3(1.0, -1.0, -1.2), vec3(1.2, 1.0, 1.2));
        slab(vec3(-1.0, -1.0, 1.0), vec3(1.0, 1.0, 1.2));
    }
    assert_black_inside(stage);
}

#[test]
fn a_room_of_overlapping_slabs_is_black_inside() {
    for (thickness, reach) in [(0.2, 1.2), (0.23, 1.67), (0.12, 1.5)] {
        let mut stage = Stage::default();
        for axis in Probe::AXES {
            let (centre, half) = (
                axis * (1.0 + thickness / 2.0),
                axis.abs() * thickness / 2.0 + (1.0 - axis.abs()) * reach,
            );
            stage.block(centre - half, centre + half);
        }
        assert_black_inside(stage);
    }
}

#[test]
fn a_thin_wall_leaves_no_glow_and_no_halo() {
    // At every place within a texel, and with no thickness at all.
    for (x, thickness) in steps(0.0, 0.1, 5).flat_map(|x| [(x, 0.03), (x, 0.0)]) {
        let mut stage = Stage::default();
        stage.floor(3.0);
        if thickness > 0.0 {
            stage
                .block(vec3(x - thickness, 0.0, -3.0), vec3(x, 3.0, 3.0))
                .lightmapped = false;
        } else {
            stage.quad(Vec3::X * x, Vec3::X, 6.0).lightmapped = false;
        }
        stage
            .scene
            .lights
            .push(Light::sun(vec3(-1.0, -1.0, 0.0), Vec3::splat(5.0)));
        let lit = stage.bake();
        for z in steps(-1.0, 1.0, 7) {
            steps(0.101, 1.0, 20).for_each(|gap| {
                assert_eq!(lit.floor(x - thickness - gap, z), 0.0, "{gap} behind {x}")
            });
            assert_near(lit.floor(x + 0.101, z), lit.floor(x + 0.4, z), 0.05);
        }
    }
}

#[test]
fn a_wall_of_two_texels_is_exact_to_its_foot() {
    for x in steps(0.0, 0.1, 3) {
        let mut stage = Stage::default();
        stage.floor(3.0);
        stage
            .block(vec3(x - 0.2, 0.0, -3.0), vec3(x, 3.0, 3.0))
            .lightmapped = false;
        stage
            .scene
            .lights
            .push(Light::sun(vec3(-1.0, -1.0, 0.0), Vec3::splat(5.0)));
        let lit = stage.bake();
        assert_eq!(lit.floor(x - 0.201, 0.0), 0.0);
        // The sun gives 1.125, and the lit wall, which fills half the view, a third of that again.
        assert_near(lit.floor(x + 0.001, 0.0), 1.48, 0.04);
    }
}

#[test]
fn a_large_lamp_does_not_poke_through_the_wall_beside_it() {
    let mut stage = Stage::default();
    stage.floor(3.0);
    stage.quad(Vec3::ZERO, Vec3::X, 8.0).lightmapped = false;
    stage
        .scene
        .lights
        .push(Light::point(vec3(0.05, 1.0, 0.0), Vec3::ONE).with_radius(0.6));
    let lit = stage.bake();
    assert!(lit.floor(0.5, 0.0) > 0.2);
    steps(-1.5, -0.11, 14).for_each(|x| assert_eq!(lit.floor(x, 0.0), 0.0));
}

#[test]
fn a_wall_on_a_seam_is_not_stitched_across() {
    let mut stage = Stage::default();
    for x in [-1.0, 1.0] {
        stage.quad(Vec3::X * x, Vec3::Y, 2.0);
    }
    stage.quad(Vec3::ZERO, Vec3::X, 8.0).lightmapped = false;
    stage
        .scene
        .lights
        .push(Light::point(vec3(1.0, 1.0, 0.0), Vec3::ONE));
    let lit = stage.bake();
    assert!(lit.floor(0.01, 0.0) > 0.1);
    assert_eq!(lit.floor(-0.01, 0.0), 0.0);
}
