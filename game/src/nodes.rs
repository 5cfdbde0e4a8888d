//! Finding the nodes that an effect works on.

use fyrox::{
    core::log::Log,
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node},
    script::ScriptTrait,
};

use crate::{
    layers::{LayerRule, Layers, OnLayer, TeamMask, layer_of},
    stage::Wardrobe,
};

/// Every script of type `S` on an enabled node, with that node.
pub(crate) fn scripts<S: ScriptTrait>(graph: &Graph) -> impl Iterator<Item = (&Node, &S)> {
    let enabled = graph
        .linear_iter()
        .filter(|node| node.is_globally_enabled());
    enabled.flat_map(|node| {
        node.try_get_scripts::<S>()
            .map(move |script| (node, script))
    })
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
pub(crate) fn is_in_sight(graph: &Graph, node: &Node) -> bool {
    let layer = layer_of(graph, node.handle());
    if !is_shown(node) || Layers::of(graph).showing(layer) == (LayerRule::Always, TeamMask::ALL) {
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

/// The camera whose picture is on the screen. Of several, the engine draws the last over the rest.
pub(crate) fn screen_camera(graph: &Graph) -> Option<&Camera> {
    let cameras = graph.linear_iter().filter_map(|node| node.cast::<Camera>());
    cameras
        .filter(|it| it.is_enabled() && it.is_globally_enabled() && it.render_target().is_none())
        .last()
}
