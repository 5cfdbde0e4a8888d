//! A tile map of ground and stone, and the collider that makes its stone a wall.

use duskline::{
    layers::{LayerId, set_layer},
    walls,
};
use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle, uuid::uuid},
    material::{Material, MaterialResource},
    resource::texture::TextureResource,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        node::Node,
        tilemap::{
            TileCollider, TileDefinitionHandle, TileGridMap, TileMapBuilder, Tiles,
            tileset::{
                TileBounds, TileDefinition, TileSet, TileSetColliderLayer, TileSetPage,
                TileSetPageSource, TileSetResource,
            },
        },
    },
};

/// Takes each cell with whether it is solid, and the looks of a ground tile and a solid one.
pub fn build(
    graph: &mut Graph,
    cells: impl Iterator<Item = (Vector2<i32>, bool)>,
    looks: [(TextureResource, Color); 2],
) {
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
    tiles.extend(cells.map(|(cell, is_solid)| (cell, tile(is_solid))));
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
    walls::collider_for(graph, map);
    set_layer(graph, map, LayerId::WALLS);
}
