//! The Duskline menu in the editor's menu bar.

use fyrox::{
    core::{Uuid, pool::Handle, uuid},
    gui::{
        menu::{MenuItem, MenuItemMessage, MenuItemPlacement},
        message::UiMessage,
    },
};
use fyroxed_base::{
    Editor,
    menu::{create_menu_item, create_root_menu_item},
};

const MENU: Uuid = uuid!("0d7f4c1b-52a9-4b0e-8f63-9c2e71d5a840");

/// Adds an entry at the end of the Duskline menu.
pub(crate) fn add_item(editor: &mut Editor, text: &str) -> Handle<MenuItem> {
    let menu = root(editor);
    add_item_under(editor, menu, text)
}

/// Adds an entry at the end of any menu.
pub(crate) fn add_item_under(
    editor: &mut Editor,
    menu: Handle<MenuItem>,
    text: &str,
) -> Handle<MenuItem> {
    let ui = editor.engine.user_interfaces.first_mut();
    let item = create_menu_item(text, Uuid::new_v4(), Vec::new(), &mut ui.build_ctx());
    ui.send(menu, MenuItemMessage::AddItem(item));
    item
}

/// Whether `message` is a click on this entry.
pub(crate) fn picked(message: &UiMessage, item: Handle<MenuItem>) -> bool {
    message.destination() == item && matches!(message.data(), Some(MenuItemMessage::Click))
}

fn root(editor: &mut Editor) -> Handle<MenuItem> {
    let ui = editor.engine.user_interfaces.first_mut();
    let help = editor.menu.help_menu.menu;
    let bar = ui[help].parent();
    if let Some(menu) = ui[bar]
        .children()
        .iter()
        .find(|&&child| ui[child].id == MENU)
    {
        return menu.to_variant();
    }
    // The menu bar takes no message that adds to it, so this does what its builder does.
    let menu = create_root_menu_item("Duskline", MENU, Vec::new(), &mut ui.build_ctx());
    *ui[menu].placement = MenuItemPlacement::Bottom;
    ui.link_nodes(menu, bar, false);
    ui.link_nodes(help, bar, false);
    menu
}
