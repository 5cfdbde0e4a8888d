//! The list of layers, with a row of controls for each.

use super::{changes, teams};
use crate::{
    Preview,
    scene::Edited,
    ui::{
        Panel,
        dialog::tell,
        rows::{self, Control},
    },
};
use duskline::layers::{Layer, LayerId, LayerMask, LayerRule, Layers, layer_of};
use fyrox::{
    core::algebra::Vector2,
    gui::{BuildContext, message::UiMessage},
};
use fyroxed_base::{Editor, plugin::EditorPlugin};
use std::error::Error;

const RULES: [(LayerRule, &str); 3] = [
    (LayerRule::Always, "Always"),
    (LayerRule::LightOnly, "In the light"),
    (LayerRule::DarkOnly, "In the dark"),
];

/// The width of each column; the name takes what is left.
const WIDTHS: [Option<f32>; 7] = [
    None,
    Some(96.0),
    Some(52.0),
    Some(42.0),
    Some(40.0),
    Some(54.0),
    Some(24.0),
];

/// All that the panel shows. It is built anew when this changes.
#[derive(PartialEq)]
struct Shown {
    layers: Layers,
    hidden: LayerMask,
    /// The layers that the selected nodes are on.
    selected: LayerMask,
}

impl Shown {
    fn of(editor: &Editor) -> Option<Self> {
        let edited = Edited::current(editor)?;
        let graph = edited.graph(editor);
        let selection = edited.selection(editor).into_iter();
        Some(Self {
            layers: Layers::of(graph).clone(),
            hidden: edited.hidden_layers(editor),
            selected: selection.fold(LayerMask::NONE, |mask, node| {
                mask.with(layer_of(graph, node))
            }),
        })
    }
}

struct Row {
    id: LayerId,
    layer: Layer,
    name: Control,
    rule: Control,
    teams: Control,
    show: Control,
    solo: Control,
    assign: Control,
    remove: Control,
}

impl Row {
    fn build(
        ctx: &mut BuildContext,
        id: LayerId,
        layer: &Layer,
        hidden: LayerMask,
    ) -> (Self, Control) {
        let rule = RULES
            .iter()
            .position(|(rule, _)| *rule == layer.rule)
            .unwrap_or_default();
        let teams = format!("The teams that can see this layer at all: {}.", teams::HINT);
        let removal = "Removes the layer. Its nodes move to the built-in layer with the same rule.";
        let row = Self {
            id,
            layer: layer.clone(),
            name: rows::text_box(ctx, "Name", "", &layer.name),
            rule: rows::choice(
                ctx,
                "Rule",
                "Where the game draws this layer.",
                &RULES.map(|rule| rule.1),
                rule,
            ),
            teams: rows::text_box(ctx, "Teams", &teams, &teams::format(layer.teams)),
            show: rows::check(
                ctx,
                "",
                "Shows the layer while editing. The game is not affected.",
                !hidden.contains(id),
            ),
            solo: rows::button(
                ctx,
                "Solo",
                "Shows only this layer while editing. Click again to show all.",
            ),
            assign: rows::button(
                ctx,
                "Assign",
                "Puts the selected nodes, with their children, on this layer.",
            ),
            remove: if id.is_built_in() {
                rows::text(ctx, "")
            } else {
                rows::button(ctx, "x", removal)
            },
        };
        ctx[row.show].set_name("Show").set_width(20.0);
        let line = line(
            ctx,
            [
                row.name, row.rule, row.teams, row.show, row.solo, row.assign, row.remove,
            ],
        );
        ctx[line].set_name(format!("Layer: {}", layer.name));
        (row, line)
    }

    /// Acts on a message from one of its controls. Returns whether it was one.
    fn handle(&self, message: &UiMessage, editor: &mut Editor) -> Result<bool, Box<dyn Error>> {
        let mut layer = self.layer.clone();
        if let Some(name) = rows::typed(message, self.name) {
            layer.name = name.trim().to_owned();
        } else if let Some(text) = rows::typed(message, self.teams) {
            layer.teams = teams::parse(text)?;
        } else if let Some(index) = rows::chosen(message, self.rule) {
            layer.rule = RULES[index].0;
        }
        let (assign, remove) = (
            rows::clicked(message, self.assign),
            rows::clicked(message, self.remove),
        );
        if (layer != self.layer || assign || remove)
            && let Some(edited) = Edited::to_change(editor)
        {
            let selection = edited.selection(editor);
            if remove {
                changes::remove(editor, edited, self.id)?;
                change_hidden(editor, |hidden| hidden.without(self.id));
            } else if !assign {
                changes::set(editor, edited, self.id, layer)?;
            } else if selection.is_empty() {
                return Err("Select the nodes to put on this layer first.".into());
            } else {
                changes::assign(editor, edited, selection, self.id);
            }
        } else if let Some(show) = rows::checked(message, self.show) {
            change_hidden(editor, |hidden| {
                if show {
                    hidden.without(self.id)
                } else {
                    hidden.with(self.id)
                }
            });
        } else if rows::clicked(message, self.solo) {
            let others = LayerMask::ALL.without(self.id);
            change_hidden(editor, |hidden| {
                if hidden == others {
                    LayerMask::NONE
                } else {
                    others
                }
            });
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}

fn line(ctx: &mut BuildContext, cells: [Control; 7]) -> Control {
    rows::columns(ctx, &cells.into_iter().zip(WIDTHS).collect::<Vec<_>>())
}

fn change_hidden(editor: &mut Editor, change: impl FnOnce(LayerMask) -> LayerMask) {
    if let Some(edited) = Edited::current(editor) {
        let preview = editor.plugins.get_mut::<Preview>();
        preview.hide_layers(edited.scene, change(preview.hidden_layers(edited.scene)));
    }
}

#[derive(Default)]
pub(crate) struct LayersPanel {
    panel: Panel,
    shown: Option<Shown>,
    rows: Vec<Row>,
    add: Control,
}

impl LayersPanel {
    fn rebuild(&mut self, editor: &mut Editor) {
        self.shown = Shown::of(editor);
        self.rows.clear();
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        let Some(shown) = &self.shown else {
            let note = rows::text(ctx, "Open a game scene to see its layers.");
            return self.panel.set_rows(ui, vec![note]);
        };

        let headings =
            ["Name", "Drawn", "Teams", "Show", "", "", ""].map(|heading| rows::text(ctx, heading));
        let mut lines = vec![line(ctx, headings)];
        for (id, layer) in shown.layers.iter() {
            let (row, line) = Row::build(ctx, id, layer, shown.hidden);
            self.rows.push(row);
            lines.push(line);
        }
        self.add = rows::button(ctx, "Add Layer", "");
        let selected = shown
            .layers
            .iter()
            .filter(|(id, _)| shown.selected.contains(*id));
        let names: Vec<_> = selected.map(|(_, layer)| layer.name.as_str()).collect();
        let note = if names.is_empty() {
            "Select nodes to assign them to a layer.".into()
        } else {
            format!("The selection is on: {}.", names.join(", "))
        };
        lines.extend([self.add, rows::text(ctx, &note)]);
        self.panel.set_rows(ui, lines);
    }

    fn refresh(&mut self, editor: &mut Editor) {
        if self.shown != Shown::of(editor) {
            self.rebuild(editor);
        }
    }

    fn handle(&self, message: &UiMessage, editor: &mut Editor) -> Result<bool, Box<dyn Error>> {
        if rows::clicked(message, self.add)
            && let Some(edited) = Edited::to_change(editor)
        {
            changes::add(editor, edited)?;
        }
        self.rows
            .iter()
            .try_fold(false, |used, row| Ok(used || row.handle(message, editor)?))
    }
}

impl EditorPlugin for LayersPanel {
    fn on_start(&mut self, editor: &mut Editor) {
        self.panel = Panel::new(editor, "Layers", Vector2::new(450.0, 270.0), Vec::new());
        self.rebuild(editor);
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        self.refresh(editor);
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        self.panel.handle(message, editor);
        match self.handle(message, editor) {
            Ok(true) => self.refresh(editor),
            Ok(false) => {}
            Err(error) => {
                tell(editor, &error.to_string());
                // The refused text must not stay in its box.
                self.rebuild(editor);
            }
        }
    }
}
