use std::collections::BTreeMap;

use duskline_shaders::{SEARCHLIGHT_PICTURE, SEARCHLIGHT_VIEW};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    renderer::{
        SceneRenderPassContext,
        cache::shader::{PropertyGroup, RenderMaterial, binding, property},
    },
    scene::{Scene, camera::Camera, graph::Graph, node::Node},
};

use super::{Cover, Follow, Searchlight, beams::Beams, picture::Picture};
use crate::{
    gpu::{Program, ScreenPass, Target, color_of, copy_color, size_of},
    layers::Layers,
    nodes::{Holders, existing, is_in_sight, screen_camera, warn},
    stage::{Census, DrawResult, Feature, Frame},
    surface_wraps::{SurfaceWraps, wrap_surfaces},
};

/// A scene's searchlights.
#[derive(Default)]
pub(crate) struct Searchlights {
    scripts: Holders<Searchlight>,
    layers: Holders<Layers>,
    cameras: Vec<Handle<Node>>,
    pictures: SurfaceWraps,
    covers_view: bool,
    program: Program,
    frame_copy: Target,
}

/// Where a light points, before that is a place in a picture.
enum Aim {
    Center(Vector2<f32>),
    Pixel(Vector2<f32>),
    Point(Vector3<f32>),
    Nowhere,
}

impl Aim {
    fn of(graph: &Graph, layers: &Holders<Layers>, holder: &Node, light: &Searchlight) -> Self {
        match (*light.follow, light.mouse) {
            (Follow::Mouse, Some(mouse)) => Self::Pixel(mouse),
            (Follow::Mouse | Follow::Code, _) => Self::Center(*light.center),
            (Follow::Node, _) => {
                let target = match light.target.is_some() {
                    true => graph.try_get_node(*light.target).ok(),
                    false => Some(holder),
                };
                // A light that followed a hidden guard would show where he is.
                let shown = target.filter(|target| is_in_sight(graph, layers, target));
                shown.map_or(Self::Nowhere, |target| {
                    Self::Point(target.global_position())
                })
            }
        }
    }
}

impl Feature for Searchlights {
    fn read_census(&mut self, _: &Graph, census: &Census) {
        self.scripts.read(census);
        self.layers.read(census);
        self.cameras.clear();
        self.cameras.extend(census.nodes::<Camera>());
    }

    fn dress(&mut self, scene: &mut Scene, frame: &mut Frame) -> DrawResult {
        let graph = &scene.graph;
        self.pictures.start_frame();
        self.covers_view = false;
        let mut pictures = BTreeMap::new();
        for (holder, light) in self.scripts.enabled(graph) {
            if *light.cover == Cover::View {
                self.covers_view |= is_in_sight(graph, &self.layers, holder);
                continue;
            }
            let upward =
                std::iter::successors(Some(holder), |it| graph.try_get_node(it.parent()).ok());
            let mut found = upward.filter_map(|node| Some((node, Picture::of(node)?)));
            let Some((node, picture)) = found.next() else {
                warn(
                    holder,
                    "has a Searchlight with no picture to cover. Put it on a sprite, rectangle or mesh.",
                );
                continue;
            };
            if holder.visibility() {
                let entry = pictures.entry(node.handle().index());
                let (_, _, lights) = entry.or_insert((node, picture, Vec::new()));
                lights.push((light, Aim::of(graph, &self.layers, holder, light)));
            }
        }
        if pictures.is_empty() {
            return Ok(());
        }

        let camera = screen_camera(existing(graph, &self.cameras));
        let size = Vector2::new(frame.size.0, frame.size.1).cast();
        for (node, picture, lights) in pictures.into_values() {
            let place = |aim| match aim {
                Aim::Center(center) => Some(center),
                Aim::Pixel(pixel) => picture.under_ray(camera?, &camera?.make_ray(pixel, size)),
                Aim::Point(point) => picture.under_point(camera?, point),
                Aim::Nowhere => None,
            };
            let lights = lights.into_iter().map(|(light, aim)| (light, place(aim)));
            let beams = Beams::new(lights, picture.aspect());
            let values = [
                ("count", (beams.circles.len() as i32).into()),
                ("circles", beams.circles.into()),
                ("colors", beams.colors.into()),
                ("ambient", beams.ambient.into()),
                ("middle", picture.middle.into()),
                ("right", picture.right.into()),
                ("down", picture.down.into()),
                ("facesCamera", picture.faces_camera.into()),
            ];
            let wrap = self
                .pictures
                .next(&SEARCHLIGHT_PICTURE, "dusklineBeams", values);
            wrap_surfaces(frame.wardrobe, node, wrap);
        }
        Ok(())
    }

    // After tone mapping, because the engine's 10-bit linear frame would band in the dark part.
    fn draw_ldr(&mut self, ctx: &mut SceneRenderPassContext) -> DrawResult {
        // A camera with a target of its own draws a monitor or a map, not the view.
        if !self.covers_view || ctx.observer.render_target.is_some() {
            return Ok(());
        }
        let (graph, viewport) = (&ctx.scene.graph, ctx.observer.viewport);
        let size = viewport.size.cast::<f32>();
        let top = size_of(ctx.framebuffer).1 as i32 - viewport.y() - viewport.h();
        let corner = Vector2::new(viewport.x(), top).cast();
        let place = |aim| match aim {
            Aim::Center(center) => Some(center),
            Aim::Pixel(pixel) => Some((pixel - corner).component_div(&size)),
            Aim::Point(point) => {
                let clip = ctx.observer.position.view_projection_matrix * point.push(1.0);
                let place = Vector2::new(clip.x, -clip.y) / (2.0 * clip.w);
                (clip.w > 0.0).then(|| place.add_scalar(0.5))
            }
            Aim::Nowhere => None,
        };
        let lights = self
            .scripts
            .enabled(graph)
            .filter(|(holder, light)| {
                *light.cover == Cover::View && is_in_sight(graph, &self.layers, holder)
            })
            .map(|(holder, light)| (light, place(Aim::of(graph, &self.layers, holder, light))));
        let aspect = size.x / size.y;
        let beams = Beams::new(lights, aspect);

        let copy = self.frame_copy.like(ctx.server, ctx.framebuffer)?;
        copy_color(ctx.framebuffer, &copy, viewport);
        let count = beams.circles.len() as i32;
        let properties = PropertyGroup::from([
            property("count", &count),
            property("circles", beams.circles.as_slice()),
            property("colors", beams.colors.as_slice()),
            property("ambient", &beams.ambient),
            property("aspect", &aspect),
        ]);
        let material = RenderMaterial::from([
            binding(
                "frame",
                (
                    color_of(&copy),
                    &ctx.renderer_resources.nearest_clamp_sampler,
                ),
            ),
            binding("dusklineBeams", &properties),
        ]);
        let pass = ScreenPass {
            shader: &SEARCHLIGHT_VIEW,
            name: "Primary",
            blend: None,
            area: viewport,
        };
        pass.draw(ctx, &mut self.program, ctx.framebuffer, &material)
    }

    fn forget_graphics(&mut self) {
        self.program = Program::default();
        self.frame_copy = Target::default();
    }
}
