//! What the level check looks for.

use super::gaps::{Outlines, gaps};
use crate::bake::stale_bakes;
use duskline::{
    convert::ToGlam,
    kit::{Goal, Player},
    layers::{Layers, OnLayer},
    sight::{LightCaster, SecondCamera, SightView, Viewpoint},
    walls::{Section, Wall},
};
use fyrox::{
    core::{math::Rect, pool::Handle},
    graph::SceneGraph,
    scene::{Scene, camera::Camera, graph::Graph, node::Node},
};
use glam::Vec3;

/// Something that would go wrong in play.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// What is wrong, and the cure.
    pub text: String,
    /// The node to look at. It is `Handle::NONE` when the problem is that one is missing.
    pub node: Handle<Node>,
    /// Where in the world it is, if it has a place.
    pub place: Option<Vec3>,
}

impl Finding {
    fn of_scene(text: String) -> Self {
        Self {
            text,
            node: Handle::NONE,
            place: None,
        }
    }

    fn of_node(node: &Node, text: &str) -> Self {
        Self {
            text: format!("\"{}\" {text}", node.name()),
            node: node.handle(),
            place: Some(node.global_position().to_glam()),
        }
    }
}

/// Lists what would go wrong if this scene were played. A project's own tests can call it too,
/// with the graph's root as `root`; in the editor, that holds the editor's own nodes as well.
pub fn check_level(scene: &Scene, root: Handle<Node>) -> Vec<Finding> {
    let graph = &scene.graph;
    let nodes: Vec<_> = graph
        .traverse_iter(root)
        .map(|(_, node)| node)
        .filter(|node| node.is_globally_enabled())
        .collect();
    let casters: Vec<_> = nodes
        .iter()
        .filter_map(|&node| Some((node, node.try_get_script::<LightCaster>()?)))
        .collect();
    // The editor gives a selected camera a target for its preview. No target is ever saved.
    let in_editor = root != graph.get_root();
    let cameras: Vec<_> = nodes
        .iter()
        .filter(|node| !node.has_script::<SecondCamera>())
        .filter_map(|node| node.cast::<Camera>())
        .filter(|camera| camera.is_enabled() && (in_editor || camera.render_target().is_none()))
        .collect();
    let mut findings = missing(graph, &nodes, &casters, &cameras);
    findings.extend(covered(graph, &cameras));
    findings.extend(nodes.iter().filter_map(|node| broken(graph, node)));
    findings.extend(
        stale_bakes(scene, root)
            .into_iter()
            .map(|(node, text)| Finding {
                text,
                node,
                place: None,
            }),
    );
    findings.extend(leaks(graph, &casters));
    findings
}

fn missing(
    graph: &Graph,
    nodes: &[&Node],
    casters: &[(&Node, &LightCaster)],
    cameras: &[&Camera],
) -> Vec<Finding> {
    let mut texts = Vec::new();
    let viewpoint = SightView::of(graph)
        .map(|view| *view.viewpoint)
        .unwrap_or_default();
    match viewpoint {
        _ if casters.is_empty() => texts.push("There is no light caster, so nothing will hide in the dark. Add one with Create > Duskline > Player.".into()),
        Viewpoint::Team(team) if casters.iter().all(|(_, caster)| *caster.team != team) => {
            texts.push(format!("The picture shows team {team}, which has no caster, so all will be dark. Add a player, or put a caster on that team."));
        }
        Viewpoint::Caster(shown) if casters.iter().all(|(node, _)| node.handle() != shown) => {
            texts.push("The Sight View shows a node that has no caster, so all will be dark. Choose another viewpoint.".into());
        }
        _ => {}
    }
    if nodes.iter().any(|node| node.has_script::<Player>()) {
        if cameras.is_empty() {
            texts.push("There is no camera, so the screen will be black. Add one with Create > Duskline > Follow Camera.".into());
        }
        if !nodes.iter().any(|node| node.has_script::<Goal>()) {
            texts.push("There is no goal, so the player cannot win. Add one with Create > Duskline > Goal.".into());
        }
    }
    texts.into_iter().map(Finding::of_scene).collect()
}

/// The cameras whose pictures nobody sees, since the engine draws a later one over them.
fn covered(graph: &Graph, cameras: &[&Camera]) -> Vec<Finding> {
    let whole = cameras
        .iter()
        .filter(|it| it.viewport() == Rect::new(0.0, 0.0, 1.0, 1.0));
    let Some(last) = whole.max_by_key(|camera| camera.handle().index()) else {
        return Vec::new();
    };
    let text = format!(
        "is drawn and then covered by another camera, \"{}\". Disable or delete one of them.",
        last.name()
    );
    let earlier = cameras
        .iter()
        .filter(|it| it.handle().index() < last.handle().index());
    earlier
        .map(|it| Finding::of_node(&graph[it.handle()], &text))
        .collect()
}

fn broken(graph: &Graph, node: &Node) -> Option<Finding> {
    let layer = node.try_get_script::<OnLayer>().map(|script| *script.layer);
    let text = if layer
        .is_some_and(|layer| !layer.is_built_in() && Layers::of(graph).get(layer).is_none())
    {
        "is on a layer that this scene lacks, so it will show only in the light. Assign it in the Layers panel."
    } else if !node.try_get_script::<Wall>()?.is_buildable() || !node.is_mesh() {
        "has a Wall script but nothing to build. Remove the script, and draw with the wall tool."
    } else if !duskline::walls::has_collider(graph, node.handle()) {
        "has lost its collider, so it blocks nothing. Undo the deletion, or draw it again."
    } else {
        return None;
    };
    Some(Finding::of_node(node, text))
}

/// Casters inside walls, and hairline gaps, in the walls as each caster's eye cuts them.
fn leaks(graph: &Graph, casters: &[(&Node, &LightCaster)]) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut sections: Vec<(Section, Outlines)> = Vec::new();
    for &(node, caster) in casters.iter().filter(|(_, caster)| !*caster.ignores_walls) {
        let foot = node.global_position().to_glam();
        let mut section = Section::of(caster, foot);
        // Eyes within a few centimetres of each other share one.
        section.height = (section.height * 20.0).round() / 20.0;
        let known = sections.iter().position(|(other, _)| *other == section);
        let index = known.unwrap_or_else(|| {
            sections.push((section, Outlines::of(graph, section)));
            sections.len() - 1
        });
        if let Some(wall) = sections[index].1.wall_at(section.plane.flatten(foot))
            && !is_part_of(graph, wall, node.handle())
        {
            let text = format!(
                "stands inside \"{}\", so it will see nothing. Move it out.",
                graph[owner(graph, wall)].name()
            );
            findings.push(Finding::of_node(node, &text));
        }
    }
    if casters.is_empty() {
        let section = Section::of_new_caster(graph);
        sections.push((section, Outlines::of(graph, section)));
    }

    for (section, outlines) in &sections {
        for gap in gaps(outlines) {
            let [first, second] = gap.walls.map(|collider| owner(graph, collider));
            let between = if first == second {
                "in".to_owned()
            } else {
                format!("between \"{}\" and", graph[second].name())
            };
            let text = format!(
                "Sight leaks through a gap of {:.1} mm {between} \"{}\", at ({:.2}, {:.2}). Move an end until they meet.",
                gap.width * 1000.0,
                graph[first].name(),
                gap.place.x,
                gap.place.y,
            );
            if findings.iter().all(|finding| finding.text != text) {
                findings.push(Finding {
                    text,
                    node: first,
                    place: Some(section.plane.lift(gap.place, section.height)),
                });
            }
        }
    }
    findings
}

fn is_part_of(graph: &Graph, collider: Handle<Node>, whole: Handle<Node>) -> bool {
    graph
        .find_up(collider, &mut |node| node.handle() == whole)
        .is_some()
}

/// The node that a designer knows a collider by: the wall or mesh that its body is under, or else
/// that body.
fn owner(graph: &Graph, collider: Handle<Node>) -> Handle<Node> {
    let body = graph[collider].parent();
    let above = graph.try_get_node(graph[body].parent()).ok();
    above
        .filter(|node| node.is_mesh() || node.is_rectangle())
        .map_or(body, |node| node.handle())
}
