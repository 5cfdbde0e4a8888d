//! Two storeys with a guard on each, seen by a torch with a small circle round its bearer.

use duskline::{
    kit,
    play::{Play, seconds},
    sight::{Glow, LightCaster, Plane::XZ, sees},
    walls::{self, Stretch, Wall},
};
use fyrox::{
    core::pool::Handle,
    engine::input::InputState,
    graph::SceneGraph,
    scene::{Scene, graph::Graph, node::Node},
};

use super::{
    Demo, find,
    staging::{floor, group, indoors, script, set_captions, sun},
};
use crate::{
    Result,
    art::palette::{Textures, color, patterned},
    assets::Assets,
    overlay::Readout,
    tour::Album,
};

pub const DEMO: Demo = Demo {
    name: "floors",
    build,
    update: Some(update),
    tour,
};

const STOREY: f32 = 2.6;
/// The Z of the ramp's foot and of its top. It runs up the left side.
const RAMP: [f32; 2] = [-1.5, 4.0];

fn build(assets: &Assets) -> Result<Scene> {
    let mut scene = indoors(0x88_90A4);
    let graph = &mut scene.graph;
    sun(graph, [-0.3, 0.9, -0.35], 0xFF_FFFF, 1.3);
    let textures = Textures::write(assets)?;
    downstairs(graph, &textures);
    let upstairs = upstairs(graph, &textures);
    graph[upstairs].set_position_xyz(0.0, STOREY, 0.0);
    walls::rebuild(graph);

    for (name, [x, y, z], route) in [
        ("Guard below", [-6.0, 0.0, 4.0], [8.0, 0.0]),
        ("Guard above", [-4.0, STOREY, 4.5], [0.0, -6.5]),
    ] {
        let guard = kit::guard(graph, XZ, &[route]);
        graph[guard].set_name(name);
        graph[guard].set_position_xyz(x, y, z);
        // The picture is one top view, so the cone of a guard on the other floor would show.
        *script::<LightCaster>(graph, guard).glow = Glow::WhenSeen;
    }

    let player = kit::player(graph, XZ);
    graph[player].set_position_xyz(0.0, 0.0, -2.5);
    let aim = "Each floor has its own walls and guard. Take the ramp to the green pad";
    set_captions(graph, player, aim, "[WASD] Walk");
    let torch = script::<LightCaster>(graph, player);
    (*torch.cone_angle, *torch.near_radius, *torch.radius) = (100.0, 1.8, 14.0);
    (*torch.color, *torch.falloff, *torch.softness) = (color(0xFF_ECC8), 0.4, 0.6);
    kit::camera(graph, XZ);
    Ok(scene)
}

fn downstairs(graph: &mut Graph, textures: &Textures) {
    floor(
        graph,
        [-8.1, -4.1],
        [8.1, 6.6],
        patterned(0xA9_B6C4, &textures.plates, 0.25),
    );
    let (run, middle) = (RAMP[1] - RAMP[0], (RAMP[0] + RAMP[1]) / 2.0);
    let half = run.hypot(STOREY) / 2.0;
    let ramp = floor(
        graph,
        [5.5, -half],
        [8.0, half],
        patterned(0xE0_B860, &textures.tread, 0.25),
    );
    graph[ramp].set_name("Ramp");
    graph[ramp].set_position_xyz(6.75, STOREY / 2.0, middle);
    graph[ramp].set_rotation_x(-STOREY.atan2(run));

    let mut walls = [
        Wall::room([-8.0, -4.0], [8.0, 6.5]),
        Wall::through([[5.5, RAMP[0]], [5.5, 6.5]]),
        Wall::through([[-8.0, 1.0], [5.5, 1.0]]),
    ];
    for x in [-4.5, -1.0, 2.5] {
        walls[2].cut([x, 1.0], 2.0, Stretch::Opening);
    }
    let panels = patterned(0xC8_D2E4, &textures.panels, 0.5);
    for wall in walls {
        wall.with_height(STOREY).build(graph, panels.clone());
    }
}

fn upstairs(graph: &mut Graph, textures: &Textures) -> Handle<Node> {
    let tiles = patterned(0xD0_A890, &textures.tiles, 0.25);
    let goal = kit::goal(graph, XZ);
    graph[goal].set_position_xyz(-6.5, 0.0, -2.5);
    let mut parts = vec![
        goal,
        floor(graph, [-8.1, -4.1], [5.5, 6.6], tiles.clone()),
        floor(graph, [5.5, RAMP[1]], [8.1, 6.6], tiles),
    ];
    let rim = [
        [5.5, RAMP[1]],
        [5.5, -4.0],
        [-8.0, -4.0],
        [-8.0, 6.5],
        [8.0, 6.5],
        [8.0, RAMP[0]],
    ];
    let panels = patterned(0xF0_DCC8, &textures.panels, 0.5);
    for wall in [
        Wall::through(rim),
        Wall::through([[1.5, 3.0], [1.5, -1.5]]),
        Wall::through([[-2.0, 2.0], [-2.0, 0.5]]).with_thickness(0.6),
    ] {
        parts.push(wall.with_height(1.6).build(graph, panels.clone()));
    }
    let storey = group(graph, "Upstairs");
    for part in parts {
        graph.link_nodes(part, storey);
    }
    storey
}

/// Lifts the upper floor off while the player is under it. Unseen, it still blocks feet and sight.
fn update(graph: &mut Graph, _: &InputState, _: &mut Readout) -> Result<()> {
    let is_up = graph[find(graph, "Player")?].global_position().y > STOREY / 2.0;
    let upstairs = find(graph, "Upstairs")?;
    if graph[upstairs].visibility() != is_up {
        graph[upstairs].set_visibility(is_up);
    }
    Ok(())
}

fn climb(play: &mut Play) -> &mut Play {
    play.walk_to([4.0, -2.7])
        .walk_to([6.75, -2.7])
        .walk_to([6.75, 5.2])
        .walk_to([2.5, 5.2])
}

fn tour(play: &mut Play, album: &mut Album) -> Result<()> {
    play.step(seconds(1.5))
        .walk_to([0.0, -1.5])
        .step(seconds(0.5));
    album.shoot(play, "a-cone-with-a-small-circle-downstairs")?;
    let [player, guard] = ["Player", "Guard above"].map(|name| play.node(name));
    if !climb(play).step_until(seconds(15.0), |scene| sees(&scene.graph, player, guard)) {
        return Err("The guard above never came into sight, so the tour is lost.".into());
    }
    album.shoot(
        play.step(seconds(0.7)),
        "other-walls-and-another-guard-upstairs",
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use duskline::kit::Outcome;

    #[test]
    fn nobody_sees_through_the_floor_and_the_ramp_leads_up() {
        let mut play = DEMO.play(Play::setup());
        // Right under the cone of the guard above.
        play.teleport("Player", [-4.0, 0.0, -1.0])
            .teleport("Guard below", [3.0, 0.0, 4.0]);
        for _ in 0..8 {
            play.step(seconds(0.5));
            assert!(!play.sees("Guard above", "Player") && !play.sees("Player", "Guard above"));
        }
        climb(play.walk_to([-4.0, -2.7])).step(10);
        assert!((play.position("Player").y - STOREY).abs() < 0.05);
        assert!(!play.sees("Player", "Guard below") && play.outcome() == Outcome::Playing);
    }
}
