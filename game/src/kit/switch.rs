//! A lever that changes the level.

use super::{Door, Hud, round::Round};
use crate::{
    baked,
    convert::ToGlam,
    models::{
        Model,
        Shape::{Cube, Drum},
        glowing, paint, pivot,
    },
    saved::Stamp,
    sight::Plane,
};
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::{GameError, GameResult},
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};

/// Works once, when the player presses E beside it.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47e2a90-1d3b-4f65-a8c2-5e9b0d7f3108")]
#[visit(optional, post_visit_method = "stamp")]
pub struct Switch {
    /// What the prompt says that it does.
    pub action: InheritableVariable<String>,
    /// How near the player must be.
    #[reflect(min_value = 0.0, step = 0.25)]
    pub reach: InheritableVariable<f32>,
    /// The doors that it unlocks and opens.
    pub doors: InheritableVariable<Vec<Handle<Node>>>,
    /// The nodes that it enables if they are disabled, and disables if not.
    pub toggles: InheritableVariable<Vec<Handle<Node>>>,
    /// The bake that it fades to, as for a blackout. Leave it empty to keep the light.
    pub bake: InheritableVariable<String>,
    /// Seconds that the fade takes.
    #[reflect(min_value = 0.0, step = 0.1)]
    pub fade_time: InheritableVariable<f32>,
    /// What the Hud shows as the aim from then on. Leave it empty to keep the aim.
    pub objective: InheritableVariable<String>,
    #[visit(skip)]
    #[reflect(hidden)]
    is_thrown: bool,
}

impl Default for Switch {
    fn default() -> Self {
        Self {
            action: String::from("Throw the switch").into(),
            reach: 1.6.into(),
            doors: Vec::new().into(),
            toggles: Vec::new().into(),
            bake: String::new().into(),
            fade_time: 0.6.into(),
            objective: String::new().into(),
            is_thrown: false,
        }
    }
}

impl Switch {
    /// Whether the player has worked it.
    pub fn is_thrown(&self) -> bool {
        self.is_thrown
    }

    fn throw(&mut self, graph: &mut Graph, hud: Handle<Node>) -> GameResult {
        self.is_thrown = true;
        for &door in self.doors.iter() {
            if let Ok(door) = graph.try_get_script_of_mut::<Door>(door) {
                (*door.locked, *door.open) = (false, true);
            }
        }
        for &node in self.toggles.iter() {
            if let Ok(node) = graph.try_get_node_mut(node) {
                let enabled = node.is_enabled();
                node.set_enabled(!enabled);
            }
        }
        if let Ok(hud) = graph.try_get_script_of_mut::<Hud>(hud)
            && !self.objective.is_empty()
        {
            hud.objective.clone_from(&self.objective);
        }
        if !self.bake.is_empty() {
            baked::show(graph, &self.bake, *self.fade_time).map_err(GameError::user)?;
        }
        Ok(())
    }
}

impl ScriptTrait for Switch {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        let round = Round::of(&mut ctx.plugins, ctx.scene_handle)?;
        let place = graph[ctx.handle].global_position().to_glam();
        if let Some(player) = round.playing(graph)
            && !self.is_thrown
            && player.is_near(place, *self.reach)
        {
            let (distance, action) = (
                player.way_to(place).length(),
                format!("[E] {}", *self.action),
            );
            if round.offer(ctx.handle, distance, &action, ctx.input_state) {
                self.throw(graph, round.hud)?;
            }
        }
        Ok(())
    }
}

/// Builds "Switch": a post with a big red button.
#[rustfmt::skip]
pub fn switch(graph: &mut Graph, plane: Plane) -> Handle<Node> {
    let node = pivot(graph, graph.get_root(), "Switch");
    graph[node].add_script(Switch::default());
    let mut model = Model::new(graph, node, plane);
    model.add("Post",   Cube, [0.0, 0.35, 0.0], [0.50, 0.70, 0.50], &paint(plane, 56, 66, 88));
    model.add("Plate",  Cube, [0.0, 0.74, 0.0], [0.72, 0.08, 0.72], &paint(plane, 250, 196, 40));
    model.add("Button", Drum, [0.0, 0.84, 0.0], [0.44, 0.14, 0.44], &glowing(plane, 255, 60, 48));
    node
}
