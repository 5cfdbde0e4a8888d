//! How much light there is.

use std::{f32::consts::PI, sync::Arc};

use duskline_bake::{Falloff, Light, LightKind, Material, Quality, Texture};
use glam::{Vec3, vec3};

use crate::stage::{Stage, assert_near, room_points, steps};

#[test]
fn a_glowing_room_sums_its_bounces() {
    for (bounces, quality) in [
        (0, Quality::Normal),
        (1, Quality::Draft),
        (2, Quality::Final),
        (8, Quality::Normal),
    ] {
        let (mut stage, albedo) = (Stage::default(), vec3(0.8, 0.5, 0.2));
        stage.quad_room(&Material::matte(albedo).with_emission(Vec3::splat(3.0)));
        (stage.settings.bounces, stage.settings.quality) = (bounces, quality);
        let (lit, expected) = (
            stage.bake(),
            (0..=bounces)
                .map(|n| 3.0 * albedo.powf(n as f32))
                .sum::<Vec3>(),
        );
        for (point, normal) in room_points() {
            (0..3).for_each(|channel| {
                assert_near(lit.at(point, normal)[channel], expected[channel], 0.01)
            });
        }
    }
}

#[test]
fn a_floor_under_the_sky_takes_its_radiance() {
    let mut stage = Stage::default();
    stage.floor(2.0);
    stage.scene.sky = Vec3::splat(700.0);
    let lit = stage.bake();
    steps(-1.0, 1.0, 9).for_each(|x| assert_near(lit.floor(x, x), 700.0, 0.002));
}

#[test]
fn a_floor_under_the_sun_follows_the_cosine() {
    for (angle, radius) in [(0.0f32, 0.0), (0.6, 0.05), (1.4, 0.0)] {
        let mut stage = Stage::default();
        stage.floor(2.0);
        stage.scene.lights.push(
            Light::sun(vec3(angle.sin(), -angle.cos(), 0.0), Vec3::splat(5.0)).with_radius(radius),
        );
        let lit = stage.bake();
        steps(-1.0, 1.0, 9)
            .for_each(|x| assert_near(lit.floor(x, x), 5.0 * angle.cos() / PI, 0.002));
    }
}

#[test]
fn lamps_fade_as_gltf_and_fyrox_say() {
    let (position, x) = (vec3(0.0, 2.0, 0.0), 1.0f32);
    let (squared, cosine) = (4.0 + x * x, 2.0 / (4.0 + x * x).sqrt());
    let t = (cosine - 0.8f32.cos()) / (0.2f32.cos() - 0.8f32.cos());
    let spot = |falloff| LightKind::Spot {
        position,
        direction: Vec3::NEG_Y,
        inner_angle: 0.2,
        outer_angle: 0.8,
        falloff,
    };
    let (gltf, fyrox) = (
        Falloff::InverseSquare { range: 4.0 },
        Falloff::Fyrox { range: 4.0 },
    );
    let (gltf_fade, fyrox_fade) = (
        (1.0 - squared * squared / 256.0) / squared,
        1.0 - squared / 16.0,
    );
    for (kind, share) in [
        (
            LightKind::Point {
                position,
                falloff: gltf,
            },
            gltf_fade,
        ),
        (
            LightKind::Point {
                position,
                falloff: fyrox,
            },
            fyrox_fade,
        ),
        (spot(gltf), gltf_fade * t * t),
        (spot(fyrox), fyrox_fade * t * t * (3.0 - 2.0 * t)),
    ] {
        let mut stage = Stage::default();
        stage.floor(8.0);
        stage
            .scene
            .lights
            .push(Light::new("Lamp", kind, Vec3::splat(9.0)));
        let lit = stage.bake();
        assert_near(lit.floor(x, 0.0), 9.0 * share * cosine / PI, 0.01);
        assert_eq!(lit.floor(3.8, 0.0), 0.0);
    }
}

#[test]
fn many_lamps_all_count() {
    let mut stage = Stage::default();
    stage.floor(1.0);
    stage.scene.lights = vec![Light::point(Vec3::Y * 2.0, Vec3::ONE); 70];
    assert_near(stage.bake().floor(0.0, 0.0), 70.0 / 4.0 / PI, 0.005);
}

#[test]
fn a_mixed_lamp_bakes_its_bounce_alone() {
    let mut stage = Stage::default();
    stage.quad_room(&Material::default());
    stage
        .scene
        .lights
        .push(Light::point(Vec3::ZERO, Vec3::splat(PI)));
    let baked = stage.bake();
    stage.scene.lights[0].bake_direct = false;
    let mixed = stage.bake();
    let floor = |lit: &crate::stage::Lit| lit.at(Vec3::NEG_Y, Vec3::Y).x;
    assert!(floor(&mixed) > 0.3);
    assert_near(floor(&baked) - floor(&mixed), 1.0, 0.01);
}

#[test]
fn a_lamp_with_a_size_casts_a_soft_shadow() {
    let penumbra = |radius| {
        let mut stage = Stage::default();
        stage.floor(4.0);
        stage.quad(vec3(-2.0, 2.0, 0.0), Vec3::Y, 4.0).lightmapped = false;
        stage
            .scene
            .lights
            .push(Light::sun(Vec3::NEG_Y, Vec3::splat(PI)).with_radius(radius));
        stage.settings.bounces = 0;
        let lit = stage.bake();
        [-0.7, -0.25, 0.25, 0.7].map(|x| lit.floor(x, 0.0))
    };
    assert_eq!(penumbra(0.0), [0.0, 0.0, 1.0, 1.0]);
    // An edge half a radius from its middle cuts 19.6% off a disc.
    for (found, expected) in penumbra(0.25f32.atan())
        .into_iter()
        .zip([0.0, 0.196, 0.804, 1.0])
    {
        assert!((found - expected).abs() < 0.02, "{found} for {expected}");
    }
}

#[test]
fn a_glowing_panel_gives_its_form_factor_near_and_far() {
    for (side, height) in [(0.05f32, 2.0f32), (1.0, 1.0), (2.0, 0.3)] {
        let mut stage = Stage::default();
        stage.floor(8.0);
        stage.quad(Vec3::Y * height, Vec3::NEG_Y, side).material =
            Material::matte(Vec3::ZERO).with_emission(Vec3::splat(50.0));
        let ratio = side / 2.0 / (side * side / 4.0 + height * height).sqrt();
        assert_near(
            stage.bake().floor(0.0, 0.0),
            50.0 * 4.0 / PI * ratio * ratio.atan(),
            0.02,
        );
    }
}

#[test]
fn hundreds_of_small_panels_add_up_to_one_large() {
    let mut stage = Stage::default();
    stage.floor(4.0);
    for (x, z) in steps(-3.8, 3.8, 19).flat_map(|x| steps(-3.8, 3.8, 19).map(move |z| (x, z))) {
        let panel = stage.quad(vec3(x, 2.0, z), Vec3::NEG_Y, 0.04);
        panel.material = Material::matte(Vec3::ZERO).with_emission(Vec3::splat(100.0));
        panel.lightmapped = false;
    }
    let ratio = 4.0 / 20f32.sqrt();
    assert_near(
        stage.bake().floor(0.0, 0.0),
        4.0 / PI * ratio * ratio.atan(),
        0.02,
    );
}

#[test]
fn only_a_two_sided_panel_glows_backwards() {
    let behind = |two_sided| {
        let mut stage = Stage::default();
        stage.floor(3.0);
        stage.quad(Vec3::Y, Vec3::Y, 1.0).material = Material {
            two_sided,
            ..Material::default().with_emission(Vec3::ONE)
        };
        stage.bake().floor(0.0, 0.0)
    };
    assert_eq!(behind(false), 0.0);
    assert_near(behind(true), 0.24, 0.05);
}

#[test]
fn textures_colour_the_bounce_and_the_glow() {
    let halves = Some(Arc::new(
        Texture::from_srgba8(2, 1, vec![255, 0, 0, 255, 0, 0, 255, 255]).unwrap(),
    ));
    let glowing = Material {
        emission_texture: halves.clone(),
        ..Material::matte(Vec3::ZERO).with_emission(Vec3::ONE)
    };
    for material in [
        Material {
            albedo_texture: halves,
            ..Material::matte(Vec3::ONE)
        },
        glowing,
    ] {
        let mut stage = Stage::default();
        stage.floor(4.0).material = material;
        stage.quad(Vec3::Y * 0.4, Vec3::NEG_Y, 4.0).material = Material::matte(Vec3::ZERO);
        stage
            .scene
            .lights
            .extend([-1.0, 1.0].map(|z| Light::point(vec3(0.0, 0.3, z), Vec3::ONE)));
        stage
            .scene
            .lights
            .iter_mut()
            .for_each(|light| light.bake_direct = false);
        let lit = stage.bake();
        // The quad's u runs along Z.
        let [red, blue] = [-1.0, 1.0].map(|z| lit.at(vec3(0.0, 0.4, z), Vec3::NEG_Y));
        assert!(
            red.x > 10.0 * red.z && blue.z > 10.0 * blue.x && red.y == 0.0,
            "{red} {blue}"
        );
    }
}

#[test]
fn the_edge_of_a_hard_cone_has_no_steps() {
    let mut stage = Stage::default();
    stage.floor(4.0);
    let spot = LightKind::Spot {
        position: Vec3::Y * 2.0,
        direction: Vec3::NEG_Y,
        inner_angle: 0.6,
        outer_angle: 0.6,
        falloff: Falloff::Fyrox { range: 1000.0 },
    };
    stage
        .scene
        .lights
        .push(Light::new("Spot", spot, Vec3::splat(PI)));
    let (lit, radius) = (stage.bake(), 2.0 * 0.6f32.tan());
    for angle in steps(0.0, 6.2, 200) {
        let on_edge = lit.floor(radius * angle.cos(), radius * angle.sin());
        assert_near(on_edge, 0.6f32.cos() / 2.0, 0.25);
    }
}

#[test]
fn many_lamps_each_light_their_own_range() {
    let mut stage = Stage::default();
    stage.floor(24.0);
    stage.block(vec3(-0.3, -0.1, -12.0), vec3(0.3, 3.0, 12.0));
    (stage.settings.bounces, stage.settings.probes) = (0, false);
    // A grid of them, and a crowd that needs more than one round of shadows.
    let grid = (0..100).map(|i| {
        vec3(
            (i % 10) as f32 * 2.4 - 10.8,
            1.0,
            (i / 10) as f32 * 2.4 - 10.8,
        )
    });
    let crowd = (0..40).map(|i| vec3(1.0, 1.0 + 0.01 * i as f32, 0.0));
    let lamps: Vec<_> = grid
        .map(|at| (at, 1.0))
        .chain(crowd.map(|at| (at, 0.05)))
        .collect();
    let falloff = Falloff::Fyrox { range: 3.0 };
    let lamp = |&(position, strength): &(Vec3, f32)| {
        Light::new(
            "Lamp",
            LightKind::Point { position, falloff },
            Vec3::splat(PI * strength),
        )
    };
    stage.scene.lights = lamps.iter().map(lamp).collect();
    let lit = stage.bake();
    for (x, z) in steps(-11.0, 11.0, 15).flat_map(|x| steps(-11.0, 11.0, 16).map(move |z| (x, z))) {
        let on_this_side = lamps.iter().filter(|(at, _)| at.x * x > 0.0);
        let light = on_this_side.map(|(at, strength)| {
            let offset = at - vec3(x, 0.0, z);
            strength * offset.normalize().y * (1.0 - offset.length_squared() / 9.0).max(0.0)
        });
        assert_near(lit.floor(x, z), light.sum(), 0.03);
    }
}
