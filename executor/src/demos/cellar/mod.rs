//! A 2D level of tiles and sprites, with fog of war and a minimap.

mod tiles;

use duskline::{
    kit,
    layers::{LayerId, set_layer},
    play::{KeyCode, Play},
    sight::{Fog, LightCaster, Method, Plane, SightView},
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    engine::input::InputState,
    resource::texture::TextureResource,
    scene::{
        Scene,
        dim2::{
            collider::{ColliderBuilder, ColliderShape},
            rigidbody::RigidBodyBuilder,
        },
        graph::Graph,
        node::Node,
        rigidbody::RigidBodyType,
    },
};

use super::{
    Demo,
    staging::{indoors, named, rectangle, set_captions},
};
use crate::{
    Result,
    art::{
        palette::{Textures, color},
        sprites,
    },
    assets::Assets,
    overlay::Readout,
    tour::Album,
};

pub const DEMO: Demo = Demo {
    name: "cellar",
    build,
    update: Some(update),
    tour,
};

/// As on screen: the Player, Guards, the goal at X, casks (o), gems (*) and eyes in the dark (:).
const PLAN: [&str; 15] = [
    "#########################",
    "#.....:.#*......#.......#",
    "#..#.#..#.......#...X...#",
    "#...........G...#.......#",
    "#..#.#..#...............#",
    "#*......#......:#.......#",
    "####.######...#######.###",
    "#*.....:#......*#......o#",
    "#.......#..#.#..#..#.#..#",
    "#...............#.......#",
    "#:.##...#..#.#......G...#",
    "#..##..*#.:.....#..#.#..#",
    "#...P..o#....o..#.......#",
    "#o....:.#*...*.o#*.....:#",
    "#########################",
];

fn build(assets: &Assets) -> Result<Scene> {
    let mut scene = indoors(0xD0_D0D0);
    let graph = &mut scene.graph;
    let textures = Textures::write(assets)?;
    let looks = [
        (textures.tiles, color(0x8A_7560)),
        (textures.plates, color(0x6F_86A8)),
    ];
    tiles::build(
        graph,
        cells().map(|(cell, mark)| (cell, mark == '#')),
        looks,
    );

    let picture = |name, sprite| assets.texture(name, &sprites::draw(sprite));
    let gem = picture("gem", sprites::gem)?;
    let eyes = picture("eyes", sprites::eyes)?;
    let lid = picture("cask", sprites::cask)?;
    for (cell, mark) in cells() {
        let node = match mark {
            'P' => player(graph),
            'G' => kit::guard(graph, Plane::XY, &[[-2.0, 0.0], [2.0, 0.0]]),
            'X' => kit::goal(graph, Plane::XY),
            'o' => cask(graph, &lid),
            '*' => sprite(graph, "Gem", &gem, LayerId::LIGHT_ONLY),
            ':' => sprite(graph, "Eyes", &eyes, LayerId::DARK_ONLY),
            _ => continue,
        };
        // Tile maps run against the X axis, as the screen does.
        graph[node].set_position_xyz(-0.5 - cell.x as f32, 0.5 + cell.y as f32, 0.0);
    }
    kit::camera(graph, Plane::XY);
    let view = SightView::of_mut(graph);
    (*view.fog_of_war, *view.dark_color) = (true, color(0x88_90B8));
    Ok(scene)
}

fn cells() -> impl Iterator<Item = (Vector2<i32>, char)> {
    let rows = (0..).zip(PLAN.iter().rev());
    rows.flat_map(|(y, row)| {
        (0..)
            .zip(row.chars())
            .map(move |(x, mark)| (Vector2::new(x, y), mark))
    })
}

fn player(graph: &mut Graph) -> Handle<Node> {
    let player = kit::player(graph, Plane::XY);
    set_captions(
        graph,
        player,
        "Gems show only in the light, and eyes only in the dark",
        "[WASD] Walk      [K] Save the map      [C] Clear it      [L] Load it",
    );
    player
}

fn sprite(
    graph: &mut Graph,
    name: &str,
    picture: &TextureResource,
    layer: LayerId,
) -> Handle<Node> {
    let node = rectangle(graph, named(name, [0.0; 3]), picture, [0.9; 2]);
    set_layer(graph, node, layer);
    node
}

fn cask(graph: &mut Graph, picture: &TextureResource) -> Handle<Node> {
    let lid = rectangle(graph, named("Lid", [0.0; 3]), picture, [1.04; 2]);
    let collider = ColliderBuilder::new(named("Collider", [0.0; 3]))
        .with_shape(ColliderShape::ball(0.5))
        .build(graph);
    let base = named("Cask", [0.0; 3]).with_child(lid).with_child(collider);
    let body = RigidBodyBuilder::new(base)
        .with_body_type(RigidBodyType::Static)
        .build(graph);
    set_layer(graph, body, LayerId::WALLS);
    body.to_base()
}

fn update(graph: &mut Graph, input: &InputState, readout: &mut Readout) -> Result<()> {
    let view = SightView::of_mut(graph);
    let file = std::env::temp_dir().join("duskline-cellar.fog");
    if let Some(fog) = view.fog(0).filter(|_| input.is_key_pressed(KeyCode::KeyK)) {
        fog.save(&file)?;
        readout.note = "The map is saved".into();
    } else if input.is_key_pressed(KeyCode::KeyL) {
        view.set_fog(0, Fog::load(&file)?);
        readout.note = "The map is loaded".into();
    } else if input.is_key_pressed(KeyCode::KeyC) {
        view.clear_fog(0);
        readout.note = "The map is cleared".into();
    }
    readout.map_fog(view.fog(0));
    Ok(())
}

fn explore(play: &mut Play) -> &mut Play {
    for point in [[-6.5, 3.5], [-6.5, 5.5], [-10.5, 5.5], [-10.5, 4.5]] {
        play.walk_to(point);
    }
    play.step(20)
}

fn tour(play: &mut Play, album: &mut Album) -> Result<()> {
    album.shoot(play.step(5), "unexplored")?;
    album.shoot(explore(play), "remembered-with-a-minimap")?;
    album.shoot(
        play.tap(KeyCode::KeyK).tap(KeyCode::KeyC).step(3),
        "saved-and-cleared",
    )?;
    album.shoot(play.tap(KeyCode::KeyL).step(3), "loaded")?;
    play.script("Player", |caster: &mut LightCaster| {
        *caster.method = Method::Rays { offset: 0.02 };
        (*caster.draw_red_rays, *caster.draw_green_rays) = (true, true);
    });
    album.shoot(play.step(2), "rays")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_map_is_saved_cleared_and_loaded_with_the_keys() {
        let mut play = DEMO.play(Play::setup());
        let knows_the_start = |play: &mut Play| {
            play.step(2).scene(|scene| {
                let fog = SightView::of(&scene.graph).unwrap().fog(0).unwrap();
                fog.is_explored([-4.5, 2.5].into())
            })
        };
        assert!(knows_the_start(explore(&mut play)));
        assert!(!knows_the_start(play.tap(KeyCode::KeyK).tap(KeyCode::KeyC)));
        assert!(knows_the_start(play.tap(KeyCode::KeyL)));
    }
}
