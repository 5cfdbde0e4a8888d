//! Seams, curves and transforms.

use std::f32::consts::PI;

use duskline_bake::{Instance, Light, Material, Mesh};
use glam::{Mat4, Vec3, vec3};

use crate::stage::{Lit, Stage, assert_near, lathe, sphere, steps};

fn assert_no_step(lit: &Lit, point: Vec3, normal: Vec3) {
    let sides = lit.all_at(point, normal);
    assert!(sides.len() > 1);
    sides
        .iter()
        .for_each(|side| assert_near(side.x, sides[0].x, 0.02));
}

#[test]
fn separate_tiles_join_without_a_step() {
    let mut stage = Stage::default();
    for i in 0..16 {
        let tile = stage.quad(
            vec3((i % 4) as f32 - 1.5, 0.0, (i / 4) as f32 - 1.5),
            Vec3::Y,
            1.0,
        );
        tile.transform *= Mat4::from_rotation_y(i as f32 * PI / 2.0);
    }
    stage.block(vec3(-0.6, 0.5, -0.4), vec3(0.3, 0.9, 0.5));
    stage.scene.sky = Vec3::splat(0.3);
    stage
        .scene
        .lights
        .push(Light::point(vec3(0.8, 2.0, 0.3), Vec3::splat(6.0)).with_radius(0.3));
    let lit = stage.bake();
    for (join, along) in
        steps(-1.0, 1.0, 2).flat_map(|join| steps(-1.99, 1.99, 57).map(move |along| (join, along)))
    {
        assert_no_step(&lit, vec3(join, 0.0, along), Vec3::Y);
        assert_no_step(&lit, vec3(along, 0.0, join), Vec3::Y);
    }
}

#[test]
fn tiles_of_different_sizes_join_without_a_step() {
    let mut stage = Stage::default();
    // With UVs of its own, as from Blender, a tile ends half a texel from its last sample.
    let mut tile = Mesh::quad();
    tile.lightmap_uvs = tile.uvs.clone();
    for (x, z, side) in [(-1.5, 0.0, 3.0), (0.85, -0.65, 1.7), (0.65, 0.85, 1.3)] {
        let place = Mat4::from_translation(vec3(x, 0.0, z)) * Mat4::from_scale(Vec3::splat(side));
        stage.add(tile.clone(), place);
    }
    stage
        .scene
        .lights
        .push(Light::point(vec3(1.0, 0.6, 0.0), Vec3::ONE));
    let lit = stage.bake();
    for along in steps(-1.49, 1.49, 91) {
        assert_no_step(&lit, vec3(0.0, 0.0, along), Vec3::Y);
    }
}

#[test]
fn a_decal_takes_no_shadow_from_the_floor_under_it() {
    let mut stage = Stage::default();
    stage.floor(3.0);
    stage.quad(Vec3::Y * 0.003, Vec3::Y, 1.03);
    stage.scene.sky = Vec3::ONE;
    let lit = stage.bake();
    assert_near(lit.at(vec3(0.51, 0.003, 0.0), Vec3::Y).x, 1.0, 0.01);
}

#[test]
fn a_sphere_shows_no_seams_between_its_charts() {
    let (mut stage, mesh) = (Stage::default(), sphere());
    stage.add(mesh.clone(), Mat4::IDENTITY);
    stage.quad(Vec3::NEG_Y * 1.3, Vec3::Y, 5.0);
    stage.scene.sky = Vec3::splat(0.5);
    stage
        .scene
        .lights
        .push(Light::sun(vec3(-1.0, -1.0, -0.4), Vec3::splat(3.0)));
    let lit = stage.bake();
    assert!(lit.baked.layout.find(0).unwrap().1.uvs.len() > mesh.positions.len());
    for triangle in &mesh.triangles[48..mesh.triangles.len() - 48] {
        for (corner, along) in (0..3).flat_map(|corner| [(corner, 0.2), (corner, 0.5)]) {
            let [a, b] = [corner, (corner + 1) % 3].map(|i| mesh.positions[triangle[i] as usize]);
            assert_no_step(&lit, a.lerp(b, along), a.lerp(b, along).normalize());
        }
    }
}

#[test]
fn a_coarse_cylinder_has_no_stripes_at_the_terminator() {
    let (mut stage, mesh) = (
        Stage::default(),
        lathe(12, &[(Vec3::X, Vec3::X), (Vec3::X + Vec3::Y, Vec3::X)]),
    );
    stage.add(mesh.clone(), Mat4::IDENTITY);
    stage.settings.texel_density = 30.0;
    for angle in [0.0f32, 0.1, 0.26, 0.4] {
        let towards = vec3(angle.cos(), 0.0, angle.sin());
        stage.scene.lights = vec![Light::sun(-towards, Vec3::splat(PI))];
        let lit = stage.bake();
        for (side, along) in
            (0..12).flat_map(|side| steps(0.05, 0.95, 9).map(move |along| (side, along)))
        {
            let point = mesh.positions[side].lerp(mesh.positions[(side + 1) % 12], along);
            let (found, expected) = (
                lit.at(point.with_y(0.5), point).x,
                point.normalize().dot(towards).max(0.0),
            );
            assert!(
                (found - expected).abs() < 0.02,
                "{found} for {expected} at {point}"
            );
        }
    }
}

/// A crate on a floor, with the crate's shape in its mesh or in its transform.
fn yard(world: Mat4, in_mesh: bool) -> Vec<f32> {
    let (mut stage, mut shape, mut mesh) = (
        Stage::default(),
        Mat4::from_translation(Vec3::Y * 0.5) * Mat4::from_scale(vec3(2.0, 1.0, 0.5)),
        Mesh::cube(),
    );
    if in_mesh {
        mesh.positions
            .iter_mut()
            .for_each(|position| *position = shape.transform_point3(*position));
        shape = Mat4::IDENTITY;
    }
    stage.floor(4.0);
    stage.add(mesh, shape).material = Material::matte(Vec3::splat(0.8));
    stage.transform(world);
    stage.scene.sky = Vec3::splat(0.5);
    stage.scene.lights.push(Light::sun(
        world.transform_vector3(vec3(-0.4, -1.0, -1.0)),
        Vec3::splat(3.0),
    ));
    stage.scene.lights.push(Light::point(
        world.transform_point3(vec3(1.7, 1.0, 0.0)),
        Vec3::ONE,
    ));
    let lit = stage.bake();
    let floor =
        [(0.0, -0.6), (0.0, 0.5), (1.5, 1.5), (-1.6, 0.8)].map(|(x, z)| (vec3(x, 0.0, z), Vec3::Y));
    let sides = [
        (vec3(0.3, 0.5, 0.25), Vec3::Z),
        (vec3(0.3, 0.5, -0.25), Vec3::NEG_Z),
        (vec3(1.0, 0.5, 0.0), Vec3::X),
    ];
    floor
        .into_iter()
        .chain(sides)
        .map(|(point, normal)| {
            lit.at(
                world.transform_point3(point),
                world.transform_vector3(normal),
            )
            .x
        })
        .collect()
}

#[test]
fn moving_mirroring_and_scaling_keep_the_light() {
    let plain = yard(Mat4::IDENTITY, true);
    for world in [
        Mat4::IDENTITY,
        Mat4::from_translation(vec3(5000.0, 100.0, -5000.0)),
        Mat4::from_scale(vec3(-1.0, 1.0, 1.0)),
    ] {
        yard(world, false)
            .into_iter()
            .zip(&plain)
            .for_each(|(found, &expected)| assert_near(found, expected, 0.03));
    }
}

#[test]
fn uneven_scale_turns_the_normals_of_a_slope() {
    let (mut stage, mut ramp) = (Stage::default(), Mesh::quad());
    ramp.positions
        .iter_mut()
        .for_each(|position| position.y = position.x);
    ramp.normals.fill(vec3(-1.0, 1.0, 0.0).normalize());
    stage.add(ramp, Mat4::from_scale(vec3(3.0, 1.0, 1.0)));
    stage
        .scene
        .lights
        .push(Light::sun(Vec3::NEG_Y, Vec3::splat(PI)));
    assert_near(stage.bake().floor(0.0, 0.0), 3.0 / 10f32.sqrt(), 0.002);
}

#[test]
fn two_instances_of_one_mesh_have_their_own_light() {
    let mut stage = Stage::default();
    let first = stage.floor(1.0).clone();
    stage.scene.instances.push(Instance {
        key: 1,
        transform: Mat4::from_translation(Vec3::X * 4.0),
        ..first
    });
    stage.quad(vec3(4.0, 1.0, 0.0), Vec3::Y, 2.0).lightmapped = false;
    stage
        .scene
        .lights
        .push(Light::sun(Vec3::NEG_Y, Vec3::splat(PI)));
    let lit = stage.bake();
    assert_eq!(
        (
            lit.baked.layout.unwraps.len(),
            lit.baked.layout.placements.len()
        ),
        (1, 2)
    );
    assert_near(lit.floor(0.0, 0.0), 1.0, 0.002);
    assert!(lit.floor(4.0, 0.0) < 0.01);
}
