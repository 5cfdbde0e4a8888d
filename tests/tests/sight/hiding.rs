//! Light-only and dark-only things.

use duskline::{
    layers::{LayerId, OnLayer, set_layer},
    play::Play,
    sight::{FollowOwner, LightCaster},
};
use duskline_tests::set::*;
use fyrox::{
    core::{
        algebra::Vector3,
        color::Color,
        color_gradient::{ColorGradient, GradientPoint},
        pool::Handle,
        visitor::Visitor,
    },
    graph::SceneGraph,
    material::{Material, MaterialResource},
    resource::gltf::material::GLTF_SHADER,
    scene::{
        Scene,
        base::BaseBuilder,
        decal::DecalBuilder,
        graph::Graph,
        light::{BaseLightBuilder, directional::DirectionalLightBuilder, point::PointLightBuilder},
        mesh::{
            BatchingMode, Mesh, MeshBuilder, RenderPath,
            buffer::{VertexAttributeDataType, VertexAttributeDescriptor, VertexAttributeUsage},
        },
        node::Node,
        particle_system::{ParticleSystemBuilder, particle::Particle},
        pivot::PivotBuilder,
        sprite::SpriteBuilder,
        terrain::{Layer, TerrainBuilder},
    },
};
use glam::Vec3;

use crate::yard::*;

/// On the edge of sight, which runs along x = 0.
const EDGE: [f32; 3] = [0.0, 1.0, 4.5];
const SIZE: [f32; 3] = [2.0, 1.0, 2.0];

fn hard_edged() -> Scene {
    yard(LightCaster::default().with_softness(0.0))
}

fn standard(graph: &mut Graph, base: BaseBuilder) -> Handle<Node> {
    block(graph, base, SIZE, Color::RED)
}

fn forward(graph: &mut Graph, base: BaseBuilder) -> Handle<Node> {
    let node = standard(graph, base);
    graph[node]
        .cast_mut::<Mesh>()
        .unwrap()
        .set_render_path(RenderPath::Forward);
    node
}

fn gltf(graph: &mut Graph, base: BaseBuilder) -> Handle<Node> {
    let mut material = Material::from_shader(GLTF_SHADER.resource());
    material.set_property("diffuseColor", Color::RED);
    material.set_property("metallicFactor", 0.0f32);
    mesh(
        graph,
        base,
        cuboid(SIZE),
        MaterialResource::new_embedded(material),
    )
}

/// Its mesh node stays far behind the wall, and only its bone is at the edge.
fn skinned(graph: &mut Graph, base: BaseBuilder) -> Handle<Node> {
    let mut data = cuboid(SIZE);
    let attribute = |usage, data_type, shader_location| VertexAttributeDescriptor {
        usage,
        data_type,
        size: 4,
        divisor: 0,
        shader_location,
        normalized: false,
    };
    let mut vertices = data.vertex_buffer.modify();
    vertices
        .add_attribute(
            attribute(
                VertexAttributeUsage::BoneWeight,
                VertexAttributeDataType::F32,
                4,
            ),
            [1.0f32, 0.0, 0.0, 0.0],
        )
        .unwrap();
    vertices
        .add_attribute(
            attribute(
                VertexAttributeUsage::BoneIndices,
                VertexAttributeDataType::U8,
                5,
            ),
            [0u8; 4],
        )
        .unwrap();
    drop(vertices);
    let skin = mesh(graph, at("Skin", [-4.0, 0.0, 0.0]), data, paint(Color::RED));
    let bone = PivotBuilder::new(base.with_child(skin))
        .build(graph)
        .to_base();
    *graph[skin].cast_mut::<Mesh>().unwrap().surfaces_mut()[0].bones = vec![bone];
    bone
}

fn sprite(graph: &mut Graph, base: BaseBuilder) -> Handle<Node> {
    SpriteBuilder::new(base)
        .with_size(2.0)
        .with_color(Color::RED)
        .build(graph)
        .to_base()
}

/// One large red particle, `offset` from its node.
fn particles(graph: &mut Graph, base: BaseBuilder, offset: f32) -> Handle<Node> {
    let mut red = ColorGradient::new();
    red.add_point(GradientPoint::new(0.0, Color::RED));
    let particle = Particle::default()
        .with_position(Vector3::x() * offset)
        .with_size(2.0)
        .with_color(Color::RED)
        .with_initial_lifetime(100.0);
    let mut material = Material::standard_particle_system();
    // Its fade near other surfaces assumes perspective.
    material.set_property("softBoundarySharpnessFactor", 1e6f32);
    ParticleSystemBuilder::new(base)
        .with_material(MaterialResource::new_embedded(material))
        .with_particles(vec![particle])
        .with_color_over_lifetime_gradient(red)
        .with_playing(false)
        .build(graph)
        .to_base()
}

fn smoking(graph: &mut Graph, base: BaseBuilder) -> Handle<Node> {
    let smoke = particles(graph, at("Smoke", [0.0, 2.0, 0.0]), 0.0);
    block(graph, base.with_child(smoke), Vec3::splat(0.1), Color::RED)
}

fn terrain(graph: &mut Graph, base: BaseBuilder) -> Handle<Node> {
    let mut material = Material::standard_terrain();
    material.set_property("diffuseColor", Color::RED);
    let layer = Layer {
        material: MaterialResource::new_embedded(material),
        ..Default::default()
    };
    TerrainBuilder::new(base)
        .with_chunk_size([1.0, 1.0].into())
        .with_width_chunks(-1..1)
        .with_length_chunks(-1..1)
        .with_height_map_size([35, 35].into())
        .with_block_size([9, 9].into())
        .with_mask_size([8, 8].into())
        .with_layers(vec![layer])
        .build(graph)
        .to_base()
}

fn batched(graph: &mut Graph, base: BaseBuilder) -> Handle<Node> {
    let thing = standard(graph, base);
    MeshBuilder::new(
        at("Batch", Vec3::ZERO)
            .with_child(thing)
            .with_frustum_culling(false),
    )
    .with_batching_mode(BatchingMode::Static)
    .build(graph);
    thing
}

#[test]
fn a_static_batch_follows_sight_after_its_first_drawing() {
    let mut scene = hard_edged();
    let thing = batched(&mut scene.graph, at("Thing", [-3.0, 1.0, 4.5]));
    let mut play = show(scene);
    assert!(Shot::take(&mut play).red_pixels() > 500);
    play.scene(|scene| set_layer(&mut scene.graph, thing, LayerId::LIGHT_ONLY));
    assert_eq!(Shot::take(play.step(1)).red_pixels(), 0);
    assert!(Shot::take(play.teleport("Eye", [0.0, 0.0, 3.0])).red_pixels() > 500);
}

#[test]
fn every_kind_of_material_is_cut_at_the_edge_of_sight() {
    type Build = fn(&mut Graph, BaseBuilder) -> Handle<Node>;
    let kinds: [(&str, Build); 8] = [
        ("standard", standard),
        ("forward", forward),
        ("glTF", gltf),
        ("skinned", skinned),
        ("sprite", sprite),
        ("particles", smoking),
        ("terrain", terrain),
        ("static batch", batched),
    ];
    let mut play = show(hard_edged());
    for (kind, build) in kinds {
        for (layer, side) in [(LayerId::LIGHT_ONLY, 1.0), (LayerId::DARK_ONLY, -1.0)] {
            let mut scene = hard_edged();
            build(
                &mut scene.graph,
                at("Thing", EDGE).with_script(OnLayer::new(layer)),
            );
            let shot = Shot::take(play.change_scene(scene));
            for step in 0..8 {
                let z = 3.8 + 0.2 * step as f32;
                assert!(
                    shot.is_red([0.2 * side, 1.0, z]),
                    "{kind} on {layer:?} is missing at z = {z}"
                );
                assert!(
                    !shot.is_red([-0.2 * side, 1.0, z]),
                    "{kind} on {layer:?} is not cut at z = {z}"
                );
            }
        }
    }
}

/// A yard whose sun throws shadows from the hidden side into sight.
fn sunny_yard() -> Scene {
    let mut scene = hard_edged();
    scene.rendering_options.ambient_lighting_color = Color::opaque(90, 90, 90);
    let sun = DirectionalLightBuilder::new(BaseLightBuilder::new(at("Sun", Vec3::ZERO)))
        .build(&mut scene.graph);
    scene.graph[sun].set_rotation_z(1.1);
    scene
}

/// A guard just behind the corner, with all that could give him away.
fn add_noisy_guard(scene: &mut Scene, layer: LayerId) {
    let graph = &mut scene.graph;
    let guard = person(graph, "Guard", [-0.8, 0.0, 4.0], layer);
    let lamp = PointLightBuilder::new(BaseLightBuilder::new(at("Lamp", [0.5, 1.0, 0.5])))
        .with_radius(5.0)
        .build(graph)
        .to_base();
    let smoke = particles(graph, at("Smoke", [0.0, 2.0, 0.0]), 2.0);
    let tag = sprite(
        graph,
        at("Tag", [0.5, 3.0, 0.0]).with_script(FollowOwner::default()),
    );
    let mark = DecalBuilder::new(at("Mark", [3.0, 0.0, -2.0]))
        .with_color(Color::BLUE)
        .build(graph)
        .to_base();
    for child in [lamp, smoke, tag, mark] {
        graph.link_nodes(child, guard);
    }
}

#[test]
fn a_guard_out_of_sight_changes_no_pixel_from_his_first_frame_on() {
    let mut play = Play::setup()
        .graphics(SIDE, SIDE)
        .before_scripts()
        .start(sunny_yard());
    let empty = Shot::take(&mut play);

    let mut scene = sunny_yard();
    add_noisy_guard(&mut scene, LayerId::LIGHT_ONLY);
    assert_eq!(
        Shot::take(play.change_scene(scene)).pixels_unlike(&empty),
        0
    );
    assert_eq!(Shot::take(play.step(3)).pixels_unlike(&empty), 0);

    // Spawned between an update and the drawing.
    play.scene(|scene| add_noisy_guard(scene, LayerId::LIGHT_ONLY));
    assert_eq!(Shot::take(&mut play).pixels_unlike(&empty), 0);

    let guard = play.node("Guard");
    play.scene(|scene| set_layer(&mut scene.graph, guard, LayerId::DEFAULT));
    assert!(Shot::take(play.step(1)).pixels_unlike(&empty) > 2000);
}

#[test]
fn the_hidden_part_of_a_thing_casts_no_shadow() {
    let beam = |length: f32| {
        let mut scene = sunny_yard();
        let base = at("Beam", [0.5 - length / 2.0, 2.0, 4.0])
            .with_script(OnLayer::new(LayerId::LIGHT_ONLY));
        block(&mut scene.graph, base, [length, 0.2, 1.0], Color::RED);
        scene
    };
    let mut play = show(beam(0.7));
    let short = Shot::take(play.step(6));
    let long = Shot::take(play.change_scene(beam(5.0)).step(6));
    let (shadow, beside) = ([4.2, 0.0, 4.0], [2.0, 0.0, 4.0]);
    assert!(
        long.light(shadow) + 20 < long.light(beside),
        "the seen part casts no shadow"
    );
    assert_eq!(long.light(beside), short.light(beside));
}

#[test]
fn a_name_tag_is_drawn_whole_once_its_owner_is_seen() {
    let mut scene = hard_edged();
    let guard = person(
        &mut scene.graph,
        "Guard",
        [-0.1, 0.0, 4.0],
        LayerId::LIGHT_ONLY,
    );
    let tag = sprite(
        &mut scene.graph,
        at("Tag", [0.0, 3.0, 0.0]).with_script(FollowOwner::default()),
    );
    scene.graph.link_nodes(tag, guard);
    let mut play = show(scene);
    assert!(Shot::take(&mut play).is_red([-0.8, 3.0, 4.0]));
    assert_eq!(
        Shot::take(play.teleport("Guard", [-0.6, 0.0, 4.0])).red_pixels(),
        0
    );
}

#[test]
fn drawing_leaves_the_scene_as_it_was_and_follows_edits_to_a_material() {
    let mut scene = hard_edged();
    add_noisy_guard(&mut scene, LayerId::LIGHT_ONLY);
    let material = paint(Color::RED);
    mesh(
        &mut scene.graph,
        at("Thing", EDGE).with_script(OnLayer::new(LayerId::LIGHT_ONLY)),
        cuboid(SIZE),
        material.clone(),
    );
    let mut play = show(scene);
    let saved = |play: &mut Play| {
        play.step(1).scene(|scene| {
            let mut visitor = Visitor::new();
            scene.save("Scene", &mut visitor).unwrap();
            assert!(
                scene
                    .graph
                    .linear_iter()
                    .all(|node| node.global_visibility())
            );
            visitor.save_ascii_to_string()
        })
    };
    let before = saved(play.step(3));
    assert!(Shot::take(&mut play).is_red([0.5, 1.5, 4.5]));
    assert!(before == saved(&mut play));

    material
        .data_ref()
        .set_property("diffuseColor", Color::GREEN);
    assert_eq!(Shot::take(&mut play).red_pixels(), 0);
}

#[test]
fn a_hidden_guards_lamp_stays_off_while_another_in_his_folder_is_seen() {
    let guards = |lamp_is_held: Option<bool>| {
        let mut scene = hard_edged();
        let graph = &mut scene.graph;
        let folder = PivotBuilder::new(
            at("Guards", Vec3::ZERO).with_script(OnLayer::new(LayerId::LIGHT_ONLY)),
        )
        .build(graph);
        for x in [4.0, -1.0] {
            let look = block(graph, at("Look", Vec3::Y), Vec3::ONE, Color::RED);
            let guard = PivotBuilder::new(at("Guard", [x, 0.0, 4.0]).with_child(look)).build(graph);
            graph.link_nodes(guard, folder);
            if let Some(is_held) = lamp_is_held.filter(|_| x < 0.0) {
                let lamp = PointLightBuilder::new(BaseLightBuilder::new(at("Lamp", Vec3::Y * 2.0)))
                    .build(graph);
                if is_held {
                    graph.link_nodes(lamp, guard);
                } else {
                    graph[lamp].set_position_xyz(x, 2.0, 4.0);
                    graph.link_nodes(lamp, folder);
                }
            }
        }
        scene
    };
    let mut play = show(guards(None));
    let unlit = Shot::take(&mut play);
    assert!(unlit.red_pixels() > 100);
    for is_held in [true, false] {
        let shot = Shot::take(play.change_scene(guards(Some(is_held))));
        assert_eq!(shot.pixels_unlike(&unlit), 0);
        assert!(
            Shot::take(play.teleport("Wall", [0.0, -9.0, 0.0])).light([-1.0, 0.0, 3.0])
                > unlit.light([3.0, 0.0, -3.0])
        );
    }
}
