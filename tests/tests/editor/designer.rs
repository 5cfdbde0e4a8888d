//! What a designer does, in many of these tests.

use crate::inspect::{node, selection};
use duskline_tests::editor::{Session, game_scene};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::message::KeyCode,
    scene::{graph::Graph, node::Node},
};
use fyroxed_base::{
    Message,
    scene::{
        Selection,
        commands::{ChangeSelectionCommand, graph::MoveNodeCommand},
    },
    world::selection::GraphSelection,
};

/// An editor on an empty scene.
pub fn new_scene() -> Session {
    let mut editor = Session::start();
    editor.menu(&["File", "New Scene"]);
    editor
}

/// The height of a new wall, where its handles are.
pub const TOP: f32 = 2.5;

/// A new scene with the wall tool in hand.
pub fn drawing() -> Session {
    let mut editor = new_scene();
    editor.click(&["Wall Tool"]).frames(3);
    editor
}

/// A new scene with one room, from (-4, -3) to (4, 3).
pub fn one_room() -> Session {
    let mut editor = drawing();
    editor.drag([-4.0, 0.0, -3.0], [4.0, 0.0, 3.0]);
    editor
}

pub fn select(editor: &mut Session, name: &'static str) {
    let selection = GraphSelection::single_or_empty(node(editor, name).expect(name));
    editor.with(|editor| {
        editor
            .message_sender
            .do_command(ChangeSelectionCommand::new(Selection::new(selection)))
    });
    editor.frames(3);
}

/// Adds a node under the scene's root, as if it had been in the file.
pub fn put(editor: &mut Session, build: impl FnOnce(&mut Graph) -> Handle<Node> + Send + 'static) {
    let root = editor.with(|editor| game_scene(editor).scene_content_root);
    editor.graph(move |graph| {
        let node = build(graph);
        graph.link_nodes(node, root);
    });
    editor.send(|_| Message::ForceSync).frames(2);
}

pub fn undo(editor: &mut Session) {
    editor.ctrl(KeyCode::KeyZ);
}

pub fn redo(editor: &mut Session) {
    editor.ctrl(KeyCode::KeyY);
}

/// Creates an object, and moves it.
pub fn create_at(editor: &mut Session, name: &'static str, to: [f32; 2]) {
    let node = selection(editor.menu(&["Create", "Duskline", name]))[0];
    move_to(editor, node, to);
}

/// Moves a node over the floor as the move gizmo would.
pub fn move_to(editor: &mut Session, node: Handle<Node>, [x, z]: [f32; 2]) {
    let from = editor.graph(move |graph| graph[node].global_position());
    let command = MoveNodeCommand::new(node, from, [x, from.y, z].into());
    editor.with(move |editor| editor.message_sender.do_command(command));
    editor.frames(2);
}
