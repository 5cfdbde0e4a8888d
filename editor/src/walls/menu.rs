//! Menu entries that make walls from meshes, and read and write level files.

use super::WallTool;
use crate::{
    commands::{add, add_in_place, edit_scripts, select, submit},
    scene::Edited,
    ui::{
        dialog::{ask_for_file, picked_file, tell},
        menu,
    },
    viewport::framing,
};
use duskline::{
    layers::{LayerId, set_layer},
    walls,
};
use duskline_sight::Level;
use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    gui::{
        file_browser::{FileSelector, FileSelectorMode},
        menu::MenuItem,
        message::UiMessage,
    },
};
use fyroxed_base::{Editor, plugin::EditorPlugin};
use std::{error::Error, path::Path};

#[derive(Default)]
pub(crate) struct WallMenu {
    convert: Handle<MenuItem>,
    import: Handle<MenuItem>,
    export: Handle<MenuItem>,
    import_dialog: Handle<FileSelector>,
    export_dialog: Handle<FileSelector>,
}

impl EditorPlugin for WallMenu {
    fn on_start(&mut self, editor: &mut Editor) {
        self.convert = menu::add_item(editor, "Make Selection a Wall");
        self.import = menu::add_item(editor, "Import Level JSON...");
        self.export = menu::add_item(editor, "Export Level JSON...");
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let mut outcome = Ok(());
        if menu::picked(message, self.convert) {
            outcome = convert(editor);
        } else if menu::picked(message, self.import) && Edited::to_change(editor).is_some() {
            self.import_dialog = ask_for_file(
                editor,
                "Import Level JSON",
                &["json"],
                FileSelectorMode::Open,
            );
        } else if menu::picked(message, self.export) && Edited::to_change(editor).is_some() {
            let mode = FileSelectorMode::Save {
                default_file_name: "level.json".into(),
            };
            self.export_dialog = ask_for_file(editor, "Export Level JSON", &["json"], mode);
        } else if let Some(path) = picked_file(message, self.import_dialog) {
            outcome = import(editor, path);
        } else if let Some(path) = picked_file(message, self.export_dialog) {
            outcome = export(editor, path);
        }
        if let Err(error) = outcome {
            tell(editor, &error.to_string());
        }
    }
}

type Outcome = Result<(), Box<dyn Error>>;

fn convert(editor: &mut Editor) -> Outcome {
    let Some(edited) = Edited::to_change(editor) else {
        return Ok(());
    };
    let selection = editor.scenes.current_scene_entry_ref().selection.as_graph();
    let roots = selection
        .map(|selection| selection.root_nodes(edited.graph(editor)))
        .unwrap_or_default();
    let graph = edited.graph_mut(editor);
    let mut commands = Vec::new();
    for root in roots {
        // A mesh beside its collider under one body, as is usual, needs only the layer.
        let parent = graph[root].parent();
        let under_body = graph[parent].is_rigid_body() || graph[parent].is_rigid_body2d();
        let root = if under_body && walls::has_collider(graph, parent) {
            parent
        } else {
            root
        };
        let before = commands.len();
        let solid = walls::has_collider(graph, root);
        let nodes: Vec<_> = graph
            .traverse_handle_iter(root)
            .filter(|_| !solid)
            .collect();
        for node in nodes {
            commands.extend(walls::collider_for(graph, node).map(|body| add(graph, body, node)));
        }
        if solid || commands.len() > before {
            commands.push(edit_scripts(root, move |graph| {
                set_layer(graph, root, LayerId::WALLS)
            }));
        }
    }
    if commands.is_empty() {
        return Err("Select the meshes, 2D rectangles, tile maps or colliders that should be walls. A tile map needs a collider layer in its tile set.".into());
    }
    submit(&editor.message_sender, "Make Selection a Wall", commands);
    Ok(())
}

fn import(editor: &mut Editor, path: &Path) -> Outcome {
    let Some(edited) = Edited::to_change(editor) else {
        return Ok(());
    };
    let level = Level::load(path)?;
    let options = editor.plugins.get::<WallTool>().options();
    let (template, material) = (options.wall(), options.material());
    let graph = edited.graph_mut(editor);
    let group = walls::from_level(graph, &level, &template, &material)
        .map_err(|error| format!("{}: {error}", path.display()))?;
    graph[group].set_name(path.file_stem().unwrap_or_default().to_string_lossy());
    let bounds = framing::level_bounds(graph, group);
    let commands = vec![add_in_place(graph, group, edited.root), select(vec![group])];
    submit(&editor.message_sender, "Import Level", commands);
    framing::frame(editor, bounds);
    Ok(())
}

fn export(editor: &mut Editor, path: &Path) -> Outcome {
    if let Some(edited) = Edited::to_change(editor) {
        let level = walls::to_level(edited.graph(editor));
        if level.walls.is_empty() {
            return Err(
                "This scene has no walls to export. Draw some with Duskline > Draw Walls.".into(),
            );
        }
        level.save(path)?;
        Log::info(format!(
            "Wrote {} walls to {}.",
            level.walls.len(),
            path.display()
        ));
    }
    Ok(())
}
