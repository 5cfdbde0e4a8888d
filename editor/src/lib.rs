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
mod check;
mod commands;
mod create;
mod import;
mod layers;
mod objects;
mod opening;
mod preview;
mod resources;
mod scene;
mod ui;
mod viewport;
mod vision;
mod walls;

pub use check::{Finding, check_level};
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

    ui::quiet_numbers(&editor.property_editors);

    // These must run before the editor's own plugins, the Inspector among them.
    let first: [Box<dyn EditorPlugin>; 3] = [
        Box::new(preview::Undress),
        Box::new(preview::CameraMasks::default()),
        Box::new(layers::LayerNames::default()),
    ];
    editor.plugins.0.splice(0..0, first.map(Some));

    // Walls are changed, then built, before anything else looks at them.
    editor.add_editor_plugin(walls::WallTool::default());
    editor.add_editor_plugin(walls::WallUpkeep::default());

    // Their entries in the Duskline menu come in this order.
    editor.add_editor_plugin(layers::LayersPanel::default());
    editor.add_editor_plugin(bake::LightmapPlugin::default());
    editor.add_editor_plugin(check::LevelCheck::default());
    editor.add_editor_plugin(viewport::framing::Framing::default());
    editor.add_editor_plugin(walls::WallMenu::default());
    editor.add_editor_plugin(import::ImportMenu::default());

    editor.add_editor_plugin(create::CreateMenu::default());
    editor.add_editor_plugin(objects::Folding::default());
    editor.add_editor_plugin(objects::Picking::default());
    editor.add_editor_plugin(ui::KeepFocus::default());
    let opening = opening::Opening::new(&editor.engine.resource_manager);
    editor.add_editor_plugin(opening);

    // A frame ends by seeing, then showing what was seen.
    editor.add_editor_plugin(Preview::default());
    editor.add_editor_plugin(vision::LiveVision::default());
}
