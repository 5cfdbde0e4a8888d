//! The level check: a list of what would go wrong in play.

mod findings;
mod gaps;

pub use findings::{Finding, check_level};

use crate::{
    commands::{select, submit},
    scene::Edited,
    ui::{
        Panel,
        rows::{self, Control},
    },
    viewport::framing,
};
use fyrox::{core::algebra::Vector2, graph::SceneGraph, gui::message::UiMessage};
use fyroxed_base::{Editor, plugin::EditorPlugin};

/// More rows than this would only slow the editor down.
const MOST_ROWS: usize = 50;

/// Checks the level after every change, while its panel is open.
#[derive(Default)]
pub(crate) struct LevelCheck {
    panel: Panel,
    /// `None` with no scene.
    findings: Option<Vec<Finding>>,
    rows: Vec<Control>,
}

impl LevelCheck {
    fn refresh(&mut self, editor: &mut Editor) {
        let findings = Edited::current(editor)
            .map(|edited| check_level(&editor.engine.scenes[edited.scene], edited.root));
        if findings != self.findings {
            self.findings = findings;
            self.list(editor);
        }
    }

    fn list(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        let summary = match self.findings.as_ref().map(Vec::len) {
            None => "Open a game scene to check it.".to_owned(),
            Some(0) => "No problems found.".to_owned(),
            Some(1) => "1 problem. Click it to go there.".to_owned(),
            Some(count @ ..=MOST_ROWS) => format!("{count} problems. Click one to go there."),
            Some(count) => format!(
                "{count} problems, of which these are the first {MOST_ROWS}. Click one to go there."
            ),
        };
        let findings = self.findings.iter().flatten().take(MOST_ROWS);
        self.rows = findings
            .map(|finding| rows::entry(ctx, &finding.text))
            .collect();
        let lines = std::iter::once(rows::text(ctx, &summary))
            .chain(self.rows.iter().copied())
            .collect();
        self.panel.set_rows(ui, lines);
    }
}

impl EditorPlugin for LevelCheck {
    fn on_start(&mut self, editor: &mut Editor) {
        self.panel = Panel::new(
            editor,
            "Level Check",
            Vector2::new(400.0, 220.0),
            Vec::new(),
        );
        self.list(editor);
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        if self.panel.is_open(editor.engine.user_interfaces.first()) {
            self.refresh(editor);
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if self.panel.handle(message, editor) {
            self.refresh(editor);
        }
        let clicked = self
            .rows
            .iter()
            .position(|&row| rows::clicked(message, row));
        let finding = clicked.and_then(|index| self.findings.as_ref()?.get(index));
        if let (Some(finding), Some(edited)) = (finding, Edited::current(editor))
            && edited.graph(editor).is_valid_handle(finding.node)
        {
            submit(
                &editor.message_sender,
                "Select Problem",
                vec![select(vec![finding.node])],
            );
            if let Some(place) = finding.place {
                framing::frame(editor, Some([place - 3.0, place + 3.0]));
            }
        }
    }
}
