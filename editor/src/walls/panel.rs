//! Shows the wall tool's settings at the top of the Inspector while it is in use.

use super::options::{Action, Options};
use crate::{
    commands::{set_script, submit, swap},
    scene::Edited,
    ui::rows::{self, Control},
};
use duskline::{
    sight::Plane,
    walls::{Stretch, Wall},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::{
        Thickness, UserInterface,
        button::Button,
        decorator::DecoratorMessage,
        message::UiMessage,
        numeric::NumericUpDownMessage,
        stack_panel::StackPanelBuilder,
        style::{Style, resource::StyleResourceExt},
        text::TextMessage,
        widget::{WidgetBuilder, WidgetMessage},
    },
    material::MaterialResource,
    scene::{mesh::Mesh, node::Node},
};
use fyroxed_base::{
    Editor,
    command::Command,
    plugins::{
        inspector::InspectorPlugin,
        material::editor::{MaterialFieldEditorBuilder, MaterialFieldMessage},
    },
};

const ACTIONS: [(Action, &str, &str); 7] = [
    (
        Action::Draw,
        "Draw",
        "Drag for a room, or click from point to point. Click the first point to close the wall; click the last again, or press Enter, to end it. Backspace takes a point back, Esc cancels. Shift: 45 degrees. Ctrl: no snapping.",
    ),
    (
        Action::Reshape,
        "Reshape",
        "Drag a point or a side. Double-click a side to add a point; press Delete over a point to remove it. Shift: 45 degrees. Ctrl: no snapping, and joined walls stay behind.",
    ),
    (
        Action::Cut(Stretch::Solid),
        "Fill",
        "Click a door, window, curtain or opening to make it solid again.",
    ),
    (
        Action::Cut(Stretch::Door),
        "Door",
        "Click a wall to put a door in it, or drag along it to choose the width.",
    ),
    (
        Action::Cut(Stretch::Window),
        "Window",
        "Click a wall, or drag along it. A window blocks walking but not sight.",
    ),
    (
        Action::Cut(Stretch::Curtain),
        "Curtain",
        "Click a wall, or drag along it. A curtain blocks sight but not walking.",
    ),
    (
        Action::Cut(Stretch::Opening),
        "Opening",
        "Click a wall, or drag along it, to leave an empty doorway.",
    ),
];

#[derive(Default)]
pub(super) struct OptionsPanel {
    root: Control,
    actions: Vec<Control>,
    hint: Control,
    height: Control,
    thickness: Control,
    material: Control,
    grid: Control,
    level: Control,
    width: Control,
    height_row: Control,
    shape_rows: Vec<Control>,
    width_row: Control,
}

impl OptionsPanel {
    pub fn new(editor: &mut Editor, options: &Options) -> Self {
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        let actions: Vec<_> = ACTIONS
            .iter()
            .map(|(_, name, _)| rows::button(ctx, name, ""))
            .collect();
        let hint = rows::text(ctx, "");
        let applies = "Of the next wall. While reshaping, of the selected walls too.";
        let height = rows::number(
            ctx,
            "Wall Height",
            applies,
            *options.template.height,
            0.01..=1000.0,
            0.1,
        );
        let thickness = rows::number(
            ctx,
            "Wall Thickness",
            applies,
            *options.template.thickness,
            0.01..=100.0,
            0.05,
        );
        let material =
            MaterialFieldEditorBuilder::new(WidgetBuilder::new().with_name("Wall Material"))
                .build(
                    ctx,
                    editor.message_sender.clone(),
                    options.material(),
                    editor.asset_browser.preview_sender.clone(),
                    editor.engine.resource_manager.clone(),
                )
                .to_base();
        let grid = rows::number(
            ctx,
            "Grid",
            "The step that points snap to. 0 turns it off.",
            options.grid,
            0.0..=100.0,
            0.25,
        );
        let floor = "The height of the floor to draw on. In 2D, its Z.";
        let level = rows::number(
            ctx,
            "Floor Level",
            floor,
            options.level,
            -1000.0..=1000.0,
            0.5,
        );
        let width = rows::number(
            ctx,
            "Width",
            "The width that a click cuts.",
            options.width,
            0.1..=100.0,
            0.25,
        );

        let shape_rows = [thickness, material, level]
            .map(|control| rows::labelled(ctx, control))
            .to_vec();
        let [width_row, height_row] = [width, height].map(|control| rows::labelled(ctx, control));
        let cells: Vec<_> = actions.iter().map(|&action| (action, None)).collect();
        let column = WidgetBuilder::new()
            .with_visibility(false)
            .with_margin(Thickness::uniform(3.0))
            .with_children([
                rows::columns(ctx, &cells[..3]),
                rows::columns(ctx, &cells[3..]),
                width_row,
                height_row,
            ])
            .with_children(shape_rows.iter().copied())
            .with_children([rows::labelled(ctx, grid), hint]);
        let root = StackPanelBuilder::new(column).build(ctx).to_base();
        ui.send(
            root,
            // First, or the buttons that a selected mesh adds would push it from under the mouse.
            WidgetMessage::link_with_reverse(editor.plugins.get::<InspectorPlugin>().head),
        );
        let panel = Self {
            root,
            actions,
            hint,
            height,
            thickness,
            material,
            grid,
            level,
            width,
            height_row,
            shape_rows,
            width_row,
        };
        panel.show(ui, options);
        panel
    }

    pub fn set_visible(&self, ui: &UserInterface, visible: bool) {
        if ui[self.root].visibility() != visible {
            ui.send(self.root, WidgetMessage::Visibility(visible));
        }
    }

    pub fn show(&self, ui: &UserInterface, options: &Options) {
        for (&button, (action, _, hint)) in self.actions.iter().zip(ACTIONS) {
            let decorator = *ui[button.to_variant::<Button>()].decorator;
            ui.send(
                decorator,
                DecoratorMessage::SelectedBrush(ui.style().property(Style::BRUSH_BRIGHT_BLUE)),
            );
            ui.send(
                decorator,
                DecoratorMessage::Select(action == options.action),
            );
            if action == options.action {
                ui.send_sync(self.hint, TextMessage::Text(hint.into()));
            }
        }
        let shapes = !matches!(options.action, Action::Cut(_));
        for &row in &self.shape_rows {
            ui.send(row, WidgetMessage::Visibility(shapes));
        }
        ui.send(
            self.height_row,
            WidgetMessage::Visibility(shapes && options.plane == Plane::XZ),
        );
        let cuts = matches!(options.action, Action::Cut(stretch) if stretch != Stretch::Solid);
        ui.send(self.width_row, WidgetMessage::Visibility(cuts));
        ui.send_sync(
            self.height,
            NumericUpDownMessage::Value(*options.template.height),
        );
        ui.send_sync(
            self.thickness,
            NumericUpDownMessage::Value(*options.template.thickness),
        );
        ui.send_sync(
            self.material,
            MaterialFieldMessage::Material(options.material()),
        );
    }

    /// The action whose button `message` is a click on.
    pub fn chosen_action(&self, message: &UiMessage) -> Option<Action> {
        let index = self
            .actions
            .iter()
            .position(|&button| rows::clicked(message, button))?;
        Some(ACTIONS[index].0)
    }

    pub fn handle(&self, message: &UiMessage, options: &mut Options, editor: &Editor) {
        for (control, value) in [
            (self.grid, &mut options.grid),
            (self.level, &mut options.level),
            (self.width, &mut options.width),
        ] {
            *value = rows::entered(message, control).unwrap_or(*value);
        }
        let reshaping = options.action == Action::Reshape;
        if let Some(height) = rows::entered(message, self.height) {
            *options.template.height = height;
            change_selected(editor, reshaping, "Set Wall Height", |node, wall| {
                set_script(node, wall.with_height(height))
            });
        } else if let Some(thickness) = rows::entered(message, self.thickness) {
            *options.template.thickness = thickness;
            change_selected(editor, reshaping, "Set Wall Thickness", |node, wall| {
                set_script(node, wall.with_thickness(thickness))
            });
        } else if let Some(MaterialFieldMessage::Material(material)) =
            message.data_from(self.material)
        {
            options.own_material = Some(material.clone());
            change_selected(editor, reshaping, "Set Wall Material", |node, _| {
                set_material(node, material.clone())
            });
        }
    }
}

fn change_selected(
    editor: &Editor,
    wanted: bool,
    name: &str,
    change: impl Fn(Handle<Node>, Wall) -> Command,
) {
    if let Some(edited) = Edited::current(editor).filter(|_| wanted) {
        let wall =
            |node: Handle<Node>| edited.graph(editor)[node].try_get_script::<Wall>().cloned();
        let changes = edited
            .selection(editor)
            .into_iter()
            .filter_map(|node: Handle<Node>| Some(change(node, wall(node)?)));
        submit(&editor.message_sender, name, changes.collect());
    }
}

fn set_material(node: Handle<Node>, mut material: MaterialResource) -> Command {
    swap(node, move |graph| {
        if let Ok(mesh) = graph.try_get_mut_of_type::<Mesh>(node) {
            let mut surfaces = mesh.surfaces().to_vec();
            if let Some(surface) = surfaces.first_mut() {
                let old = surface.material().clone();
                surface.set_material(std::mem::replace(&mut material, old));
            }
            mesh.set_surfaces(surfaces);
        }
    })
}
