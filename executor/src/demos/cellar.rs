//! A 2D level on a tile map, with fog of war.

use duskline::{
    kit,
    layers::{LayerId, set_layer},
    play::{KeyCode, Play, seconds},
    sight::{LightCaster, Method, Minimap, Plane, SightView},
};
use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle, uuid::uuid},
    gui::{UserInterface, image::ImageBuilder, widget::WidgetBuilder},
    material::{Material, MaterialResource},
    resource::texture::TextureResource,
    scene::{
        EnvironmentLightingSource, Scene,
        base::BaseBuilder,
        dim2::{
            collider::{ColliderBuilder, ColliderShape, GeometrySource, TileMapShape},
            rigidbody::RigidBodyBuilder,
        },
        graph::Graph,
        node::Node,
        rigidbody::RigidBodyType,
        tilemap::{
            TileCollider, TileDefinitionHandle, TileGridMap, TileMapBuilder, Tiles,
            tileset::{
                TileBounds, TileDefinition, TileSet, TileSetColliderLayer, TileSetPage,
                TileSetPageSource, TileSetResource,
            },
        },
    },
};

use super::{
    Demo,
    station::palette::{Textures, color},
};
use crate::{Result, assets::Assets, tour::Album};

pub const DEMO: Demo = Demo {
    name: "cellar",
    build,
    tour,
};

/// As on screen. `P` is the player, `G` a guard and `X` the goal.
const PLAN: [&str; 15] = [
    "#########################",
    "#.......#.......#.......#",
    "#..#.#..#.......#...X...#",
    "#...........G...#.......#",
    "#..#.#..#...............#",
    "#.......#.......#.......#",
    "####.######...#######.###",
    "#.......#.......#.......#",
    "#.......#..#.#..#..#.#..#",
    "#...............#.......#",
    "#..##...#..#.#......G...#",
    "#..##...#.......#..#.#..#",
    "#...P...#.......#.......#",
    "#.......#.......#.......#",
    "#########################",
];

fn build(assets: &Assets) -> Result<Scene> {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    scene.rendering_options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    scene.rendering_options.ambient_lighting_color = color(0xd0d0d0);
    let graph = &mut scene.graph;
    let Textures {
        tiles: ground,
        plates: stone,
        ..
    } = Textures::write(assets)?;
    tile_map(graph, [(ground, color(0x8a7560)), (stone, color(0x6f86a8))]);

    for (cell, mark) in cells() {
        let node = match mark {
            'P' => kit::player(graph, Plane::XY),
            'G' => kit::guard(graph, Plane::XY, &[[-2.0, 0.0], [2.0, 0.0]]),
            'X' => kit::goal(graph, Plane::XY),
            _ => continue,
        };
        // Tile maps run against the X axis, as the screen does.
        graph[node].set_position_xyz(-0.5 - cell.x as f32, 0.5 + cell.y as f32, 0.0);
    }
    kit::camera(graph, Plane::XY);
    *SightView::of_mut(graph).fog_of_war = true;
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

/// Builds the plan from a ground tile and a solid one.
fn tile_map(graph: &mut Graph, looks: [(TextureResource, Color); 2]) {
    let layer = TileSetColliderLayer {
        uuid: uuid!("c5a2f0de-6b1e-4c37-9a55-0d84e7f3b201"),
        name: "Solid".into(),
        color: Color::WHITE,
    };
    let mut page = TileGridMap::default();
    for (kind, (texture, tint)) in (0..).zip(looks) {
        let mut material = Material::standard_tile();
        let size = texture
            .data_ref()
            .kind()
            .rectangle_size()
            .unwrap_or_default()
            / 2;
        material.bind("diffuseTexture", texture);
        let mut tile = TileDefinition::default();
        let corner = |x, y| Vector2::new(x, y).component_mul(&size);
        tile.material_bounds.material = MaterialResource::new_embedded(material);
        tile.material_bounds.bounds = TileBounds {
            left_top_corner: corner(0, 0),
            right_top_corner: corner(1, 0),
            right_bottom_corner: corner(1, 1),
            left_bottom_corner: corner(0, 1),
        };
        tile.data.color = tint;
        tile.data
            .colliders
            .extend((kind == 1).then_some((layer.uuid, TileCollider::Rectangle)));
        page.insert(Vector2::new(kind, 0), tile);
    }
    let tile = |is_solid: bool| TileDefinitionHandle::new(0, 0, is_solid.into(), 0);
    let mut tiles = Tiles::default();
    tiles.extend(cells().map(|(cell, mark)| (cell, tile(mark == '#'))));
    let shape_layer = layer.name.clone();
    let mut set = TileSet::default();
    set.pages.insert(
        Vector2::zeros(),
        TileSetPage {
            icon: tile(true),
            source: TileSetPageSource::Freeform(page),
        },
    );
    set.colliders.push(layer);

    let map = TileMapBuilder::new(BaseBuilder::new().with_name("Map"))
        .with_tile_set(TileSetResource::new_embedded(set))
        .with_tiles(&tiles);
    let map: Handle<Node> = map.build(graph).to_base();
    graph[map].set_position_xyz(0.0, 0.0, 0.5);
    let shape = ColliderShape::TileMap(TileMapShape {
        tile_map: GeometrySource(map),
        layer_name: shape_layer,
    });
    let collider = ColliderBuilder::new(BaseBuilder::new().with_name("Collider"))
        .with_shape(shape)
        .build(graph);
    let body = RigidBodyBuilder::new(BaseBuilder::new().with_name("Walls").with_child(collider))
        .with_body_type(RigidBodyType::Static)
        .build(graph);
    set_layer(graph, body, LayerId::WALLS);
}

fn tour(play: &mut Play, album: &mut Album) -> Result<()> {
    album.shoot(play.step(5), "unexplored")?;
    for (key, time) in [
        (KeyCode::KeyD, 0.5),
        (KeyCode::KeyW, 0.75),
        (KeyCode::KeyD, 1.5),
    ] {
        play.hold(key, seconds(time));
    }
    let map = play
        .step(20)
        .scene(|scene| Minimap::of(SightView::of(&scene.graph)?.fog(0)?));
    let map = map.ok_or("Nothing was explored.")?;
    play.context(|ctx, _| {
        let (mut ui, size) = (
            UserInterface::new(Vector2::new(960.0, 540.0)),
            (map.max - map.min) * 6.0,
        );
        // The first row is the lowest, and X runs to the left.
        let mirror = fyrox::core::math::Rect::new(1.0, 1.0, -1.0, -1.0);
        let place = WidgetBuilder::new()
            .with_width(size.x)
            .with_height(size.y)
            .with_desired_position(Vector2::new(944.0 - size.x, 524.0 - size.y));
        ImageBuilder::new(place)
            .with_texture(map.texture)
            .with_uv_rect(mirror)
            .with_sync_with_texture_size(false)
            .build(&mut ui.build_ctx());
        ctx.user_interfaces.add(ui);
    });
    album.shoot(play.step(2), "remembered-with-a-minimap")?;

    play.script("Player", |caster: &mut LightCaster| {
        *caster.method = Method::Rays { offset: 0.02 };
        (*caster.draw_red_rays, *caster.draw_green_rays) = (true, true);
    });
    album.shoot(play.step(2), "rays")
}
