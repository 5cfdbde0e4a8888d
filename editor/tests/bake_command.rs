//! `editor bake`, run as a user runs it, and its files in a game.

use std::{
    collections::BTreeMap,
    fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use duskline::{
    baked::{
        Bake, BakedLight, BakedObject, Lambert, LightMode, Lightmaps, Preset, Role, brightness_at,
    },
    play::Play,
};
use duskline_editor::bake::{bake_in_memory, stale_bakes};
use fyrox::{
    core::{
        algebra::Matrix4, color::Color, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    scene::{
        Scene,
        base::BaseBuilder,
        light::{BaseLightBuilder, point::PointLightBuilder, spot::SpotLightBuilder},
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        node::{Node, constructor::new_node_constructor_container},
        pivot::PivotBuilder,
    },
    script::ScriptTrait,
};
use tempfile::TempDir;

const SCENE: &str = "data/my level.rgs";

/// A floor and a baked lamp, with bakes "on" and "out".
fn level() -> Scene {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    let graph = &mut scene.graph;
    let slab = SurfaceData::make_cube(Matrix4::new_nonuniform_scaling(&[6.0, 0.2, 6.0].into()));
    let slab = SurfaceBuilder::new(SurfaceResource::new_embedded(slab));
    MeshBuilder::new(BaseBuilder::new().with_name("Floor"))
        .with_surfaces(vec![
            slab.with_material(Lambert::new(Color::WHITE).build())
                .build(),
        ])
        .build(graph);
    let base = BaseBuilder::new()
        .with_name("Lamp")
        .with_script(BakedLight::new(LightMode::Baked));
    let lamp = PointLightBuilder::new(BaseLightBuilder::new(base)).build(graph);
    graph[lamp].set_position_xyz(0.0, 3.0, 0.0);
    let root = graph.get_root();
    let bakes = [
        Bake::named("on"),
        Bake::named("out").with_off([lamp.to_base()]),
    ];
    graph[root].add_script(Lightmaps::new(bakes));
    scene
}

struct Project(TempDir);

impl Project {
    fn new(mut scene: Scene) -> Self {
        let project = Self(TempDir::new().unwrap());
        fs::create_dir(project.path("data")).unwrap();
        let mut visitor = Visitor::new();
        scene.save("Scene", &mut visitor).unwrap();
        visitor.save_ascii_to_file(project.path(SCENE)).unwrap();
        project
    }

    fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_editor"));
        command.arg("bake").args(arguments).current_dir(&self.0);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// What it printed, or else its error.
    fn bake(&self, arguments: &[&str]) -> Result<String, String> {
        let output = self.command(arguments).output().unwrap();
        match output.status.success() {
            true => Ok(String::from_utf8(output.stdout).unwrap()),
            false => Err(String::from_utf8(output.stderr).unwrap()),
        }
    }

    fn bake_files(&self) -> BTreeMap<String, Vec<u8>> {
        let files = fs::read_dir(self.path("data/bakes")).into_iter().flatten();
        let paths = files.map(|file| file.unwrap().path());
        let name = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_owned();
        paths
            .filter(|path| path.extension().is_some_and(|it| it == "bake"))
            .map(|path| (name(&path), fs::read(path).unwrap()))
            .collect()
    }

    fn play(&self, scene: &str) -> Play {
        Play::setup().project(self.0.path()).load(scene)
    }
}

/// Which bakes have loaded, and the light from below at a point, which only a bake gives.
fn baked_light(play: &mut Play) -> (Vec<bool>, f32) {
    play.scene(|scene| {
        let (_, lightmaps) = Lightmaps::find(&scene.graph).unwrap();
        let down = [0.0, -1.0, 0.0].into();
        let bounce = duskline::baked::light_on(scene, [0.0, 0.6, 0.0].into(), down);
        (
            lightmaps
                .bakes
                .iter()
                .map(|it| it.baked().is_some())
                .collect(),
            bounce.x,
        )
    })
}

#[test]
fn it_bakes_every_named_bake_and_the_same_again() {
    let project = Project::new(level());
    let printed = project.bake(&[SCENE]).unwrap();
    assert!(
        printed.contains("Baked \"on\"") && printed.contains("Baked \"out\""),
        "{printed}"
    );
    let (loaded, bounce) = baked_light(&mut project.play(SCENE));
    assert!(
        loaded == [true, true] && bounce > 0.1,
        "{loaded:?} {bounce}"
    );

    let once = (project.bake_files(), fs::read(project.path(SCENE)).unwrap());
    project.bake(&[SCENE]).unwrap();
    assert_eq!(once.0.len(), 2);
    assert!(project.bake_files() == once.0);
    assert_eq!(baked_light(&mut project.play(SCENE)).1, bounce);
}

#[test]
fn rotated_things_keep_their_bake_through_saving_and_loading() {
    let mut scene = level();
    let floor = scene.graph.find_by_name_from_root("Floor").unwrap().0;
    for i in 0..200 {
        let graph = &mut scene.graph;
        let arm = PivotBuilder::new(BaseBuilder::new()).build(graph);
        graph[arm].set_rotation_angles(0.001 * i as f32, 0.37 * i as f32, 0.0);
        let part: Handle<Node> = match i % 20 {
            0 => SpotLightBuilder::new(BaseLightBuilder::new(BaseBuilder::new()))
                .build(graph)
                .to_base(),
            _ => graph.copy_node_inplace(floor, &mut |_, _| true).0,
        };
        graph[part].set_uniform_scale(0.05);
        graph[part].set_position_xyz(8.0, 1.0, 0.0);
        if i % 20 == 1 {
            graph[part].add_script(BakedObject::new(Role::Blocker));
        }
        graph.link_nodes(part, arm);
    }
    // As the editor bakes: from rotations that have never been through a file.
    bake_in_memory(&mut scene, Preset::Draft).unwrap();
    let mut play = Project::new(scene).play(SCENE);
    play.scene(|scene| {
        let root = scene.graph.get_root();
        assert_eq!(stale_bakes(scene, root), []);
        let spot = scene.graph.linear_iter_mut().find(|it| it.is_spot_light());
        spot.unwrap().set_position_xyz(8.0, 1.01, 0.0);
        scene.graph.update_hierarchical_data();
        assert_eq!(stale_bakes(scene, root).len(), 2);
    });
}

#[test]
fn a_replaced_file_goes_unless_a_copy_of_the_scene_uses_it() {
    let project = Project::new(level());
    project
        .bake(&[SCENE, "--name", "on", "--quality", "draft"])
        .unwrap();
    let draft = project.bake_files();
    project.bake(&[SCENE, "--name", "on"]).unwrap();
    let normal = project.bake_files();
    assert!(draft.len() == 1 && normal.len() == 1 && normal != draft);

    fs::copy(project.path(SCENE), project.path("data/copy.rgs")).unwrap();
    project
        .bake(&[SCENE, "--name", "on", "--quality", "Draft"])
        .unwrap();
    assert_eq!(project.bake_files().len(), 2);
    assert_eq!(
        baked_light(&mut project.play("data/copy.rgs")).0,
        [true, false]
    );

    project.bake(&[SCENE, "--name", "dusk"]).unwrap();
    assert_eq!(baked_light(&mut project.play(SCENE)).0, [true, false, true]);
}

#[test]
fn a_bake_is_found_after_either_file_has_moved_or_lost_its_meta() {
    let project = Project::new(level());
    project.bake(&[SCENE]).unwrap();
    let elsewhere = Project(TempDir::new().unwrap());
    fs::rename(project.path("data"), elsewhere.path("data")).unwrap();
    fs::create_dir(elsewhere.path("data/levels")).unwrap();
    let moved = "data/levels/first.rgs";
    fs::rename(elsewhere.path(SCENE), elsewhere.path(moved)).unwrap();

    let names = Vec::from_iter(elsewhere.bake_files().into_keys());
    for name in [names[0].clone(), format!("{}.meta", names[0])] {
        let [from, to] = ["data/bakes", "data/levels"].map(|it| elsewhere.path(it).join(&name));
        fs::rename(from, to).unwrap();
    }
    fs::remove_file(elsewhere.path(format!("data/bakes/{}.meta", names[1]))).unwrap();
    let mut play = elsewhere.play(moved);
    let is_loaded = |scene: &Scene| {
        thread::sleep(Duration::from_millis(10));
        let (_, lightmaps) = Lightmaps::find(&scene.graph).unwrap();
        lightmaps.bakes.iter().all(|bake| bake.baked().is_some())
    };
    assert!(play.step_until(3000, is_loaded));
}

#[test]
fn a_missing_truncated_or_newer_file_is_named_and_the_game_runs_on_in_real_time() {
    let project = Project::new(level());
    project.bake(&[SCENE, "--name", "on"]).unwrap();
    let (name, whole) = project.bake_files().pop_first().unwrap();
    let path = project.path("data/bakes").join(&name);
    let mut newer = whole.clone();
    newer[8] = 99;
    for (bytes, word) in [
        (Some(&whole[..whole.len() / 2]), "truncated"),
        (Some(&newer), "version 99"),
        (None, "missing"),
    ] {
        bytes
            .map_or_else(|| fs::remove_file(&path), |it| fs::write(&path, it))
            .unwrap();
        let mut play = project.play(SCENE);
        play.step(3);
        let named = play.log().iter().filter(|line| {
            line.contains("real time") && line.contains(&name) && line.contains(word)
        });
        assert_eq!(named.count(), 1, "{word}: {:?}", play.log());
        assert_eq!(baked_light(&mut play).1, 0.0);
        assert!(play.scene(|scene| brightness_at(scene, [0.0, 1.0, 0.0].into())) > 0.04);
    }
    project.bake(&[SCENE, "--name", "on"]).unwrap();
    assert!(
        baked_light(&mut project.play(SCENE)).1 > 0.1,
        "baking again mends it"
    );
}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b7e0a1de-6d35-4f5e-9c58-3f3c1f0e9a11")]
struct OnlyTheGameHasThis {}

impl ScriptTrait for OnlyTheGameHasThis {}

#[test]
fn it_refuses_a_scene_that_lost_a_script_and_names_the_node() {
    for name in ["Floor", "Lamp"] {
        let mut scene = level();
        let (node, _) = scene.graph.find_by_name_from_root(name).unwrap();
        scene.graph[node].add_script(OnlyTheGameHasThis {});
        let project = Project::new(scene);
        let before = fs::read(project.path(SCENE)).unwrap();
        let error = project.bake(&[SCENE]).unwrap_err();
        assert!(error.contains(&format!("Node \"{name}\"")), "{error}");
        assert!(
            fs::read(project.path(SCENE)).unwrap() == before && project.bake_files().is_empty()
        );
    }
}

#[test]
fn it_refuses_a_newer_scene_and_one_that_lacks_a_prefab() {
    let project = Project::new(level());
    let ours = format!("DusklineFormat{}", duskline::saved::FORMAT_VERSION);
    let text = fs::read_to_string(project.path(SCENE)).unwrap();
    let newer = text.replace(&ours, "DusklineFormat99");
    let saved = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/saved/v1/data");
    let with_prefab = fs::read_to_string(saved.join("level.rgs")).unwrap();
    fs::copy(
        saved.join("sentry.rgs.meta"),
        project.path("data/sentry.rgs.meta"),
    )
    .unwrap();
    for (scene, words) in [(newer, "format version 99"), (with_prefab, "sentry.rgs")] {
        fs::write(project.path(SCENE), &scene).unwrap();
        let error = project.bake(&[SCENE]).unwrap_err();
        assert!(error.contains(words), "{error}");
        assert!(fs::read_to_string(project.path(SCENE)).unwrap() == scene);
    }
}

#[test]
fn scripts_on_every_kind_of_node_are_counted() {
    let mut scene = level();
    let constructors = new_node_constructor_container();
    let kinds = Vec::from_iter(constructors.map().keys().copied());
    for kind in kinds {
        let mut node = constructors.try_create(&kind).unwrap();
        node.add_script(BakedObject::default());
        scene.graph.add_node(node);
    }
    Project::new(scene)
        .bake(&[SCENE, "--quality", "draft"])
        .unwrap();
}

#[test]
fn a_killed_or_failed_bake_leaves_the_earlier_one() {
    let mut scene = level();
    let lightmaps = Lightmaps::find_mut(&mut scene.graph).unwrap();
    // The bakes after the first take seconds, in which the kill arrives.
    *lightmaps.density = 20.0;
    lightmaps
        .bakes
        .extend((0..10).map(|n| Bake::named(n.to_string())));
    let project = Project::new(scene);
    project.bake(&[SCENE, "--quality", "draft"]).unwrap();
    let (scene, files) = (fs::read(project.path(SCENE)).unwrap(), project.bake_files());
    let is_intact = || {
        let now = project.bake_files();
        fs::read(project.path(SCENE)).unwrap() == scene
            && files
                .iter()
                .all(|(name, bytes)| now.get(name) == Some(bytes))
    };

    // The worst moment: the first named bake is written, and the scene is not.
    let mut command = project.command(&[SCENE, "--quality", "final"]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("Baked \"on\"")));
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success() && is_intact());

    let error = project.bake(&["data/nowhere.rgs"]).unwrap_err();
    assert!(error.contains("data/nowhere.rgs"), "{error}");
    assert!(
        project
            .bake(&[SCENE, "--quality", "best"])
            .unwrap_err()
            .contains("draft, normal or final")
    );
    fs::write(project.path("data/cut.rgs"), &scene[..scene.len() / 2]).unwrap();
    assert!(
        project
            .bake(&["data/cut.rgs"])
            .unwrap_err()
            .contains("data/cut.rgs")
    );
    assert!(is_intact());
}
