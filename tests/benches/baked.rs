//! How long a designer waits for baked light, and a script for how lit a point is.

use std::{
    fs,
    path::Path,
    time::{Duration, Instant},
};

use duskline::baked::{
    Lightmaps, brightness_at,
    tooling::{Preview, Survey},
};
use duskline_tests::editor::{Session, game_scene};
use fyrox::{
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyroxed_base::{Editor, Message};

/// The station, `copies` times over in rows of five, with no bake.
fn open_station(copies: usize) -> Session {
    let mut editor = Session::on_copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../data"));
    let root = editor
        .open("data/station.rgs")
        .with(|it| game_scene(it).scene_content_root);
    editor.graph(move |graph| {
        if let Some(lightmaps) = Lightmaps::find_mut(graph) {
            lightmaps.bakes.iter_mut().for_each(|bake| bake.file = None);
        }
        let survey = Survey::of(graph, root);
        let baked = survey.meshes.iter().filter(|mesh| mesh.is_baked());
        let bounds = baked.map(|mesh| graph[mesh.node].world_bounding_box());
        let (low, high) = bounds
            .map(|it| (it.min, it.max))
            .reduce(|a, b| (a.0.inf(&b.0), a.1.sup(&b.1)))
            .unwrap();
        let size = high - low;
        let original = Graph::from_hierarchy(root, graph);
        for copy in 1..copies {
            // One sun lights them all.
            let keep = &mut |_, node: &Node| !node.is_directional_light();
            let (top, before, after) = (
                original.get_root(),
                &mut |_, _: &mut Node| {},
                &mut |_, _, _: &mut Node| {},
            );
            let (station, _) = original.copy_node(top, graph, false, keep, before, after);
            graph[station].set_position_xyz(
                (copy % 5) as f32 * size.x,
                0.0,
                (copy / 5) as f32 * size.z,
            );
            graph.link_nodes(station, root);
        }
    });
    editor
        .send(|_| Message::ForceSync)
        .menu(&["Duskline", "Lightmap"])
        .frames(30);
    editor
}

fn has_picture(editor: &mut Editor) -> bool {
    let scene = game_scene(editor).scene;
    let mut nodes = editor.engine.scenes[scene].graph.linear_iter();
    let preview = nodes.find_map(|node| node.try_get_script::<Preview>());
    preview.is_some_and(|it| it.bake.as_ref().is_some_and(|bake| bake.file.is_some()))
}

fn main() {
    println!(
        "| Level | Surfaces | Lights | Texels | First picture | Bake | File | `brightness_at` |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for (name, copies) in [("Station", 1), ("Ten stations", 10)] {
        // `-- 1` or `-- 10` runs one size alone.
        let mut sizes = std::env::args().filter_map(|word| word.parse::<usize>().ok());
        if sizes.next().is_some_and(|size| size != copies) {
            continue;
        }
        let mut editor = open_station(copies);
        let place = editor.with(|editor| {
            let ui = editor.engine.user_interfaces.first();
            ui.find_by_name_from_root("Bake").unwrap().0
        });
        let start = Instant::now();
        editor.with(move |it| {
            it.engine
                .user_interfaces
                .first()
                .post(place, fyrox::gui::button::ButtonMessage::Click)
        });
        while !editor.frames(1).with(has_picture) {}
        let first = start.elapsed();
        eprintln!("{name}: first picture after {first:.2?}");
        while !editor.frames(1).is_dirty() {
            assert!(
                start.elapsed() < Duration::from_secs(900),
                "{:?}",
                editor.complaints()
            );
        }
        let whole = start.elapsed();

        let (bake, lights, query) = editor.with(|editor| {
            let handle = game_scene(editor).scene;
            let scene = &editor.engine.scenes[handle];
            let player = scene.graph.find_by_name_from_root("Player").unwrap().1;
            let point = player.global_position() + fyrox::core::algebra::Vector3::y();
            brightness_at(scene, point);
            let start = Instant::now();
            (0..100).for_each(|_| _ = std::hint::black_box(brightness_at(scene, point)));
            let query = start.elapsed() / 100;
            let lights = Survey::of(&scene.graph, scene.graph.get_root())
                .lights
                .len();
            (
                Lightmaps::find(&scene.graph).unwrap().1.bakes[0].clone(),
                lights,
                query,
            )
        });
        let baked = bake.baked().unwrap();
        let texels: u32 = baked
            .pages
            .iter()
            .map(|page| page.width() * page.height())
            .sum();
        println!(
            "| {name} | {} | {lights} | {:.2} M | {:.2} s | {:.1} s | {:.1} MB | {} µs |",
            baked.layout.placements.len(),
            f64::from(texels) / 1e6,
            first.as_secs_f32(),
            whole.as_secs_f32(),
            fs::metadata(editor.path(&bake.path)).unwrap().len() as f64 / 1e6,
            query.as_micros(),
        );
    }
}
