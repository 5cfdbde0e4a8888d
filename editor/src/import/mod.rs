//! A level from Blender: meshes, materials, lights, lightmap UVs and colliders from a glTF file.

mod density;
mod geometry;
mod lights;
mod materials;
mod merge;
mod parts;
mod stamp;

use std::{collections::BTreeSet, error::Error, path::Path};

use duskline::{
    baked::BakedObject,
    layers::{LayerId, OnLayer},
};
use duskline_bake::gltf;
use fyrox::{
    core::{log::Log, make_relative_path, pool::Handle},
    graph::SceneGraph,
    gui::{
        file_browser::{FileSelector, FileSelectorMode},
        menu::MenuItem,
        message::UiMessage,
    },
    scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder},
};
use fyroxed_base::{Editor, plugin::EditorPlugin};

use crate::{
    commands::{add, select, submit},
    scene::Edited,
    ui::{
        dialog::{ask_for_file, picked_file, tell},
        menu,
    },
    viewport::framing,
};
use materials::Materials;
use parts::Part;
use stamp::{FILE, Stamp};

/// The menu entries that import a level, and import it again.
#[derive(Default)]
pub(crate) struct ImportMenu {
    import: Handle<MenuItem>,
    again: Handle<MenuItem>,
    dialog: Handle<FileSelector>,
}

impl EditorPlugin for ImportMenu {
    fn on_start(&mut self, editor: &mut Editor) {
        self.import = menu::add_item(editor, "Import Blender Level...");
        self.again = menu::add_item(editor, "Reimport Blender Levels");
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let mut outcome = Ok(());
        if menu::picked(message, self.import) && Edited::to_change(editor).is_some() {
            let title = "Import Blender Level";
            self.dialog = ask_for_file(editor, title, &["glb", "gltf"], FileSelectorMode::Open);
        } else if menu::picked(message, self.again) {
            outcome = import_all_again(editor);
        } else if let Some(path) = picked_file(message, self.dialog) {
            outcome = import(editor, &[path]);
        }
        if let Err(error) = outcome {
            tell(editor, &error.to_string());
        }
    }
}

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// The scene's imported levels, and their files.
fn levels(graph: &Graph, root: Handle<Node>) -> Vec<(Handle<Node>, String)> {
    let stamped = |(handle, node)| Some((handle, Stamp::read(node, FILE)?.name));
    graph.traverse_iter(root).filter_map(stamped).collect()
}

fn import_all_again(editor: &mut Editor) -> Outcome {
    let Some(edited) = Edited::to_change(editor) else {
        return Ok(());
    };
    let levels = levels(edited.graph(editor), edited.root);
    let files: BTreeSet<_> = levels.iter().map(|(_, file)| Path::new(file)).collect();
    if files.is_empty() {
        return Err(
            "This scene has no level from Blender. Use Duskline > Import Blender Level.".into(),
        );
    }
    import(editor, &Vec::from_iter(files))
}

fn read(editor: &Editor, path: &Path) -> Outcome<Vec<Part>> {
    let file = gltf::load(path)?;
    let appearances = gltf::appearances(path, &file)?;
    if file.scene.instances.is_empty() && file.scene.lights.is_empty() {
        let path = path.display();
        return Err(format!(
            "\"{path}\" has no meshes or lights. Check Include in Blender's export options."
        )
        .into());
    }
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let parts = parts::read(
        &file,
        &appearances,
        Materials::new(&editor.engine.resource_manager, &name),
    );
    Ok(parts.map_err(|error| format!("\"{}\" was not imported. {error}", path.display()))?)
}

/// Imports files, or updates the levels that came from them, in one undo step.
fn import(editor: &mut Editor, paths: &[&Path]) -> Outcome {
    let Some(edited) = Edited::to_change(editor) else {
        return Ok(());
    };
    // Every file is read before the scene is touched, so a bad one changes nothing.
    let files = paths.iter().map(|&path| Ok((path, read(editor, path)?)));
    let files = files.collect::<Outcome<Vec<_>>>()?;

    let graph = edited.graph_mut(editor);
    let earlier = levels(graph, edited.root);
    let (mut updates, mut additions, mut updated, mut added) = (vec![], vec![], vec![], vec![]);
    let mut bounds = None;
    for (path, parts) in files {
        let file = make_relative_path(path).unwrap_or(path.to_owned());
        let file = file.to_string_lossy().replace('\\', "/");
        // A file that has moved is still the same file.
        let has_moved = |old: &Path| !old.exists() && old.file_name() == path.file_name();
        let same = earlier
            .iter()
            .filter(|(_, old)| *old == file || has_moved(old.as_ref()));
        let same: Vec<_> = same.map(|(level, _)| *level).collect();
        for &level in &same {
            updates.extend(merge::update(graph, level, &file, &parts));
        }
        if same.is_empty() {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            let base = BaseBuilder::new()
                .with_name(name)
                .with_script(OnLayer::new(LayerId::WALLS));
            let level: Handle<Node> = PivotBuilder::new(base).build(graph).to_base();
            if let Some(scale) = density::texel_scale(graph, &parts) {
                Log::info(format!(
                    "\"{file}\" is large, so its texel scale starts at {scale}."
                ));
                graph[level].add_script(BakedObject::default().with_scale(scale));
            }
            merge::level_stamp(&file, &parts).put_on(&mut graph[level]);
            merge::build_all(graph, level, &parts);
            graph.update_hierarchical_data();
            bounds = framing::level_bounds(graph, level);
            additions.push(add(graph, level, edited.root));
            added.push(level);
        }
        updated.extend(same);
    }

    if updates.is_empty() && additions.is_empty() {
        Log::info("The level is already as its file has it.");
        return Ok(());
    }
    // The selection comes before the updates, which may delete a node that is selected now.
    additions.push(select([&added[..], &updated].concat()));
    additions.append(&mut updates);
    submit(&editor.message_sender, "Import Blender Level", additions);
    if bounds.is_some() {
        framing::frame(editor, bounds);
    }
    Ok(())
}
