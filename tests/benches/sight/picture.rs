//! The frame time of the picture of sight.

use duskline::{
    convert::ToFyrox,
    layers::LayerId,
    play::Play,
    sight::{Glow, LightCaster, SightView, add_second_camera, screen_texture_material},
};
use duskline_tests::set::*;
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{
        Scene,
        camera::Projection,
        light::{BaseLightBuilder, directional::DirectionalLightBuilder, point::PointLightBuilder},
        mesh::{Mesh, RenderPath},
        node::Node,
    },
};
use glam::Vec3;

use crate::median;

/// A hundred boxes under a sun and a lamp, and ten people on the edges of the pillars' shadows.
fn showroom() -> (Scene, [Handle<Node>; 2]) {
    let mut scene = plain_scene();
    let graph = &mut scene.graph;
    block(
        graph,
        at("Floor", [0.0, -0.5, 0.0]),
        [80.0, 1.0, 80.0],
        Color::opaque(180, 180, 180),
    );
    for index in 0..100 {
        let ring = if index < 10 {
            4.0
        } else {
            9.0 + index as f32 / 10.0
        };
        let direction = Vec3::X.rotate_y(index as f32 * if index < 10 { 0.628 } else { 2.4 });
        wall(graph, "Box", direction * ring + Vec3::Y, [0.6, 2.0, 0.6]);
        if index < 10 {
            person(
                graph,
                "Guard",
                direction.rotate_y(0.09) * 7.0,
                LayerId::LIGHT_ONLY,
            );
        }
    }
    let sun =
        DirectionalLightBuilder::new(BaseLightBuilder::new(at("Sun", Vec3::ZERO))).build(graph);
    graph[sun].set_rotation_z(0.6);
    PointLightBuilder::new(BaseLightBuilder::new(at("Lamp", [0.0, 4.0, 0.0])))
        .with_radius(12.0)
        .build(graph);
    let nodes = [
        eye(graph, "Eye", Vec3::ZERO, LightCaster::default()),
        camera(graph, [0.0, 11.0, -6.0], 62.0, Projection::default()),
    ];
    (scene, nodes)
}

pub fn run() {
    println!("\n| Picture, 960x540 | Frame | Without Duskline | Extra |\n|---|---|---|---|");
    type SetUp = fn(&mut Scene, [Handle<Node>; 2]);
    let cases: [(&str, SetUp); 4] = [
        ("One caster, ten objects on the edge of view", |_, _| {}),
        (
            "The same, with fog of war and ten glowing cones",
            |scene, _| {
                *SightView::of_mut(&mut scene.graph).fog_of_war = true;
                let cone = LightCaster::default()
                    .with_team(1)
                    .with_radius(7.0)
                    .with_cone_angle(60.0)
                    .with_glow(Glow::Always);
                scatter(scene, 10, cone);
            },
        ),
        ("256 casters", |scene, _| {
            scatter(scene, 255, LightCaster::default().with_radius(6.0))
        }),
        ("Two cameras", |scene, [eye, camera]| {
            let graph = &mut scene.graph;
            let window = mesh(
                graph,
                at("Window", Vec3::ZERO),
                cuboid(Vec3::ONE),
                screen_texture_material(),
            );
            graph[window]
                .cast_mut::<Mesh>()
                .expect("a mesh")
                .set_render_path(RenderPath::Forward);
            *graph[eye]
                .try_get_script_mut::<LightCaster>()
                .expect("a caster")
                .mesh = window;
            add_second_camera(graph, camera.transmute());
        }),
    ];
    for (name, set_up) in cases {
        // In turns, so that both see the same machine.
        let mut times = [Vec::new(), Vec::new()];
        for turn in 0..4 {
            let ((mut scene, nodes), setup) = (showroom(), Play::setup().graphics(960, 540));
            let mut play = if turn % 2 == 0 {
                set_up(&mut scene, nodes);
                setup.start(scene)
            } else {
                setup.without_duskline().start(scene)
            };
            play.step(6).time_frames(2);
            for frame in 0..8 {
                // Every caster moves, so every fan and the mask are made again.
                play.scene(|scene| {
                    for node in scene
                        .graph
                        .linear_iter_mut()
                        .filter(|it| it.has_script::<LightCaster>())
                    {
                        node.local_transform_mut()
                            .offset((Vec3::X.rotate_y(frame as f32) * 0.02).to_fyrox());
                    }
                });
                times[turn % 2].extend(play.time_frames(1));
            }
        }
        let [with, without] = times.map(|it| median(it) / 1e3);
        println!(
            "| {name} | {with:.0} ms | {without:.0} ms | {:.0}% |",
            (with / without - 1.0) * 100.0
        );
    }
}

fn scatter(scene: &mut Scene, count: usize, caster: LightCaster) {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..count {
        let position = (Vec3::new(random.f32(), 0.5, random.f32()) - 0.5) * 30.0;
        eye(&mut scene.graph, "Scout", position, caster.clone());
    }
}
