//! Keeps a scene shut that would not open whole, and says why.
//!
//! Fyrox opens a newer Duskline's scene without the values and scripts that it does not know, and
//! Play then saves it so.

use crate::ui::dialog;
use duskline::saved::{FileWatch, check_scene};
use fyrox::{
    asset::{io::FsResourceIo, manager::ResourceManager},
    core::{SafeLock, futures::executor::block_on, make_relative_path},
    engine::ApplicationLoopController,
};
use fyroxed_base::{Editor, message::Message, plugin::EditorPlugin};
use std::path::PathBuf;

pub(crate) struct Opening {
    /// For the prefabs, which a scene can do without.
    watch: FileWatch,
    refused: Vec<PathBuf>,
}

impl Opening {
    pub(crate) fn new(resources: &ResourceManager) -> Self {
        let watch = FileWatch::default();
        watch.remember(resources);
        Self {
            watch,
            refused: Vec::new(),
        }
    }
}

impl EditorPlugin for Opening {
    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if let Message::LoadScene(path) = message
            && path.extension() == Some("rgs".as_ref())
            && let Ok(path) = make_relative_path(path)
            && let Err(error) = block_on(check_scene(&path, &FsResourceIo))
        {
            dialog::tell(editor, &format!("{error}\nIt was not opened."));
            // A plugin cannot stop a message, but the editor skips a scene that it takes to be
            // loading already.
            if editor.loading_scenes.safe_lock().insert(path.clone()) {
                self.refused.push(path);
            }
        }
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        for path in self.refused.drain(..) {
            editor.loading_scenes.safe_lock().remove(&path);
        }
        self.watch.update(&editor.engine.resource_manager);
    }
}
