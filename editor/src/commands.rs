//! The undo steps that the tools are made of.

use fyrox::{
    core::{pool::Handle, reflect::prelude::*},
    graph::SceneGraph,
    scene::{
        base::{Base, ScriptRecord},
        graph::Graph,
        node::Node,
    },
    script::ScriptTrait,
};
use fyroxed_base::{
    Message,
    command::{Command, CommandContext, CommandGroup, CommandTrait},
    message::MessageSender,
    scene::{
        Selection,
        commands::{ChangeSelectionCommand, GameSceneContext, graph::AddModelCommand},
    },
    world::selection::GraphSelection,
};
use std::fmt::{self, Debug};

/// Runs `commands` as one undo step with this name. None at all make no step.
pub(crate) fn submit(sender: &MessageSender, name: &str, commands: Vec<Command>) {
    if !commands.is_empty() {
        sender.do_command(CommandGroup::from(commands).with_custom_name(name));
    }
}

/// Adds nodes that have just been built in `graph`. They leave it until the command runs.
pub(crate) fn add(graph: &mut Graph, built: Handle<Node>, parent: Handle<Node>) -> Command {
    graph.link_nodes(built, parent);
    Command::new(AddModelCommand::new(graph.take_reserve_sub_graph(built)))
}

/// [`add`]s nodes that were built in world space. A prefab's root may be moved or turned.
pub(crate) fn add_in_place(
    graph: &mut Graph,
    built: Handle<Node>,
    parent: Handle<Node>,
) -> Command {
    graph.update_hierarchical_data_for_descendants(built);
    graph.link_nodes_keep_global_transform(built, parent);
    add(graph, built, parent)
}

pub(crate) fn select(nodes: Vec<Handle<Node>>) -> Command {
    Command::new(ChangeSelectionCommand::new(Selection::new(
        GraphSelection::from_list(nodes),
    )))
}

/// A step in which `edit` adds, changes or removes any of a node's scripts.
pub(crate) fn edit_scripts(node: Handle<Node>, edit: impl FnOnce(&mut Graph) + 'static) -> Command {
    let mut edit = Some(edit);
    let mut other = Vec::new();
    swap(node, move |graph| match edit.take() {
        Some(edit) => {
            with_scripts(&mut graph[node], |scripts| other.clone_from(scripts));
            edit(graph);
            // A removed script leaves an empty slot, which only a running game clears away.
            with_scripts(&mut graph[node], |scripts| {
                scripts.retain(|slot| slot.is_some())
            });
        }
        None => with_scripts(&mut graph[node], |scripts| {
            std::mem::swap(scripts, &mut other)
        }),
    })
}

/// Replaces a node's script of this type, or adds it if there is none.
pub(crate) fn set_script<T: ScriptTrait>(node: Handle<Node>, script: T) -> Command {
    edit_scripts(node, move |graph| match graph[node].try_get_script_mut() {
        Some(own) => *own = script,
        None => graph[node].add_script(script),
    })
}

/// A step that `exchange` both does and undoes, by swapping something of a node's for its own.
/// It is skipped if the node is gone.
pub(crate) fn swap(node: Handle<Node>, exchange: impl FnMut(&mut Graph) + 'static) -> Command {
    Command::new(Swap { node, exchange })
}

/// The list itself is private, but the Inspector's way to it is open.
fn with_scripts(base: &mut Base, mut use_list: impl FnMut(&mut Vec<ScriptRecord>)) {
    (base as &mut dyn Reflect).get_resolve_path_mut("scripts", &mut |list| {
        if let Ok(list) = list {
            use_list(list);
        }
    });
}

struct Swap<F> {
    node: Handle<Node>,
    exchange: F,
}

impl<F> Debug for Swap<F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Swap on {}", self.node)
    }
}

impl<F: FnMut(&mut Graph) + 'static> CommandTrait for Swap<F> {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Change Node".to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        if graph.is_valid_handle(self.node) {
            (self.exchange)(graph);
        }
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}

/// Whether the editor will change or save the scene when it acts on this message.
pub(crate) fn touches_scene(message: &Message) -> bool {
    matches!(
        message,
        Message::DoCommand(_)
            | Message::UndoCurrentSceneCommand
            | Message::RedoCurrentSceneCommand
            | Message::SaveScene { .. }
            | Message::SaveSelectionAsPrefab(_)
            | Message::SwitchToBuildMode { .. }
            | Message::SwitchMode
            | Message::SetCurrentScene(_)
            | Message::CloseScene(_)
            | Message::NewScene
            | Message::NewUiScene
            | Message::AddScene { .. }
            | Message::AddUiScene { .. }
            | Message::LoadScene(_)
    )
}
