//! Odd scenes give a result, or a message that names the thing at fault.

use duskline_bake::{Instance, Light, Mesh, limits};
use glam::{Mat4, Vec3, vec3};

use crate::stage::{Stage, assert_near, sphere};

#[track_caller]
fn assert_refused(stage: &Stage, words: &str) {
    assert!(stage.refusal().contains(words), "{}", stage.refusal());
}

#[test]
fn an_empty_scene_gives_an_empty_bake() {
    let baked = Stage::default().bake().baked;
    assert!(baked.pages.is_empty() && baked.probes.sample(Vec3::ZERO).is_none());
}

#[test]
fn a_scene_without_lights_is_black() {
    let mut stage = Stage::default();
    stage.floor(1.0);
    assert!(
        stage.bake().baked.pages[0]
            .as_bytes()
            .iter()
            .all(|&byte| byte == 0)
    );
}

#[test]
fn triangles_without_area_and_broken_normals_do_no_harm() {
    let (mut stage, mut mesh) = (Stage::default(), Mesh::quad());
    mesh.triangles.extend([[0, 0, 0], [0, 1, 1]]);
    (mesh.normals[0], mesh.normals[1]) = (Vec3::NAN, Vec3::ZERO);
    stage.add(mesh, Mat4::IDENTITY);
    stage.add(Mesh::default(), Mat4::IDENTITY);
    stage.add(Mesh::cube(), Mat4::from_scale(Vec3::ZERO));
    stage.add(
        sphere(),
        Mat4::from_translation(Vec3::NEG_Y) * Mat4::from_scale(vec3(1e-4, 0.0, 1.0)),
    );
    stage.scene.sky = Vec3::ONE;
    assert_near(stage.bake().floor(0.1, 0.2), 1.0, 0.002);
}

#[test]
fn a_broken_mesh_is_named() {
    let breaks: [fn(&mut Mesh); 3] = [
        |m| m.positions[2].y = f32::NAN,
        |m| m.triangles[0][1] = 4,
        |m| m.normals.truncate(1),
    ];
    for spoil in breaks {
        let (mut stage, mut mesh) = (Stage::default(), Mesh::quad());
        spoil(&mut mesh);
        stage.floor(1.0);
        stage.add(mesh, Mat4::IDENTITY);
        assert_refused(&stage, "Mesh \"Part 1\"");
    }
}

#[test]
fn a_broken_instance_or_light_is_named() {
    let breaks: [fn(&mut Instance); 5] = [
        |i| i.key = 0,
        |i| i.transform = Mat4::NAN,
        |i| i.transform = Mat4::from_translation(Vec3::X * 1e7),
        |i| i.lightmap_scale = 0.0,
        |i| i.material.emission.x = f32::INFINITY,
    ];
    let mut stage = Stage::default();
    stage.floor(1.0);
    for spoil in breaks {
        let mut stage = stage.clone();
        spoil(stage.floor(1.0));
        assert_refused(&stage, "Mesh \"Part 1\"");
    }
    stage.scene.lights.push(Light::sun(Vec3::ZERO, Vec3::ONE));
    assert_refused(&stage, "Light \"Sun\"");
}

#[test]
fn a_plane_a_kilometre_wide_is_refused_until_it_is_scaled_down() {
    let mut stage = Stage::default();
    stage.floor(1000.0).name = "Ground".into();
    assert_refused(
        &stage,
        "Mesh \"Ground\" needs a 10003x10003 lightmap; the limit is 4096",
    );
    stage.scene.instances[0].lightmap_scale = 0.005;
    (stage.scene.sky, stage.settings.probes) = (Vec3::ONE, false);
    assert_near(stage.bake().floor(400.0, 0.0), 1.0, 0.002);
}

#[test]
fn a_huge_blocker_costs_little() {
    let mut stage = Stage::default();
    stage.floor(100_000.0).lightmapped = false;
    stage.quad(Vec3::Y, Vec3::NEG_Y, 0.2);
    stage.scene.sky = Vec3::ONE;
    assert_near(stage.bake().at(Vec3::Y, Vec3::NEG_Y).x, 0.5, 0.03);
}

#[test]
fn each_limit_is_refused() {
    let mut stage = Stage::default();
    (0..4).for_each(|_| _ = stage.floor(400.0));
    assert_refused(&stage, "lightmap texels; the limit is 33554432");
    stage.settings.texel_density = 1e30;
    assert_refused(&stage, "Lower its texel density");
    stage.scene.lights = vec![Light::point(Vec3::Y, Vec3::ONE); limits::LIGHTS as usize + 1];
    assert_refused(&stage, "4097 lights");
    let ball = stage.add(sphere(), Mat4::IDENTITY).clone();
    stage.scene.instances = vec![ball; 14_000];
    assert_refused(&stage, "triangles; the limit is 8000000");
    stage.settings.bounces = 65;
    assert_refused(&stage, "at most 64");
    stage.settings.page_size = 1 << 20;
    assert_refused(&stage, "between 16 and 4096");
    stage.settings.texel_density = f32::NAN;
    assert_refused(&stage, "texel density is NaN");
}
