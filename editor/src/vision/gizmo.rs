//! Draws one caster: its fan, how far it could see, and a guard's route.

use crate::viewport::Sketch;
use duskline::{
    convert::ToGlam,
    kit::Guard,
    sight::{LightCaster, Plane},
};
use fyrox::{
    core::color::Color,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use glam::Vec2;
use std::f32::consts::TAU;

/// For a white caster, which would not show against a pale floor.
const SIGHT: Color = Color::opaque(255, 226, 110);
const ROUTE: Color = Color::opaque(120, 200, 255);

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub rays: bool,
    pub fill: bool,
}

pub(super) fn caster(sketch: &mut Sketch, graph: &Graph, node: &Node, style: Style) {
    let Some((caster, fan)) = node
        .try_get_script::<LightCaster>()
        .and_then(|caster| Some((caster, caster.fan()?)))
    else {
        return;
    };
    let (plane, foot) = (*caster.plane, node.global_position().to_glam());
    let on_floor = |point| plane.lift(point, plane.height(foot));
    let color = if caster.color.to_opaque() == Color::WHITE {
        SIGHT
    } else {
        caster.color.to_opaque()
    };

    let mut outline = Vec::new();
    fan.outline(0.002 * fan.radius(), &mut outline);
    outline
        .iter_mut()
        .for_each(|corner| *corner += fan.origin());
    for (i, &corner) in outline.iter().enumerate() {
        let (from, to) = (on_floor(corner), on_floor(outline[(i + 1) % outline.len()]));
        if style.fill {
            sketch.fill(&[foot, from, to], color.with_new_alpha(70));
        }
        sketch.line(from, to, 1.5, color);
    }

    // Its reach, dashed, where walls cut the fan short.
    let forward = plane.flatten(
        if plane == Plane::XY {
            node.up_vector()
        } else {
            node.look_vector()
        }
        .to_glam(),
    );
    let cone = caster.cone_angle.to_radians().clamp(0.0, TAU);
    let dashes = (cone * 8.0).ceil();
    let rim = |dash: f32| {
        let angle = forward.to_angle() + cone * (dash / dashes - 0.5);
        on_floor(fan.origin() + Vec2::from_angle(angle) * fan.radius())
    };
    for dash in 0..dashes as u32 {
        sketch.line(
            rim(dash as f32),
            rim(dash as f32 + 0.5),
            1.0,
            color.with_new_alpha(150),
        );
    }
    if let Some(eye) = caster.eye() {
        sketch.line(foot, eye, 1.5, color);
        sketch.dot(eye, 4.0, color);
    }

    if style.rays {
        for ray in caster.rays() {
            // The two rays of a corner lie on one line, so the first is drawn wider.
            let width = if ray.color == Color::GREEN { 3.0 } else { 1.0 };
            sketch.line(foot, on_floor(plane.flatten(ray.to)), width, ray.color);
        }
    }
    if let Some(route) = node
        .try_get_script::<Guard>()
        .and_then(|guard| graph.try_get_node(*guard.route).ok())
    {
        let mut from = foot;
        for stop in route
            .children()
            .iter()
            .map(|&stop| graph[stop].global_position().to_glam())
            .chain([foot])
        {
            sketch.line(std::mem::replace(&mut from, stop), stop, 2.0, ROUTE);
            sketch.dot(stop, 4.0, ROUTE);
        }
    }
}
