//! The undo steps that change a scene's layers.

use crate::{
    commands::{edit_scripts, set_script, submit},
    scene::Edited,
};
use duskline::{
    layers::{Layer, LayerError, LayerId, LayerRule, Layers, OnLayer, set_layer},
    sight::LightCaster,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyroxed_base::{Editor, command::Command};

/// A changed copy of the scene's list, as a command.
fn change_list<T>(
    editor: &Editor,
    edited: Edited,
    change: impl FnOnce(&mut Layers) -> Result<T, LayerError>,
) -> Result<Command, LayerError> {
    let graph = edited.graph(editor);
    let mut layers = Layers::of(graph).clone();
    change(&mut layers)?;
    // `Layers::of_mut` would put a new list on the editor's own root, which is not saved.
    let holder = graph
        .pair_iter()
        .find(|(_, node)| node.has_script::<Layers>());
    Ok(set_script(
        holder.map_or(edited.root, |(holder, _)| holder),
        layers,
    ))
}

pub(super) fn add(editor: &Editor, edited: Edited) -> Result<(), LayerError> {
    let command = change_list(editor, edited, |layers| {
        let mut names = (1..).map(|number| format!("Layer {number}"));
        let name = names
            .find(|name| layers.find(name).is_none())
            .unwrap_or_default();
        layers.add(Layer::new(name, LayerRule::Always))
    })?;
    submit(&editor.message_sender, "Add Layer", vec![command]);
    Ok(())
}

pub(super) fn set(
    editor: &Editor,
    edited: Edited,
    id: LayerId,
    layer: Layer,
) -> Result<(), LayerError> {
    if Layers::of(edited.graph(editor)).get(id) != Some(&layer) {
        let command = change_list(editor, edited, |layers| layers.set(id, layer))?;
        submit(&editor.message_sender, "Change Layer", vec![command]);
    }
    Ok(())
}

/// Removes a layer, and every mention of it, since a later layer will get the same id.
/// Its nodes move to the built-in layer with the same rule, so nothing hidden is given away.
pub(super) fn remove(editor: &Editor, edited: Edited, id: LayerId) -> Result<(), LayerError> {
    let graph = edited.graph(editor);
    let mut commands = vec![change_list(editor, edited, |layers| layers.remove(id))?];
    let heir = match Layers::of(graph).get(id).map(|layer| layer.rule) {
        Some(LayerRule::LightOnly) => LayerId::LIGHT_ONLY,
        Some(LayerRule::DarkOnly) => LayerId::DARK_ONLY,
        _ => LayerId::DEFAULT,
    };
    for (handle, node) in graph.pair_iter() {
        if own_layer(graph, handle) == Some(id) {
            commands.push(move_to(handle, heir));
        }
        if let Some(caster) = node.try_get_script::<LightCaster>()
            && (caster.wall_mask.contains(id) || caster.ignore_mask.contains(id))
        {
            let (walls, ignored) = (caster.wall_mask.without(id), caster.ignore_mask.without(id));
            commands.push(set_script(
                handle,
                caster
                    .clone()
                    .with_wall_mask(walls)
                    .with_ignore_mask(ignored),
            ));
        }
    }
    submit(&editor.message_sender, "Remove Layer", commands);
    Ok(())
}

/// Puts `nodes` on a layer.
pub(super) fn assign(editor: &Editor, edited: Edited, nodes: Vec<Handle<Node>>, id: LayerId) {
    let elsewhere = nodes
        .into_iter()
        .filter(|&node| own_layer(edited.graph(editor), node) != Some(id));
    submit(
        &editor.message_sender,
        "Assign Layer",
        elsewhere.map(|node| move_to(node, id)).collect(),
    );
}

fn own_layer(graph: &Graph, node: Handle<Node>) -> Option<LayerId> {
    graph[node]
        .try_get_script::<OnLayer>()
        .map(|script| *script.layer)
}

fn move_to(node: Handle<Node>, layer: LayerId) -> Command {
    edit_scripts(node, move |graph| set_layer(graph, node, layer))
}
