//! Unwrapping and packing.

use std::collections::HashSet;

use duskline_bake::{BakeError, Light, Mesh, Packing, Quality, bake};
use glam::{Mat4, Quat, Vec2, Vec3, vec3};

use crate::stage::{Lit, Stage, assert_near, sphere, steps};

/// The texels that an instance covers, having checked that nothing in the atlas overlaps.
fn covered(lit: &Lit, key: u64) -> f32 {
    let (mut taken, mut area) = (HashSet::new(), 0.0);
    for placement in &lit.baked.layout.placements {
        let (page, unwrap) = (
            &lit.baked.pages[placement.page as usize],
            &lit.baked.layout.unwraps[placement.unwrap as usize],
        );
        let size = Vec2::new(page.width() as f32, page.height() as f32);
        for triangle in &unwrap.triangles {
            let [a, b, c] = triangle.map(|v| placement.page_uv(unwrap.uvs[v as usize]) * size);
            let (low, high, twice) = (a.min(b).min(c), a.max(b).max(c), (b - a).perp_dot(c - a));
            assert!(low.min_element() >= 0.0 && high.cmple(size).all());
            area += if placement.key == key {
                twice.abs() / 2.0
            } else {
                0.0
            };
            for (x, y) in (low.x as u32..=high.x as u32)
                .flat_map(|x| (low.y as u32..=high.y as u32).map(move |y| (x, y)))
            {
                let point = Vec2::new(x as f32 + 0.61, y as f32 + 0.73);
                if [(a, b), (b, c), (c, a)]
                    .iter()
                    .all(|&(p, q)| (q - p).perp_dot(point - p) * twice > 1e-4)
                {
                    assert!(taken.insert((placement.page, x, y)), "overlap at {x}, {y}");
                }
            }
        }
    }
    area
}

#[test]
fn density_and_scale_set_the_size() {
    let mut stage = Stage::default();
    stage.block(Vec3::ZERO, vec3(4.0, 1.0, 2.0));
    stage.block(Vec3::ZERO, vec3(4.0, 1.0, 2.0)).lightmap_scale = 0.5;
    let lit = stage.bake();
    assert_near(covered(&lit, 0), 2800.0, 0.02);
    assert_near(covered(&lit, 1), 700.0, 0.02);
}

#[test]
fn objects_spill_onto_more_pages_or_shrink_onto_one() {
    let mut stage = Stage::default();
    for i in 0..12 {
        stage.quad(Vec3::X * 10.0 * i as f32, Vec3::Y, 1.0 + 0.6 * i as f32);
    }
    (stage.settings.page_size, stage.scene.sky) = (64, Vec3::ONE);
    for packing in [Packing::Pages, Packing::OnePage] {
        stage.settings.packing = packing;
        let lit = stage.bake();
        assert_eq!(lit.baked.pages.len() == 1, packing == Packing::OnePage);
        assert!(covered(&lit, 11) > 300.0);
        (0..12).for_each(|i| assert_near(lit.floor(10.0 * i as f32 + 0.49, 0.0), 1.0, 0.002));
    }
}

#[test]
fn a_spiral_ramp_and_a_sphere_do_not_fold_over() {
    let (mut stage, mut ramp) = (Stage::default(), Mesh::default());
    for (i, angle) in (0u32..).zip(steps(0.0, 15.0, 60)) {
        ramp.positions.extend(
            [1.0, 2.0].map(|radius| Quat::from_rotation_y(angle) * vec3(radius, 0.1 * angle, 0.0)),
        );
        ramp.triangles.extend(
            (i > 0)
                .then(|| [[2 * i - 2, 2 * i - 1, 2 * i], [2 * i - 1, 2 * i + 1, 2 * i]])
                .into_iter()
                .flatten(),
        );
    }
    stage.add(ramp, Mat4::IDENTITY);
    stage.add(sphere(), Mat4::IDENTITY);
    assert_near(covered(&stage.bake(), 0), 2250.0, 0.15);
}

fn quad_with_uvs(low: Vec2, size: Vec2) -> Mesh {
    let quad = Mesh::quad();
    Mesh {
        lightmap_uvs: quad.uvs.iter().map(|uv| low + uv * size).collect(),
        ..quad
    }
}

#[test]
fn a_meshes_own_uvs_are_kept_and_its_parts_share_a_place() {
    let mut stage = Stage::default();
    for x in [0.0, 0.55] {
        let transform =
            Mat4::from_translation(Vec3::X * 20.0 * x) * Mat4::from_scale(Vec3::splat(4.0));
        stage
            .add(quad_with_uvs(Vec2::X * x, Vec2::splat(0.45)), transform)
            .uv_group = Some(7);
    }
    let lit = stage.bake();
    let [(first, unwrap), (second, _)] = [0, 1].map(|key| lit.baked.layout.find(key).unwrap());
    assert_eq!(unwrap.uvs, stage.scene.instances[0].mesh.lightmap_uvs);
    assert_eq!((first.scale, first.offset), (second.scale, second.offset));
    assert_near(covered(&lit, 1), 1600.0, 0.02);
}

#[test]
fn uvs_that_overlap_are_replaced_or_refused() {
    let (mut stage, cube) = (Stage::default(), Mesh::cube());
    stage.add(
        Mesh {
            lightmap_uvs: cube.uvs.clone(),
            ..cube
        },
        Mat4::IDENTITY,
    );
    assert_near(covered(&stage.bake(), 0), 600.0, 0.02);
    stage.settings.packing = Packing::Given;
    assert_eq!(
        bake(&stage.scene, &stage.settings),
        Err(BakeError::NoGivenPlace {
            name: "Part 0".into()
        })
    );
}

#[test]
fn the_layout_ignores_lights_quality_and_order() {
    let mut stage = Stage::default();
    stage.floor(3.0);
    stage.add(sphere(), Mat4::IDENTITY);
    stage.block(Vec3::ONE, Vec3::splat(2.0));
    let dark = stage.bake().baked;
    stage
        .scene
        .lights
        .push(Light::point(Vec3::Y * 3.0, Vec3::ONE));
    stage.scene.instances.reverse();
    stage.settings.quality = Quality::Draft;
    let lit = stage.bake().baked;
    assert_eq!(dark.layout, lit.layout);
    let (mesh, unwrap) = (sphere(), lit.layout.find(1).unwrap().1);
    assert!(
        unwrap.fits(&mesh.positions, &mesh.triangles)
            && !unwrap.fits(&mesh.positions, &mesh.triangles[1..])
    );
}
