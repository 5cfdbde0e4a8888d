//! What scripts are told, and what they can change.

use duskline::{
    layers::{LayerId, OnLayer, set_layer},
    play::Play,
    sight::{FollowOwner, LightCaster, Lost, Seen},
};
use duskline_tests::set::*;
use fyrox::{
    core::{
        algebra::Matrix4, color::Color, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        Scene,
        mesh::surface::SurfaceData,
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        sound::{Sound, SoundBuilder},
    },
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use glam::Vec3;

use crate::yard::*;

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0a3c11-73f2-4b89-9e44-0c6b8f2d7a01")]
struct Listener {
    #[visit(skip)]
    #[reflect(hidden)]
    heard: Vec<(&'static str, Handle<Node>, Handle<Node>)>,
}

impl ScriptTrait for Listener {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<Seen>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<Lost>(ctx.handle);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        self.heard.extend(
            message
                .downcast_ref::<Seen>()
                .map(|it| ("seen", it.caster, it.node)),
        );
        self.heard.extend(
            message
                .downcast_ref::<Lost>()
                .map(|it| ("lost", it.caster, it.node)),
        );
        Ok(())
    }
}

fn listen(mut scene: Scene) -> Play {
    PivotBuilder::new(at("Listener", Vec3::ZERO).with_script(Listener::default()))
        .build(&mut scene.graph);
    Play::start(scene)
}

fn heard(play: &mut Play) -> Vec<(&'static str, Handle<Node>, Handle<Node>)> {
    play.step(2).script("Listener", |it: &mut Listener| {
        std::mem::take(&mut it.heard)
    })
}

#[test]
fn each_change_of_sight_is_told_once() {
    let mut scene = yard(LightCaster::default());
    let guard = person(
        &mut scene.graph,
        "Guard",
        [3.0, 0.0, 5.0],
        LayerId::LIGHT_ONLY,
    );
    let mut play = listen(scene);
    let eye_node = play.node("Eye");
    assert_eq!(heard(&mut play), [("seen", eye_node, guard)]);
    assert_eq!(heard(play.teleport("Guard", [2.0, 0.0, 5.0])), []);
    assert_eq!(
        heard(play.teleport("Guard", [-3.0, 0.0, 5.0])),
        [("lost", eye_node, guard)]
    );

    let scout = play.scene(|scene| {
        eye(
            &mut scene.graph,
            "Scout",
            [0.0, 0.0, 5.0],
            LightCaster::default(),
        )
    });
    assert_eq!(heard(&mut play), [("seen", scout, guard)]);
    play.script("Scout", |it: &mut LightCaster| *it.radius = 1.0);
    assert_eq!(heard(&mut play), [("lost", scout, guard)]);
    play.script("Scout", |it: &mut LightCaster| *it.radius = 5.0);
    assert_eq!(heard(&mut play), [("seen", scout, guard)]);
    remove(&mut play, "Scout");
    assert_eq!(heard(&mut play), [("lost", scout, guard)]);

    assert_eq!(
        heard(play.teleport("Guard", [3.0, 0.0, 0.0])),
        [("seen", eye_node, guard)]
    );
    remove(&mut play, "Guard");
    assert_eq!(heard(&mut play), [("lost", eye_node, guard)]);
}

#[test]
fn a_guard_spawned_out_of_sight_is_never_seen_at_the_origin() {
    let mut play = listen(yard(LightCaster::default()));
    play.scene(|scene| {
        person(
            &mut scene.graph,
            "Guard",
            [-3.0, 0.0, 5.0],
            LayerId::LIGHT_ONLY,
        )
    });
    assert_eq!(heard(&mut play), []);
}

#[test]
fn bodies_in_a_folder_on_a_layer_are_seen_one_by_one() {
    let mut scene = yard(LightCaster::default());
    let graph = &mut scene.graph;
    let [seen, hidden]: [Handle<Node>; 2] = [3.0, -3.0].map(|x| {
        let look = block(graph, at("Look", Vec3::Y), Vec3::ONE, Color::RED);
        RigidBodyBuilder::new(at("Guard", [x, 0.0, 5.0]).with_child(look))
            .with_body_type(RigidBodyType::Static)
            .build(graph)
            .to_base()
    });
    let folder = PivotBuilder::new(at("Guards", Vec3::ZERO).with_child(seen).with_child(hidden))
        .build(graph)
        .to_base();
    set_layer(graph, folder, LayerId::LIGHT_ONLY);
    let mut play = Play::start(scene);
    assert_eq!(
        play.script("Eye", |it: &mut LightCaster| it.seen().to_vec()),
        [seen, folder]
    );
}

#[test]
fn a_round_guard_who_leans_on_a_thin_wall_is_not_seen_through_it() {
    let mut scene = yard(LightCaster::default());
    let ball = SurfaceData::make_sphere(16, 16, 1.0, &Matrix4::identity());
    let base = at("Guard", [-3.0, 1.0, 3.2]).with_script(OnLayer::new(LayerId::LIGHT_ONLY));
    let guard = mesh(&mut scene.graph, base, ball, paint(Color::RED));
    scene.graph[guard].set_rotation_y(0.8);
    assert!(!Play::start(scene).sees("Eye", "Guard"));
}

#[test]
fn a_cone_sees_ahead_and_close_behind() {
    let mut scene = Scene::new();
    let caster = LightCaster::default()
        .with_cone_angle(90.0)
        .with_near_radius(1.5);
    let guard = eye(&mut scene.graph, "Guard", Vec3::ZERO, caster);
    person(&mut scene.graph, "Thief", [0.0, 0.0, 5.0], LayerId::DEFAULT);
    let mut play = Play::start(scene);
    assert!(play.sees("Guard", "Thief"));
    play.scene(|scene| scene.graph[guard].set_rotation_y(3.0));
    assert!(!play.step(2).sees("Guard", "Thief"));
    assert!(
        play.teleport("Thief", [0.0, 0.0, 1.5])
            .sees("Guard", "Thief")
    );
}

#[test]
fn footsteps_are_heard_only_while_their_owner_is_seen() {
    let mut scene = yard(LightCaster::default());
    let guard = person(
        &mut scene.graph,
        "Guard",
        [-3.0, 0.0, 5.0],
        LayerId::DEFAULT,
    );
    let steps = SoundBuilder::new(at("Steps", Vec3::ZERO).with_script(FollowOwner::default()))
        .with_gain(0.7)
        .build(&mut scene.graph);
    scene.graph.link_nodes(steps, guard);
    let mut play = Play::start(scene);
    let gain = |play: &mut Play| play.scene(|scene| Sound::gain(&scene.graph[steps]));
    assert_eq!(gain(&mut play), 0.0);
    assert_eq!(gain(play.teleport("Guard", [3.0, 0.0, 5.0])), 0.7);
    assert_eq!(gain(play.teleport("Guard", [-3.0, 0.0, 5.0])), 0.0);
}
