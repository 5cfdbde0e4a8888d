//! Light for things that move.

use std::f32::consts::PI;

use duskline_bake::{Light, Material};
use glam::{Mat4, Vec3, vec3};

use crate::stage::{Stage, assert_near, room_points, steps};

#[test]
fn probes_agree_with_the_lightmap_everywhere_in_a_glowing_room() {
    let mut stage = Stage::default();
    stage.quad_room(&Material::default().with_emission(Vec3::ONE));
    let probes = stage.bake().baked.probes;
    for (point, normal) in room_points() {
        assert_near(
            probes.sample(point).unwrap().irradiance(normal).x,
            1.9375,
            0.01,
        );
    }
}

#[test]
fn probes_hold_direct_light_unless_the_light_is_mixed() {
    let mut stage = Stage::default();
    stage.floor(12.0).lightmap_scale = 0.5;
    stage
        .scene
        .lights
        .push(Light::sun(Vec3::NEG_Y, Vec3::splat(PI)));
    for bake_direct in [true, false] {
        stage.scene.lights[0].bake_direct = bake_direct;
        let probe = stage.bake().baked.probes.sample(Vec3::ZERO).unwrap();
        assert_near(probe.irradiance(Vec3::Y).x, f32::from(bake_direct), 0.01);
        assert_near(probe.irradiance(Vec3::NEG_Y).x, 0.5, 0.06);
    }
    stage.settings.probes = false;
    assert!(stage.bake().baked.probes.is_empty());
}

#[test]
fn a_narrow_dark_corridor_and_a_narrow_lit_one_keep_their_own_light() {
    for turn in [0.0, 0.7] {
        let (mut stage, turn) = (Stage::default(), Mat4::from_rotation_y(turn));
        stage.floor(4.0);
        stage.quad(Vec3::Y * 2.0, Vec3::NEG_Y, 4.0);
        for x in [-0.55, 0.0, 0.55] {
            stage.block(vec3(x - 0.01, 0.0, -2.0), vec3(x + 0.01, 2.0, 2.0));
        }
        for z in [-1.9, 1.9] {
            stage.block(vec3(-1.0, 0.0, z - 0.1), vec3(1.0, 2.0, z + 0.1));
        }
        stage.transform(turn);
        stage.scene.lights.push(Light::point(
            turn.transform_point3(vec3(0.3, 1.5, 0.0)),
            Vec3::splat(5.0),
        ));
        let probes = stage.bake().baked.probes;
        let light = |point| {
            probes
                .sample(turn.transform_point3(point))
                .unwrap()
                .average()
                .x
        };
        for (x, z) in steps(0.02, 0.53, 6).flat_map(|x| steps(-1.78, 1.78, 40).map(move |z| (x, z)))
        {
            for y in [0.0, 0.9, 1.7] {
                assert_eq!(light(vec3(-x, y, z)), 0.0);
                assert!(
                    light(vec3(x, y, z)) > 0.03,
                    "{} at {x}, {y}, {z}",
                    light(vec3(x, y, z))
                );
            }
        }
    }
}
