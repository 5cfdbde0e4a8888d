//! The lower half of the Lightmap panel: the selection's settings, and a row for each light.

use duskline::baked::{Bake, BakedObject, LightMode, Role, tooling::Survey};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashSet,
    graph::SceneGraph,
    gui::{
        BuildContext, UserInterface,
        check_box::CheckBoxMessage,
        dropdown_list::DropdownListMessage,
        message::UiMessage,
        numeric::NumericUpDownMessage,
        stack_panel::StackPanelBuilder,
        text::TextMessage,
        widget::{WidgetBuilder, WidgetMessage},
    },
    scene::{graph::Graph, node::Node},
};
use strum::VariantNames;

use crate::ui::rows::{self, Control};

/// A longer list is slow to build and no use to read. The selection's rows reach any light.
const MOST_LIGHTS: usize = 64;

/// A change to some nodes.
pub(super) enum Edit {
    Role(Role),
    Scale(f32),
    Mode(LightMode),
    /// Whether their lights and glow are on in the picked bake.
    On(bool),
    Lambert,
    Select,
}

/// What the selection's rows show.
#[derive(Clone, Default, PartialEq)]
struct Selected {
    nodes: Vec<Handle<Node>>,
    summary: String,
    object: BakedObject,
    has_meshes: bool,
    /// `None` if its lights differ.
    mode: Option<LightMode>,
    has_lights: bool,
    is_on: bool,
}

struct LightRow {
    node: Handle<Node>,
    name: String,
    select: Control,
    mode: Control,
    on: Control,
    shown: (LightMode, bool),
}

#[derive(Default)]
pub(super) struct ObjectRows {
    summary: Control,
    role: Control,
    scale: Control,
    mode: Control,
    on: Control,
    lambert: Control,
    /// The rows that need a mesh, and the one that needs a light.
    for_meshes: [Control; 3],
    for_lights: Control,
    lights_title: Control,
    column: Control,
    selected: Option<Selected>,
    lights: Vec<LightRow>,
    light_count: Option<usize>,
}

const MODE_TIP: &str = "RealTime: not baked.\nMixed: real-time light and shadows, baked bounce.\nBaked: all baked, with soft shadows.";
const ON_TIP: &str = "Whether lights and glow are on in this named bake.";

impl ObjectRows {
    pub fn new(ctx: &mut BuildContext) -> (Self, Vec<Control>) {
        let role_tip = "Static: gets a lightmap.\nMoving: lit by probes.\nBlocker: blocks light, and is not drawn.";
        let role = rows::choice(ctx, "Role", role_tip, Role::VARIANTS, 0);
        let scale = rows::number(
            ctx,
            "Texel scale",
            "Multiplies the texels per metre.",
            1.0,
            0.01..=16.0,
            0.25,
        );
        let mode = rows::choice(ctx, "Light mode", MODE_TIP, LightMode::VARIANTS, 1);
        let lambert = rows::button(
            ctx,
            "Use Lambert Material",
            "A matte material that keeps the colour, texture and glow.",
        );
        let this = Self {
            summary: rows::text(ctx, ""),
            on: rows::check(ctx, "On in this bake", ON_TIP, true),
            for_meshes: [
                rows::labelled(ctx, role),
                rows::labelled(ctx, scale),
                lambert,
            ],
            for_lights: rows::labelled(ctx, mode),
            lights_title: rows::text(ctx, ""),
            column: StackPanelBuilder::new(WidgetBuilder::new())
                .build(ctx)
                .to_base(),
            role,
            scale,
            mode,
            lambert,
            ..Self::default()
        };
        let mut all = vec![this.summary];
        all.extend(this.for_meshes);
        all.extend([this.for_lights, this.on, this.lights_title, this.column]);
        (this, all)
    }

    /// The edit that `message` asks for, and the nodes that it is for.
    pub fn edit(&self, message: &UiMessage) -> Option<(Edit, Vec<Handle<Node>>)> {
        let mode = |control| {
            LightMode::VARIANTS
                .get(rows::chosen(message, control)?)?
                .parse()
                .ok()
        };
        let role = || {
            Role::VARIANTS
                .get(rows::chosen(message, self.role)?)?
                .parse()
                .ok()
        };
        let of_selection = (role().map(Edit::Role))
            .or_else(|| rows::entered(message, self.scale).map(Edit::Scale))
            .or_else(|| mode(self.mode).map(Edit::Mode))
            .or_else(|| rows::checked(message, self.on).map(Edit::On))
            .or_else(|| rows::clicked(message, self.lambert).then_some(Edit::Lambert));
        if let Some(edit) = of_selection {
            return Some((edit, self.selected.as_ref()?.nodes.clone()));
        }
        self.lights.iter().find_map(|row| {
            let edit = (mode(row.mode).map(Edit::Mode))
                .or_else(|| rows::checked(message, row.on).map(Edit::On))
                .or_else(|| rows::clicked(message, row.select).then_some(Edit::Select))?;
            Some((edit, vec![row.node]))
        })
    }

    pub fn show(
        &mut self,
        ui: &mut UserInterface,
        graph: &Graph,
        survey: &Survey,
        bake: &Bake,
        selection: Vec<Handle<Node>>,
    ) {
        self.show_selection(ui, Selected::of(graph, survey, bake, selection));
        self.show_lights(ui, graph, survey, bake);
    }

    fn show_selection(&mut self, ui: &UserInterface, new: Selected) {
        if self.selected.as_ref() == Some(&new) {
            return;
        }
        ui.send(self.summary, TextMessage::Text(new.summary.clone()));
        ui.send_sync(
            self.role,
            DropdownListMessage::Selection(Some(*new.object.role as usize)),
        );
        ui.send_sync(self.scale, NumericUpDownMessage::Value(*new.object.scale));
        ui.send_sync(
            self.mode,
            DropdownListMessage::Selection(new.mode.map(|it| it as usize)),
        );
        ui.send_sync(self.on, CheckBoxMessage::Check(Some(new.is_on)));
        for row in self.for_meshes {
            ui.send(row, WidgetMessage::Visibility(new.has_meshes));
        }
        ui.send(self.for_lights, WidgetMessage::Visibility(new.has_lights));
        ui.send(
            self.on,
            WidgetMessage::Visibility(new.has_meshes || new.has_lights),
        );
        self.selected = Some(new);
    }

    fn show_lights(&mut self, ui: &mut UserInterface, graph: &Graph, survey: &Survey, bake: &Bake) {
        let count = survey.lights.len();
        if self.light_count.replace(count) != Some(count) {
            let title = match count {
                0 => {
                    "There are no lights. The sky and glowing surfaces still light the bake.".into()
                }
                1..=MOST_LIGHTS => "Lights:".into(),
                _ => {
                    format!("The first {MOST_LIGHTS} of {count} lights. Select others to set them.")
                }
            };
            ui.send(self.lights_title, TextMessage::Text(title));
        }
        let lights = &survey.lights[..count.min(MOST_LIGHTS)];
        let wanted = lights
            .iter()
            .map(|light| (light.node, graph[light.node].name()));
        let values = lights
            .iter()
            .map(|light| (light.mode, !bake.switches_off(graph, light.node)));
        if !wanted
            .clone()
            .eq(self.lights.iter().map(|row| (row.node, &*row.name)))
        {
            let ctx = &mut ui.build_ctx();
            let row = |((node, name), shown): ((_, &str), (LightMode, bool))| LightRow {
                select: rows::entry(ctx, name),
                mode: rows::choice(
                    ctx,
                    &format!("Mode of {name}"),
                    MODE_TIP,
                    LightMode::VARIANTS,
                    shown.0 as usize,
                ),
                on: rows::check(ctx, "On", ON_TIP, shown.1),
                name: name.to_owned(),
                node,
                shown,
            };
            self.lights = wanted.zip(values.clone()).map(row).collect();
            let lay_out = |row: &LightRow| {
                rows::columns(
                    ctx,
                    &[
                        (row.select, None),
                        (row.mode, Some(96.0)),
                        (row.on, Some(48.0)),
                    ],
                )
            };
            let rows = self.lights.iter().map(lay_out).collect();
            ui.send(self.column, WidgetMessage::ReplaceChildren(rows));
        }
        for (row, (mode, is_on)) in self.lights.iter_mut().zip(values) {
            if std::mem::replace(&mut row.shown, (mode, is_on)) != (mode, is_on) {
                ui.send_sync(
                    row.mode,
                    DropdownListMessage::Selection(Some(mode as usize)),
                );
                ui.send_sync(row.on, CheckBoxMessage::Check(Some(is_on)));
            }
        }
    }
}

impl Selected {
    fn of(graph: &Graph, survey: &Survey, bake: &Bake, nodes: Vec<Handle<Node>>) -> Self {
        let under = nodes
            .iter()
            .flat_map(|&node| graph.traverse_handle_iter(node));
        let under: FxHashSet<_> = under.collect();
        let meshes = survey
            .meshes
            .iter()
            .filter(|mesh| under.contains(&mesh.node));
        let lights = survey
            .lights
            .iter()
            .filter(|light| under.contains(&light.node));
        let count = |role| meshes.clone().filter(|mesh| mesh.role == role).count();
        let counts = [
            (count(Role::Static), "static mesh", "static meshes"),
            (count(Role::Moving), "moving mesh", "moving meshes"),
            (count(Role::Blocker), "blocker", "blockers"),
            (lights.clone().count(), "light", "lights"),
        ];
        let counts = counts.iter().filter(|(count, ..)| *count > 0);
        let words: Vec<_> = counts
            .map(|&(count, one, many)| format!("{count} {}", if count == 1 { one } else { many }))
            .collect();
        let mode = lights.clone().next().map(|light| light.mode);
        Self {
            summary: match words.is_empty() {
                true => "Select meshes or lights to change how they are baked.".into(),
                false => format!("Selection: {}.", words.join(", ")),
            },
            object: nodes
                .first()
                .and_then(|&node| super::edits::inherited(graph, node))
                .unwrap_or_default(),
            has_meshes: meshes.clone().next().is_some(),
            has_lights: mode.is_some(),
            mode: mode.filter(|&mode| lights.clone().all(|light| light.mode == mode)),
            is_on: nodes.iter().any(|&node| !bake.switches_off(graph, node)),
            nodes,
        }
    }
}
