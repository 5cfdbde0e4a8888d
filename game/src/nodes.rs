//! Finding the nodes that a feature works on.

use std::marker::PhantomData;

use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node},
    script::ScriptTrait,
};

use crate::{
    layers::{LayerRule, Layers, OnLayer, TeamMask, layer_of},
    stage::{Census, Wardrobe},
};

/// The nodes that had a script of type `S` at the last census.
pub(crate) struct Holders<S>(Vec<Handle<Node>>, PhantomData<S>);

impl<S> Default for Holders<S> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<S: ScriptTrait> Holders<S> {
    pub(crate) fn read(&mut self, census: &Census) {
        census.holders::<S>().clone_into(&mut self.0);
    }

    /// Every script on an enabled node, with that node.
    pub(crate) fn enabled<'a>(&self, graph: &'a Graph) -> impl Iterator<Item = (&'a Node, &'a S)> {
        existing(graph, &self.0)
            .filter(|node| node.is_globally_enabled())
            .flat_map(|node| node.try_get_scripts().map(move |script| (node, script)))
    }

    /// Changes every script, on disabled nodes too.
    pub(crate) fn change(&self, graph: &mut Graph, mut change: impl FnMut(&mut S)) {
        for &node in &self.0 {
            if let Ok(node) = graph.try_get_node_mut(node) {
                node.try_get_scripts_mut().for_each(&mut change);
            }
        }
    }
}

impl Holders<Layers> {
    /// The same as [`Layers::of`], without a look at every node.
    fn list<'a>(&self, graph: &'a Graph) -> &'a Layers {
        let own = existing(graph, &self.0).find_map(|node| node.try_get_script());
        own.unwrap_or(Layers::built_in())
    }
}

/// Those of `nodes` that no feature has removed since the census.
pub(crate) fn existing<'a>(
    graph: &'a Graph,
    nodes: &[Handle<Node>],
) -> impl Iterator<Item = &'a Node> {
    nodes
        .iter()
        .filter_map(|&node| graph.try_get_node(node).ok())
}

/// Logs, once, that a script on `node` cannot work, and the cure.
pub(crate) fn warn(node: &Node, problem: &'static str) {
    let id = problem.as_ptr().addr() ^ node.handle().index() as usize;
    Log::warn_once(id, format!("\"{}\" {problem}", node.name()));
}

/// Whether a node is drawn. Once sight has dressed the scene, one that it hides is not.
pub(crate) fn is_shown(node: &Node) -> bool {
    node.global_visibility() && node.is_globally_enabled()
}

/// Whether the player may know where `node` is. Sight hides only what is drawn, so a body or a
/// pivot on a layer that hides takes after the nearest meshes and sprites: its own, else its owner's.
pub(crate) fn is_in_sight(graph: &Graph, layers: &Holders<Layers>, node: &Node) -> bool {
    let layer = layer_of(graph, node.handle());
    if !is_shown(node) || layers.list(graph).showing(layer) == (LayerRule::Always, TeamMask::ALL) {
        return is_shown(node);
    }
    let mut owner = node;
    loop {
        let branch = || graph.traverse_iter(owner.handle()).map(|(_, node)| node);
        let mut drawn = branch()
            .filter(|node| Wardrobe::material(node, 0).is_some())
            .peekable();
        if drawn.peek().is_some() {
            return drawn.any(is_shown);
        }
        match graph.try_get_node(owner.parent()) {
            Ok(parent) if !owner.has_script::<OnLayer>() => owner = parent,
            _ => return branch().all(|node| node.global_visibility()),
        }
    }
}

/// The shown nodes that the script `S` on `root` applies to: `root` and all below it, but for
/// branches with an `S` of their own.
pub(crate) fn governed<'a, S: ScriptTrait>(
    graph: &'a Graph,
    root: &'a Node,
) -> impl Iterator<Item = &'a Node> {
    let mut stack = vec![root];
    let branch = std::iter::from_fn(move || {
        let node = stack.pop()?;
        let children = node.children().iter().map(|&child| &graph[child]);
        stack.extend(children.filter(|child| !child.has_script::<S>()));
        Some(node)
    });
    branch.filter(|node| is_shown(node))
}

/// Whether a camera draws to the screen.
pub(crate) fn is_on_screen(camera: &Camera) -> bool {
    camera.is_enabled() && camera.is_globally_enabled() && camera.render_target().is_none()
}

/// The camera whose picture is on the screen. Of several, the engine draws the last over the rest.
pub(crate) fn screen_camera<'a>(nodes: impl Iterator<Item = &'a Node>) -> Option<&'a Camera> {
    let cameras = nodes.filter_map(|node| node.cast::<Camera>());
    cameras.filter(|it| is_on_screen(it)).last()
}

/// `node`, then each node above it.
pub(crate) fn lineage(graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = Handle<Node>> {
    let first = graph.try_get_node(node).ok();
    std::iter::successors(first, |it| graph.try_get_node(it.parent()).ok()).map(|it| it.handle())
}
