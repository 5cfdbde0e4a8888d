//! Message boxes and file dialogs.

use fyrox::{
    core::{log::Log, pool::Handle},
    gui::{
        file_browser::{
            FileSelector, FileSelectorBuilder, FileSelectorMessage, FileSelectorMode, FileType,
            PathFilter,
        },
        message::UiMessage,
        messagebox::{MessageBoxBuilder, MessageBoxButtons, MessageBoxMessage},
        widget::WidgetBuilder,
        window::{WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
    },
};
use fyroxed_base::Editor;
use std::path::Path;

fn window(title: &str, width: f32, height: f32) -> WindowBuilder {
    WindowBuilder::new(WidgetBuilder::new().with_width(width).with_height(height))
        .with_title(WindowTitle::text(title))
        .can_minimize(false)
        .can_maximize(false)
        .with_remove_on_close(true)
        .open(false)
}

/// Says why something could not be done, in a message box and in the log.
pub(crate) fn tell(editor: &mut Editor, text: &str) {
    Log::warn(text);
    let ui = editor.engine.user_interfaces.first_mut();
    let notice = MessageBoxBuilder::new(window("Duskline", 420.0, 160.0))
        .with_text(text)
        .with_buttons(MessageBoxButtons::Ok)
        .build(&mut ui.build_ctx());
    ui.send(
        notice,
        MessageBoxMessage::Open {
            title: None,
            text: None,
        },
    );
}

/// Opens a dialog for a file with one of these extensions. [`picked_file`] gives the answer.
pub(crate) fn ask_for_file(
    editor: &mut Editor,
    title: &str,
    extensions: &[&str],
    mode: FileSelectorMode,
) -> Handle<FileSelector> {
    // The dialog's filter minds letter case, and some systems save names in capitals.
    let spellings = extensions
        .iter()
        .flat_map(|extension| [extension.to_lowercase(), extension.to_uppercase()]);
    let filter = spellings.fold(PathFilter::new(), |filter, extension| {
        filter.with_file_type(FileType::new_extension(&extension).with_description(extension))
    });
    let ui = editor.engine.user_interfaces.first_mut();
    let dialog = FileSelectorBuilder::new(window(title, 420.0, 460.0))
        .with_filter(filter)
        .with_mode(mode)
        .with_path(std::env::current_dir().unwrap_or_default())
        .build(&mut ui.build_ctx());
    ui.send(
        dialog,
        WindowMessage::Open {
            alignment: WindowAlignment::Center,
            modal: true,
            focus_content: true,
        },
    );
    dialog
}

/// The file that `message` says was chosen in this dialog.
pub(crate) fn picked_file(message: &UiMessage, dialog: Handle<FileSelector>) -> Option<&Path> {
    match message.data()? {
        FileSelectorMessage::Commit(path) if message.destination() == dialog => Some(path),
        _ => None,
    }
}
