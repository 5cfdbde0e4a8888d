//! The station: cut the power in the reactor room, and reach the escape pod in the dark.

mod props;
mod rooms;
mod shell;
mod tour;

use super::{
    Demo,
    staging::{group, indoors, script, set_captions},
};
use crate::{
    Result,
    art::palette::{Textures, color},
    assets::Assets,
};
use duskline::{
    baked::{Bake, BakedLight, LightMode, Lightmaps},
    kit::{self, Door, FollowCamera, Guard, Hud, Switch},
    searchlight::Searchlight,
    sight::{LightCaster, Plane::XZ, SightView},
    walls,
};
use fyrox::{
    core::{algebra::UnitQuaternion, pool::Handle},
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{
        Scene,
        base::BaseBuilder,
        graph::Graph,
        light::{BaseLightBuilder, directional::DirectionalLightBuilder},
        node::Node,
    },
};
use props::Props;
use rooms::Point;

pub const DEMO: Demo = Demo {
    name: "station",
    build,
    update: None,
    tour: tour::tour,
};

/// Each guard's name and start, and the rest of its round.
#[rustfmt::skip]
const GUARDS: [(&str, Point, &[Point]); 4] = [
    ("Guard", [2.2, 9.8], &[[2.2, 14.2], [-2.2, 14.2], [-2.2, 9.8]]),
    ("Gardener", [13.0, 15.0], &[[13.0, 11.8], [7.8, 11.8], [13.0, 11.8]]),
    ("Technician", [-12.8, 15.0], &[[-12.8, 9.0]]),
    ("Pilot", [1.6, 21.4], &[[1.6, 18.4], [-1.6, 18.4], [-1.6, 21.4]]),
];

const LIGHTS_OUT: &str = "lights out";

fn build(assets: &Assets) -> Result<Scene> {
    let mut scene = indoors(0x30_3850);
    let textures = Textures::write(assets)?;
    let props = Props::write(assets, &textures)?;
    let graph = &mut scene.graph;
    let (mains, emergency) = (
        group(graph, "Mains lights"),
        group(graph, "Emergency lights"),
    );
    let mut powered = vec![mains];
    let rooms = rooms::rooms(&textures, &props);
    let gaps: Vec<_> = rooms.iter().flat_map(|room| room.gaps).copied().collect();
    for room in &rooms {
        let node = shell::build(&mut scene.graph, room, &gaps, &textures, [mains, emergency]);
        for &(prefab, point, turn) in &room.props {
            let prop = place(&mut scene, prefab, point, turn);
            scene.graph.link_nodes(prop, node);
            if [&props.pillar, &props.reactor, &props.chart_table].contains(&prefab) {
                powered.push(prop);
            }
        }
    }
    let graph = &mut scene.graph;
    graph.update_hierarchical_data();
    walls::rebuild(graph);
    shell::space(graph, &textures);
    powered.push(starlight(graph));

    let settings = group(graph, "Settings");
    let mut view = SightView::default()
        .with_fog_of_war()
        .with_dark_color(color(0x80_88B0));
    *view.unexplored_color = color(0x26_2A44);
    graph[settings].add_script(view);
    let lit = Bake::named("lights on").with_off([emergency]);
    let mut lightmaps = Lightmaps::new([lit, Bake::named(LIGHTS_OUT).with_off(powered)]);
    *lightmaps.density = 6.0;
    graph[settings].add_script(lightmaps);

    let player = add_cast(&mut scene, assets)?;
    add_mission(&mut scene, assets, player)?;
    scene.graph.update_hierarchical_data();
    Ok(scene)
}

/// The one real-time light, so that whoever moves has a shadow.
fn starlight(graph: &mut Graph) -> Handle<Node> {
    let base = BaseBuilder::new().with_name("Starlight");
    let base = base.with_script(BakedLight::new(LightMode::Mixed));
    let light = BaseLightBuilder::new(base)
        .with_color(color(0xD8_E4FF))
        .with_intensity(0.45);
    let node = DirectionalLightBuilder::new(light.with_scatter_enabled(false)).build(graph);
    graph[node].set_rotation(UnitQuaternion::from_euler_angles(-0.3, 0.0, -0.35));
    node.to_base()
}

/// Adds the player, the camera and the guards. Returns the player.
fn add_cast(scene: &mut Scene, assets: &Assets) -> Result<Handle<Node>> {
    let player = place(
        scene,
        &assets.prefab("player", |graph| kit::player(graph, XZ))?,
        [0.0, 2.0],
        0.0,
    );
    let scanner = assets
        .prefab("scanner", |graph| kit::scanner(graph, XZ))?
        .instantiate(scene);
    scene.graph.link_nodes(scanner, player);
    *script::<LightCaster>(&mut scene.graph, player).radius = 18.0;

    let camera = assets
        .prefab("camera", |graph| kit::camera(graph, XZ))?
        .instantiate(scene);
    *script::<FollowCamera>(&mut scene.graph, camera).distance = 20.0;

    let prefab = assets.prefab("guard", |graph| kit::guard(graph, XZ, &[]))?;
    for (name, [x, z], stops) in GUARDS {
        let turn = (stops[0][0] - x).atan2(stops[0][1] - z).to_degrees();
        let guard = place(scene, &prefab, [x, z], turn);
        let graph = &mut scene.graph;
        graph[guard].set_name(name);
        let route = *script::<Guard>(graph, guard).route;
        for (number, &[x, z]) in (1..).zip(stops) {
            let stop = group(graph, &format!("Stop {number}"));
            graph[stop].set_position_xyz(x, 0.0, z);
            graph.update_hierarchical_data();
            graph.link_nodes_keep_global_transform(stop, route);
        }
    }
    Ok(player)
}

fn add_mission(scene: &mut Scene, assets: &Assets, player: Handle<Node>) -> Result<()> {
    // The station's own doors are stretches of its walls. This one is for other levels.
    assets.prefab("door", |graph| kit::door(graph, XZ, Default::default()))?;
    place(
        scene,
        &assets.prefab("goal", |graph| kit::goal(graph, XZ))?,
        [-10.5, 21.5],
        0.0,
    );
    let switch = place(
        scene,
        &assets.prefab("switch", |graph| kit::switch(graph, XZ))?,
        [13.8, 21.0],
        0.0,
    );

    let graph = &mut scene.graph;
    graph.update_hierarchical_data();
    let doors = graph
        .pair_iter()
        .filter(|(_, node)| node.has_script::<Door>());
    let doors: Vec<_> = doors
        .map(|(door, node)| (door, node.global_position()))
        .collect();
    let mut pod_doors = Vec::new();
    for (door, at) in doors {
        if at.x < 0.0 && at.z > 17.0 {
            graph[door].set_name("Pod door");
            *script::<Door>(graph, door).locked = true;
            pod_doors.push(door);
        } else if at.x.abs() < 1.0 {
            graph[door].set_name("Dock door");
        } else {
            *script::<Door>(graph, door).automatic = true;
        }
    }

    let torch = group(graph, "Torch");
    let mut beam = Searchlight::following(player);
    (
        *beam.radius,
        *beam.edge_width,
        *beam.ambient,
        *beam.intensity,
    ) = (0.17, 0.06, 0.6, 7.0);
    *beam.color = color(0xFF_F0D0);
    graph[torch].add_script(beam);
    graph[torch].set_enabled(false);

    let switch = script::<Switch>(graph, switch);
    *switch.action = "Cut the power".into();
    *switch.objective = "The locks are off. Cross the bridge to the escape pod".into();
    (*switch.doors, *switch.toggles, *switch.bake) = (pod_doors, vec![torch], LIGHTS_OUT.into());
    set_captions(
        graph,
        player,
        "Cut the power in the reactor room, up and to the left",
        "[WASD] Walk      [E] Use      [Space] Scan",
    );
    *script::<Hud>(graph, player).won = "You got away!".into();
    Ok(())
}

fn place(scene: &mut Scene, prefab: &ModelResource, [x, z]: Point, degrees: f32) -> Handle<Node> {
    let node = prefab.instantiate(scene);
    scene.graph[node].set_position_xyz(x, 0.0, z);
    // The engine's physics misreads a turn of exactly 180 degrees.
    let degrees = if degrees == 180.0 { 179.5 } else { degrees };
    scene.graph[node].set_rotation_y(degrees.to_radians());
    node
}
