//! Duskline's tools for the Fyrox editor: the wall tool, layers, live vision, the lightmap
//! panel, ready-made objects and a level check.
//!
//! One call adds them all to a project's own editor:
//!
//! ```no_run
//! use fyroxed_base::{Editor, fyrox::event_loop::EventLoop};
//!
//! let mut editor = Editor::new(None);
//! duskline_editor::install(&mut editor);
//! editor.run(EventLoop::new().unwrap());
//! ```

pub mod bake;
mod commands;
mod import;
mod layers;
mod preview;
mod scene;
mod ui;
mod viewport;
mod walls;

pub use preview::Preview;

use duskline::Duskline;
use fyroxed_base::{Editor, plugin::EditorPlugin};

/// Adds Duskline's tools to an editor, and the [`Duskline`] game plugin with its scripts.
/// Call it before running the editor. A second call does nothing.
pub fn install(editor: &mut Editor) {
    if editor.plugins.try_get::<Preview>().is_some() {
        return;
    }
    // Registering a script twice panics.
    if !editor
        .engine
        .plugins()
        .iter()
        .any(|plugin| plugin.cast::<Duskline>().is_some())
    {
        editor.add_game_plugin(Duskline::default());
    }

    // These must run before the editor's own plugins, the Inspector among them.
    let first: [Box<dyn EditorPlugin>; 3] = [
        Box::new(preview::Undress),
        Box::new(preview::CameraMasks::default()),
        Box::new(layers::LayerNames::default()),
    ];
    editor.plugins.0.splice(0..0, first.map(Some));

    // Their entries in the Duskline menu come in this order.
    editor.add_editor_plugin(walls::WallTool::default());
    editor.add_editor_plugin(layers::LayersPanel::default());
    editor.add_editor_plugin(bake::LightmapPlugin::default());
    editor.add_editor_plugin(viewport::framing::Framing::default());
    editor.add_editor_plugin(walls::WallMenu::default());
    editor.add_editor_plugin(import::ImportMenu::default());

    editor.add_editor_plugin(walls::WallUpkeep::default());
    editor.add_editor_plugin(Preview::default());
}
