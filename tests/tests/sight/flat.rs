//! 2D games: the XY plane, sprites, 2D colliders and tile maps.

use duskline::{
    layers::{LayerId, OnLayer},
    play::Play,
    sight::{LightCaster, Method, Plane},
};
use duskline_tests::set::*;
use fyrox::{
    core::{Uuid, algebra::Vector2, color::Color, pool::Handle},
    scene::{
        Scene,
        base::BaseBuilder,
        dim2::{
            collider::{ColliderBuilder, ColliderShape, GeometrySource, TileMapShape},
            rectangle::RectangleBuilder,
            rigidbody::RigidBodyBuilder,
        },
        graph::Graph,
        node::Node,
        rigidbody::RigidBodyType,
        tilemap::{
            TileCollider, TileDefinitionHandle, TileGridMap, TileMap, TileMapBuilder, Tiles,
            tileset::{
                TileDefinition, TileSet, TileSetColliderLayer, TileSetPage, TileSetPageSource,
                TileSetResource,
            },
        },
    },
};
use glam::Vec3;

use crate::yard::*;

pub fn rectangle(
    graph: &mut Graph,
    base: BaseBuilder,
    [width, height]: [f32; 2],
    color: Color,
) -> Handle<Node> {
    let node: Handle<Node> = RectangleBuilder::new(base)
        .with_color(color)
        .build(graph)
        .to_base();
    graph[node].set_scale_xyz(width, height, 1.0);
    node
}

fn flat_blocker(graph: &mut Graph, position: [f32; 3], shape: ColliderShape) -> Handle<Node> {
    let collider = ColliderBuilder::new(at("Collider", Vec3::ZERO))
        .with_shape(shape)
        .build(graph);
    let base = at("Wall", position)
        .with_child(collider)
        .with_script(OnLayer::new(LayerId::WALLS));
    RigidBodyBuilder::new(base)
        .with_body_type(RigidBodyType::Static)
        .build(graph)
        .to_base()
}

fn caster() -> LightCaster {
    LightCaster::default()
        .with_plane(Plane::XY)
        .with_radius(10.0)
}

/// The yard in XY: a wall a metre thick hides x < 0 beyond y = 2.
pub fn flat_yard() -> Scene {
    let mut scene = plain_scene();
    let graph = &mut scene.graph;
    rectangle(
        graph,
        at("Ground", [0.0, 0.0, 1.0]),
        [40.0, 40.0],
        Color::opaque(200, 200, 200),
    );
    rectangle(
        graph,
        at("Look", [-10.0, 2.5, 0.5]),
        [20.0, 1.0],
        Color::WHITE,
    );
    flat_blocker(graph, [-10.0, 2.5, 0.0], ColliderShape::cuboid(10.0, 0.5));
    eye(graph, "Eye", Vec3::ZERO, caster());
    camera(graph, [0.0, 0.0, -10.0], 0.0, flat(6.0));
    scene
}

#[test]
fn flat_and_solid_colliders_block_in_xy_and_the_methods_agree() {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let turned = flat_blocker(graph, [3.0, 0.0, 0.0], ColliderShape::cuboid(0.5, 1.0));
    graph[turned].set_rotation_z(0.5);
    flat_blocker(graph, [-3.0, 0.0, 5.0], ColliderShape::ball(0.7));
    flat_blocker(graph, [0.0, 3.0, 0.0], ColliderShape::capsule_x(0.8, 0.3));
    flat_blocker(
        graph,
        [3.0, 3.0, 0.0],
        ColliderShape::segment(Vector2::new(-0.5, 0.5), Vector2::new(0.5, -0.5)),
    );
    wall(graph, "Solid", [0.0, -3.0, 0.0], Vec3::ONE);
    eye(graph, "Exact", Vec3::ZERO, caster());
    eye(
        graph,
        "Rays",
        Vec3::ZERO,
        caster().with_method(Method::Rays { offset: 1e-4 }),
    );
    let mut play = Play::start(scene);
    let (exact, rays) = (area(play.step(8), "Exact"), area(&mut play, "Rays"));
    assert!(
        (rays / exact - 1.0).abs() < 0.005,
        "exact {exact}, rays {rays}"
    );
    for [x, y] in [[6.0, 0.0], [-6.0, 0.0], [0.0, 6.0], [6.0, 6.0], [0.0, -6.0]] {
        assert!(!sees_point(&mut play, "Exact", [x, y, 0.0]), "{x}, {y}");
    }
    assert!(sees_point(&mut play, "Exact", [-6.0, -6.0, 0.0]));
}

const STONE: TileDefinitionHandle = TileDefinitionHandle::new(0, 0, 0, 0);

/// One red, solid tile.
fn tile_set() -> TileSetResource {
    let layer = Uuid::new_v4();
    let mut definition = TileDefinition::default();
    definition
        .data
        .colliders
        .insert(layer, TileCollider::Rectangle);
    definition.data.color = Color::RED;
    let mut page = TileGridMap::default();
    page.insert(Vector2::zeros(), definition);
    let mut set = TileSet::default();
    set.pages.insert(
        Vector2::zeros(),
        TileSetPage {
            icon: STONE,
            source: TileSetPageSource::Freeform(page),
        },
    );
    set.colliders.push(TileSetColliderLayer {
        uuid: layer,
        name: "Solid".into(),
        color: Color::WHITE,
    });
    TileSetResource::new_embedded(set)
}

#[test]
fn a_tile_map_blocks_and_a_removed_tile_lets_sight_through() {
    let mut tiles = Tiles::default();
    for y in -3..3 {
        tiles.insert(Vector2::new(2, y), STONE);
    }

    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let map = TileMapBuilder::new(at("Map", Vec3::ZERO))
        .with_tile_set(tile_set())
        .with_tiles(&tiles)
        .build(graph);
    let shape = TileMapShape {
        tile_map: GeometrySource(map.to_base()),
        layer_name: "Solid".into(),
    };
    flat_blocker(graph, [0.0; 3], ColliderShape::TileMap(shape));
    eye(graph, "Exact", [0.0, 0.5, 0.0], caster());
    eye(
        graph,
        "Rays",
        [0.0, 0.5, 0.0],
        caster().with_method(Method::Rays { offset: 1e-4 }),
    );
    let mut play = Play::start(scene);
    let (exact, rays) = (area(play.step(8), "Exact"), area(&mut play, "Rays"));
    assert!(
        (rays / exact - 1.0).abs() < 0.005,
        "exact {exact}, rays {rays}"
    );
    assert!(!sees_point(&mut play, "Exact", [-6.0, 0.5, 0.0]));

    play.scene(|scene| TileMap::remove_tile(&mut scene.graph[map], Vector2::new(2, 0)));
    assert!(sees_point(play.step(1), "Exact", [-6.0, 0.5, 0.0]));
    assert!(!sees_point(&mut play, "Exact", [-6.0, 4.0, 0.0]));
}

#[test]
fn a_flat_game_is_dimmed_with_lit_wall_rims_and_cut_sprites() {
    let mut scene = flat_yard();
    let base = at("Guard", [0.0, 4.5, 0.0]).with_script(OnLayer::new(LayerId::LIGHT_ONLY));
    rectangle(&mut scene.graph, base, [2.0, 1.0], Color::RED);
    let mut play = show(scene);
    let shot = Shot::take(&mut play);
    assert!(play.sees("Eye", "Guard"));
    assert!(shot.is_red([0.3, 4.5, 0.0]) && !shot.is_red([-0.2, 4.5, 0.0]));
    assert!(shot.light([-3.0, 4.0, 0.0]) < shot.light([3.0, 4.0, 0.0]) / 2);
    assert!(shot.light([-3.0, 2.1, 0.0]) > shot.light([-3.0, 2.8, 0.0]) + 30);
}

#[test]
fn a_tile_map_is_cut_at_the_edge_of_sight_and_one_that_shares_its_tiles_is_not() {
    let mut play = show(flat_yard());
    for (layer, side) in [(LayerId::LIGHT_ONLY, 1.0), (LayerId::DARK_ONLY, -1.0)] {
        let (mut scene, set) = (flat_yard(), tile_set());
        for (layer, y) in [(layer, 4), (LayerId::DEFAULT, 5)] {
            let mut tiles = Tiles::default();
            tiles.extend((-3..3).map(|x| (Vector2::new(x, y), STONE)));
            TileMapBuilder::new(at("Map", Vec3::ZERO).with_script(OnLayer::new(layer)))
                .with_tile_set(set.clone())
                .with_tiles(&tiles)
                .build(&mut scene.graph);
        }
        let shot = Shot::take(play.change_scene(scene));
        assert!(shot.is_red([0.3 * side, 4.5, 0.0]) && !shot.is_red([-0.3 * side, 4.5, 0.0]));
        assert!(shot.is_red([0.3, 5.5, 0.0]) && shot.is_red([-0.3, 5.5, 0.0]));
    }
}

#[test]
fn a_tile_map_is_seen_where_its_scaled_tiles_are() {
    let (mut scene, mut tiles) = (flat_yard(), Tiles::default());
    tiles.insert(Vector2::new(1, 1), STONE);
    let map = TileMapBuilder::new(at("Map", Vec3::ZERO))
        .with_tile_set(tile_set())
        .with_tiles(&tiles)
        .build(&mut scene.graph);
    let mut play = Play::start(scene);
    assert!(play.sees("Eye", "Map"));
    play.scene(|scene| scene.graph[map].set_tile_scale(Vector2::new(4.0, 4.0)));
    assert!(!play.step(1).sees("Eye", "Map"));
}
