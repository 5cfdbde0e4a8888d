//! Baking and drawing change nothing of the user's.

use duskline::baked::{BakedObject, LightMode, Lightmaps, Preset, Role};
use duskline_editor::bake::{Error, bake_in_memory, stale_bakes};
use fyrox::{
    core::{color::Color, visitor::Visitor},
    scene::{Scene, mesh::surface::CUBE},
};

use crate::{
    level::{Level, grey},
    named::station,
    picture::{Picture, assert_near, start},
};

fn saved(scene: &mut Scene) -> String {
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_string()
}

#[test]
fn drawing_leaves_the_scene_as_it_would_be_saved_and_survives_a_new_context() {
    let mut play = start(station());
    play.scene(|scene| duskline::baked::blend(&mut scene.graph, "on", "out", 0.5).unwrap());
    let before = play.step(1).scene(saved);
    let picture = Picture::of(&mut play);
    assert!(play.step(1).scene(saved) == before);
    assert!(Picture::of(play.destroy_graphics().create_graphics().step(1)).image == picture.image);
}

#[test]
fn instances_keep_sharing_their_mesh_and_material_and_each_has_its_own_light() {
    let (mut level, material) = (Level::dark(), grey());
    let shape = CUBE.resource().data_ref().content_hash();
    let cubes = [-2.0, 2.0].map(|x| {
        let cube = level.block("Cube", [x, 0.5, 0.0], [1.0; 3], material.clone());
        let surface = fyrox::scene::mesh::surface::SurfaceBuilder::new(CUBE.resource());
        let surface = surface.with_material(material.clone()).build();
        level.scene.graph[cube]
            .as_mesh_mut()
            .set_surfaces(vec![surface]);
        cube
    });
    let shade = level.block("Shade", [2.0, 2.0, 0.0], [2.0, 0.1, 2.0], grey());
    level.script(shade, BakedObject::new(Role::Blocker));
    let sun = level.sun(0.0, 2.0);
    level.mode(sun, LightMode::Baked);

    let mut play = start(level.baked());
    let picture = Picture::of(&mut play);
    let lit = picture.at([-2.0, 1.0, 0.0]);
    assert!(lit.x > 0.3 && picture.at([2.0, 1.0, 0.0]).x < 0.02);
    play.step(1).scene(|scene| {
        for cube in cubes {
            let surface = &scene.graph[cube].as_mesh().surfaces()[0];
            assert!(*surface.material() == material && surface.data() == CUBE.resource());
        }
    });
    assert_eq!(CUBE.resource().data_ref().content_hash(), shape);

    material
        .data_ref()
        .set_property("diffuseColor", Color::opaque(188, 0, 0));
    let edited = Picture::of(&mut play).at([-2.0, 1.0, 0.0]);
    assert_near(
        edited,
        lit * glam::Vec3::X,
        "an edit to the shared material",
    );
}

#[test]
fn baking_twice_gives_what_baking_once_gives() {
    let bakes = |scene: &Scene| {
        let (_, lightmaps) = Lightmaps::find(&scene.graph).unwrap();
        Vec::from_iter(
            lightmaps
                .bakes
                .iter()
                .map(|it| (it.baked().unwrap(), it.baked_lights.clone())),
        )
    };
    let mut scene = station();
    let once = bakes(&scene);
    bake_in_memory(&mut scene, Preset::Normal).unwrap();
    assert!(bakes(&scene) == once);
}

#[test]
fn only_changes_that_reach_the_bake_make_it_stale() {
    let mut level = Level::dark();
    let material = grey();
    let floor = level.floor(material.clone());
    let (lamp, mover) = (
        level.lamp([0.0, 2.0, 0.0], 5.0, 1.0),
        level.mover("Crate", [0.0; 3], [1.0; 3]),
    );
    let root = level.scene.graph.get_root();
    assert!(
        stale_bakes(&level.scene, root).is_empty(),
        "a scene that was never baked"
    );
    let mut scene = level.baked();
    let mut makes_stale = |change: &dyn Fn(&mut Scene)| {
        change(&mut scene);
        scene.graph.update_hierarchical_data();
        let is_stale = !stale_bakes(&scene, root).is_empty();
        bake_in_memory(&mut scene, Preset::Draft).unwrap();
        is_stale
    };
    assert!(!makes_stale(
        &|it| it.graph[mover].set_position_xyz(1.0, 0.0, 0.0)
    ));
    assert!(!makes_stale(&|it| it.graph[floor].set_name("Deck")));
    assert!(makes_stale(
        &|it| it.graph[lamp].set_position_xyz(1.0, 2.0, 0.0)
    ));
    assert!(makes_stale(
        &|it| it.graph[floor].set_position_xyz(0.0, -0.2, 0.0)
    ));
    assert!(makes_stale(&|_| material
        .data_ref()
        .set_property("diffuseColor", Color::RED)));
    assert!(makes_stale(&|it| it
        .rendering_options
        .ambient_lighting_color =
        Color::WHITE));
}

#[test]
fn a_bake_that_fails_says_why_and_keeps_the_earlier_one() {
    let empty = bake_in_memory(&mut Level::dark().scene, Preset::Draft);
    assert!(matches!(empty, Err(Error::NothingStatic)));

    let mut level = Level { scene: station() };
    let earlier = Lightmaps::find(&level.scene.graph).unwrap().1.clone();
    level.block("Ocean", [0.0; 3], [5000.0, 1.0, 5000.0], grey());
    let error = bake_in_memory(&mut level.scene, Preset::Draft).unwrap_err();
    assert!(error.to_string().contains("\"Ocean\""), "{error}");
    assert!(*Lightmaps::find(&level.scene.graph).unwrap().1 == earlier);
}
