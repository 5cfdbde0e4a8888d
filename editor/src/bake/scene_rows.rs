//! The upper half of the Lightmap panel: the bakes, their settings, and the buttons that bake.

use duskline::baked::{Lightmaps, Preset};
use fyrox::gui::{
    BuildContext, Thickness, UserInterface,
    dropdown_list::DropdownListMessage,
    message::UiMessage,
    numeric::NumericUpDownMessage,
    progress_bar::{ProgressBarBuilder, ProgressBarMessage},
    stack_panel::StackPanelBuilder,
    text::TextMessage,
    text_box::{TextBoxMessage, TextCommitMode},
    widget::{WidgetBuilder, WidgetMessage},
};
use strum::VariantNames;

use super::viewport::Showing;
use crate::ui::rows::{self, Control};

/// What the designer asked for.
pub(super) enum Action {
    Pick(usize),
    Change(Change),
    Bake,
    BakeAll,
    Cancel,
    Auto(bool),
    View(Showing),
}

/// A change to the scene's bakes. Those that concern one bake are for the one that is picked.
pub(super) enum Change {
    Add,
    Remove,
    MakeFirst,
    Rename(String),
    Sky(f32),
    Preset(Preset),
    Density(f32),
    Bounces(u32),
    Clear,
}

/// The line under the buttons, and which of them can be pressed.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Status {
    pub text: String,
    /// Whole, since each change is a message, which every part of the editor looks at.
    pub percent: u8,
    pub has_scene: bool,
    pub is_baking: bool,
}

#[derive(Default)]
pub(super) struct SceneRows {
    list: Control,
    list_row: Control,
    add: Control,
    remove: Control,
    first: Control,
    name: Control,
    sky: Control,
    preset: Control,
    density: Control,
    bounces: Control,
    bake: Control,
    bake_all: Control,
    cancel: Control,
    clear: Control,
    bar: Control,
    status: Control,
    auto: Control,
    view: Control,
    shown: Option<(Lightmaps, usize)>,
    shown_status: Option<Status>,
}

impl SceneRows {
    pub fn new(ctx: &mut BuildContext) -> (Self, Vec<Control>) {
        let bar = WidgetBuilder::new().with_name("Progress").with_height(8.0);
        let this = Self {
            list: Control::NONE,
            list_row: StackPanelBuilder::new(WidgetBuilder::new())
                .build(ctx)
                .to_base(),
            add: rows::button(
                ctx,
                "Add",
                "Adds a named bake, such as one with the lights out.",
            ),
            remove: rows::button(ctx, "Remove", "Removes this named bake."),
            first: rows::button(ctx, "Make First", "The game starts with the first bake."),
            name: rows::text_box(ctx, "Name", "What scripts call this bake.", ""),
            sky: rows::number(
                ctx,
                "Sky",
                "Multiplies the light of the scene's sky in this bake.",
                1.0,
                0.0..=100.0,
                0.1,
            ),
            preset: rows::choice(
                ctx,
                "Preset",
                "How long the baker works.",
                Preset::VARIANTS,
                1,
            ),
            density: rows::number(
                ctx,
                "Texels per metre",
                "Twice as many take four times as long.",
                10.0,
                0.1..=256.0,
                0.5,
            ),
            bounces: rows::number(
                ctx,
                "Bounces",
                "How often light bounces.",
                4.0,
                0.0..=32.0,
                1.0,
            ),
            bake: rows::button(ctx, "Bake", "Bakes this named bake in the background."),
            bake_all: rows::button(ctx, "Bake All", "Bakes every named bake."),
            cancel: rows::button(ctx, "Cancel", "Stops, and keeps the earlier bake."),
            clear: rows::button(ctx, "Clear", "Takes this bake's light off the scene."),
            bar: ProgressBarBuilder::new(bar.with_margin(Thickness::uniform(2.0)))
                .build(ctx)
                .to_base(),
            status: rows::text(ctx, ""),
            auto: rows::check(
                ctx,
                "Auto draft",
                "Shows a new draft whenever a light or a wall changes. Press Bake to keep it.",
                false,
            ),
            view: rows::choice(
                ctx,
                "View",
                "What the viewport shows.",
                Showing::VARIANTS,
                0,
            ),
            shown: None,
            shown_status: None,
        };
        ctx[this.status].set_name("Bake Status");
        // Room for two lines, so that the rows below stay put while it changes.
        ctx[this.status].set_min_size([0.0, 32.0].into());
        // By default it reports its text again whenever it loses the focus.
        ctx.inner().send(
            this.name,
            TextBoxMessage::TextCommitMode(TextCommitMode::Changed),
        );
        let buttons = [this.bake, this.bake_all, this.cancel, this.clear];
        let view = rows::labelled(ctx, this.view);
        let mut all = vec![
            rows::columns(ctx, &buttons.map(|button| (button, None))),
            this.bar,
            this.status,
            rows::columns(ctx, &[(view, None), (this.auto, Some(92.0))]),
        ];
        let settings = [this.preset, this.density, this.bounces];
        all.extend(settings.map(|control| rows::labelled(ctx, control)));
        all.push(this.list_row);
        all.push(rows::columns(
            ctx,
            &[this.add, this.remove, this.first].map(|it| (it, None)),
        ));
        all.extend([this.name, this.sky].map(|control| rows::labelled(ctx, control)));
        (this, all)
    }

    pub fn action(&self, message: &UiMessage) -> Option<Action> {
        let buttons = [
            (self.bake, Action::Bake),
            (self.bake_all, Action::BakeAll),
            (self.cancel, Action::Cancel),
            (self.clear, Action::Change(Change::Clear)),
            (self.add, Action::Change(Change::Add)),
            (self.remove, Action::Change(Change::Remove)),
            (self.first, Action::Change(Change::MakeFirst)),
        ];
        let clicked = buttons
            .into_iter()
            .find(|(it, _)| rows::clicked(message, *it));
        let preset = || {
            Preset::VARIANTS
                .get(rows::chosen(message, self.preset)?)?
                .parse()
                .ok()
        };
        let change = (preset().map(Change::Preset))
            .or_else(|| {
                Some(Change::Rename(
                    rows::typed(message, self.name)?.trim().into(),
                ))
            })
            .or_else(|| rows::entered(message, self.sky).map(Change::Sky))
            .or_else(|| rows::entered(message, self.density).map(Change::Density))
            .or_else(|| {
                Some(Change::Bounces(
                    rows::entered(message, self.bounces)?.round() as u32,
                ))
            });
        (clicked.map(|(_, action)| action))
            .or(change.map(Action::Change))
            .or_else(|| rows::chosen(message, self.list).map(Action::Pick))
            .or_else(|| rows::checked(message, self.auto).map(Action::Auto))
            .or_else(|| Showing::from_repr(rows::chosen(message, self.view)?).map(Action::View))
    }

    /// Makes the next [`Self::show`] set every control, as after a change that was refused.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    pub fn show(&mut self, ui: &mut UserInterface, lightmaps: &Lightmaps, picked: usize) {
        if self
            .shown
            .as_ref()
            .is_some_and(|(it, index)| (it, *index) == (lightmaps, picked))
        {
            return;
        }
        let names = lightmaps.bakes.iter().map(|bake| &bake.name);
        let shown = self.shown.iter().flat_map(|(it, _)| it.bakes.iter());
        if !names.clone().eq(shown.map(|bake| &bake.name)) {
            let ctx = &mut ui.build_ctx();
            // A list whose items change answers with selections that nobody made, so this is a new one.
            let (tip, names) = ("The bake to show and change.", Vec::from_iter(names));
            self.list = rows::choice(ctx, "Named bake", tip, &names, picked);
            let row = rows::labelled(ctx, self.list);
            ui.send(self.list_row, WidgetMessage::ReplaceChildren(vec![row]));
        }
        ui.send_sync(self.list, DropdownListMessage::Selection(Some(picked)));
        let preset = Some(*lightmaps.preset as usize);
        ui.send_sync(self.preset, DropdownListMessage::Selection(preset));
        ui.send_sync(
            self.density,
            NumericUpDownMessage::Value(*lightmaps.density),
        );
        ui.send_sync(
            self.bounces,
            NumericUpDownMessage::Value(*lightmaps.bounces as f32),
        );
        if let Some(bake) = lightmaps.bakes.get(picked) {
            ui.send_sync(self.name, TextMessage::Text(bake.name.clone()));
            ui.send_sync(self.sky, NumericUpDownMessage::Value(bake.sky));
        }
        self.shown = Some((lightmaps.clone(), picked));
    }

    pub fn show_view(&self, ui: &UserInterface, view: Showing) {
        ui.send_sync(
            self.view,
            DropdownListMessage::Selection(Some(view as usize)),
        );
    }

    pub fn show_status(&mut self, ui: &UserInterface, status: Status) {
        if self.shown_status.as_ref() == Some(&status) {
            return;
        }
        ui.send(self.status, TextMessage::Text(status.text.clone()));
        ui.send(
            self.bar,
            ProgressBarMessage::Progress(f32::from(status.percent) / 100.0),
        );
        ui.send(self.cancel, WidgetMessage::Enabled(status.is_baking));
        let idle = [
            self.bake,
            self.bake_all,
            self.clear,
            self.add,
            self.remove,
            self.name,
        ];
        for control in idle {
            ui.send(
                control,
                WidgetMessage::Enabled(status.has_scene && !status.is_baking),
            );
        }
        self.shown_status = Some(status);
    }
}
