//! Teams, ghosts, cones, cover and eye heights. V changes whose view is drawn.

use duskline::{
    convert::ToFyrox,
    kit,
    layers::{Layer, LayerId, LayerRule, Layers, TeamMask, set_layer},
    play::Play,
    sight::{FollowOwner, Glow, LightCaster, Plane, SightView, Viewpoint},
    walls::{self, Stretch, Wall},
};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{
        EnvironmentLightingSource, Scene,
        base::BaseBuilder,
        graph::Graph,
        light::{BaseLightBuilder, directional::DirectionalLightBuilder},
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        node::Node,
        sprite::SpriteBuilder,
    },
};
use glam::{Vec2, Vec3};

use super::{
    Demo, set_objective,
    station::{
        palette::{Textures, color, paint, patterned},
        textures,
    },
};
use crate::{Result, assets::Assets, tour::Album};

pub const DEMO: Demo = Demo {
    name: "teams",
    build,
    tour,
};

const CREW: u8 = 0;
const GUARDS: u8 = 1;
const GHOSTS: u8 = 2;

fn build(assets: &Assets) -> Result<Scene> {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    scene.rendering_options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    scene.rendering_options.ambient_lighting_color = color(0x8890a4);
    let graph = &mut scene.graph;
    let sun = BaseLightBuilder::new(BaseBuilder::new().with_name("Sun"))
        .with_intensity(1.3)
        .with_scatter_enabled(false);
    let sun = DirectionalLightBuilder::new(sun).build(graph);
    graph[sun].set_rotation_angles(-0.35, 0.0, 0.3);

    let tiles = Textures::write(assets)?.tiles;
    let floor = SurfaceData::make_cube(Matrix4::new_nonuniform_scaling(&[20.2, 0.2, 12.2].into()));
    solid(
        graph,
        "Floor",
        floor,
        patterned(0xa9b6c4, &tiles, 4.0),
        [0.0, -0.1, 2.0],
    );
    let mut rooms = [
        Wall::room([-10.0, -4.0], [10.0, 8.0]),
        Wall::through([[3.5, -4.0], [3.5, 8.0]]),
        Wall::through([[-10.0, 2.5], [-3.0, 2.5], [-3.0, 8.0]]),
    ];
    rooms[1].cut([3.5, 5.5], 1.8, Stretch::Opening);
    rooms[2].cut([-8.0, 2.5], 1.8, Stretch::Opening);
    for wall in rooms {
        wall.with_height(2.0).build(graph, paint(0xd8dee8));
    }
    // Lower than the eye, so it casts no shadow of sight, but higher than a crouching stowaway.
    Wall::through([[-1.5, 3.0], [1.5, 3.0]])
        .with_height(0.85)
        .with_thickness(0.6)
        .build(graph, paint(0xc98a4b));
    walls::rebuild(graph);

    let player = kit::player(graph, Plane::XZ);
    set_objective(
        graph,
        player,
        "Press V to see as the guards, the ghosts or a spectator",
    );
    set_layer(graph, player, LayerId::LIGHT_ONLY);
    kit::camera(graph, Plane::XZ);
    let tag = assets.texture("tag", &textures::draw(64, tag))?;
    let mut tag_material = Material::standard_sprite();
    tag_material.bind("diffuseTexture", tag);
    let tag_material = MaterialResource::new_embedded(tag_material);
    let pawn = |graph: &mut Graph, name: &str, rgb: u32, [x, z]: [f32; 2], layer: LayerId| {
        let body = SurfaceData::make_cone(24, 0.4, 1.1, &Matrix4::identity());
        let head = SurfaceData::make_sphere(16, 16, 0.28, &Matrix4::identity());
        let node = solid(graph, name, body, paint(rgb), [x, 0.0, z]);
        let head = solid(graph, "Head", head, paint(rgb), [0.0, 1.15, 0.0]);
        let tag = SpriteBuilder::new(
            BaseBuilder::new()
                .with_name("Tag")
                .with_script(FollowOwner::default()),
        );
        let tag: Handle<Node> = tag
            .with_material(tag_material.clone())
            .with_color(color(rgb))
            .with_size(0.3)
            .build(graph)
            .to_base();
        graph[tag].set_position_xyz(0.0, 2.1, 0.0);
        graph.link_nodes(head, node);
        graph.link_nodes(tag, node);
        set_layer(graph, node, layer);
        node
    };

    let friend = pawn(graph, "Friend", 0x4fc3f7, [7.0, -1.0], LayerId::LIGHT_ONLY);
    graph[friend].add_script(
        LightCaster::default()
            .with_team(CREW)
            .with_radius(5.0)
            .with_color(color(0xbfe6ff))
            .with_falloff(0.4),
    );
    // His eye is above the walls, so they do not block him.
    let tower = SurfaceData::make_cylinder(24, 0.6, 2.2, true, &Matrix4::identity());
    solid(graph, "Tower", tower, paint(0x7d8aa0), [6.5, 0.0, 3.5]);
    let lookout = pawn(graph, "Lookout", 0xffd54f, [6.5, 3.5], LayerId::LIGHT_ONLY);
    graph[lookout].set_position_xyz(6.5, 2.2, 3.5);
    graph[lookout].add_script(LightCaster::default().with_team(GUARDS).with_radius(7.0));
    pawn(graph, "Stowaway", 0xab6be0, [0.0, 3.8], LayerId::LIGHT_ONLY);
    let ghosts = Layer::new("Ghosts", LayerRule::Always).with_teams(TeamMask::NONE.with(GHOSTS));
    let ghosts = Layers::of_mut(graph).add(ghosts)?;
    let ghost = pawn(graph, "Ghost", 0x9dffcf, [-2.5, -1.5], ghosts);
    graph[ghost].add_script(
        LightCaster::default()
            .with_team(GHOSTS)
            .with_ignores_walls(true)
            .with_color(color(0xc8ffe4)),
    );

    let guard = kit::guard(graph, Plane::XZ, &[[0.0, 0.0], [0.0, -1.0]]);
    graph[guard].set_position_xyz(-8.0, 0.0, 5.5);
    graph[guard].set_rotation_y(3.1);
    let torch = graph[guard]
        .try_get_script_mut::<LightCaster>()
        .ok_or("The kit's guard has no caster.")?;
    *torch.glow = Glow::Always;
    SightView::of_mut(graph);
    Ok(scene)
}

fn solid(
    graph: &mut Graph,
    name: &str,
    data: SurfaceData,
    material: MaterialResource,
    position: [f32; 3],
) -> Handle<Node> {
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(data)).with_material(material);
    let node = MeshBuilder::new(BaseBuilder::new().with_name(name))
        .with_surfaces(vec![surface.build()])
        .build(graph)
        .to_base::<Node>();
    graph[node].set_position(Vec3::from(position).to_fyrox());
    node
}

/// A bright diamond on a darker square.
fn tag(point: Vec2) -> Vec3 {
    Vec3::splat(if (point - 0.5).abs().element_sum() < 0.42 {
        1.0
    } else {
        0.35
    })
}

fn tour(play: &mut Play, album: &mut Album) -> Result<()> {
    album.shoot(play.step(20), "shared-sight-and-a-hidden-guards-torch")?;
    let stowaway = play.node("Stowaway");
    play.scene(|scene| scene.graph[stowaway].set_scale_xyz(1.0, 0.5, 1.0));
    album.shoot(play.step(2), "crouching-behind-cover")?;
    play.scene(|scene| scene.graph[stowaway].set_uniform_scale(1.0));
    for (viewpoint, subject) in [
        (
            Viewpoint::Team(GUARDS),
            "the-guards-view-with-a-lookout-above-the-walls",
        ),
        (Viewpoint::Team(GHOSTS), "the-ghosts-view"),
        (Viewpoint::Everything, "spectating"),
    ] {
        play.scene(|scene| *SightView::of_mut(&mut scene.graph).viewpoint = viewpoint);
        album.shoot(play.step(2), subject)?;
    }
    Ok(())
}
