//! What the Export button in the game's editor does, without optimisation.

use fyrox_build_tools::export::{ExportOptions, export};

fn main() {
    let mut editor = fyroxed_base::Editor::new(None);
    editor.add_game_plugin(my_game::Game::default());
    duskline_editor::install(&mut editor);
    let options = ExportOptions {
        open_destination_folder: false,
        enable_optimization: false,
        ..Default::default()
    };
    let resources = editor.engine.resource_manager.clone();
    export(options, Default::default(), resources).unwrap();
}
