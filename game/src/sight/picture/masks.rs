//! The top views that the fans are drawn into.

use duskline_shaders::SIGHT_FANS;
use fyrox::{
    core::{
        ImmutableString,
        color::Color,
        math::{Rect, TriangleDefinition},
        pool::Handle,
    },
    graphics::{
        ElementRange,
        buffer::BufferUsage,
        error::FrameworkError,
        geometry_buffer::{
            AttributeDefinition, AttributeKind, ElementsDescriptor, GpuGeometryBuffer,
            GpuGeometryBufferDescriptor, VertexBufferData, VertexBufferDescriptor,
        },
        gpu_texture::{GpuTexture, PixelKind},
        server::GraphicsServer,
    },
    renderer::{
        Renderer,
        cache::shader::{PropertyGroup, RenderMaterial, binding, property},
    },
    resource::texture::{
        TextureMinificationFilter, TextureResource, TextureResourceExtension, TextureWrapMode,
    },
    scene::{graph::Graph, node::Node},
};
use glam::Vec2;

use super::{
    Region, Subject, caster_on,
    fan_triangles::{FanTriangles, Look, Vertex},
};
use crate::{
    convert::linear_rgb,
    gpu::{Program, Target, color_of},
    layers::LayerRule,
    sight::{Glow, LightCaster, Plane, sighting::Sighting},
    stage::{DrawResult, Frame},
};

/// The finest texel, and the most texels along a side.
const MIN_TEXEL: f32 = 1.0 / 256.0;
const MAX_SIDE: f32 = 2048.0;

/// Many overlapping fans get coarser texels, so that they fill no more than this many frames.
const MAX_FILL: f32 = 2.0;

/// How deep light sinks into a flat game's walls.
const RIM: f32 = 0.35;

#[derive(Default)]
pub(super) struct Masks {
    /// What both masks cover.
    pub region: Region,
    pub texel: f32,
    pub plane: Plane,
    pub has_glow: bool,
    /// Alpha is sight, and colour is the light on the level.
    pub sight: Mask,
    /// The colour of guards' cones.
    pub glow: Mask,
    /// The sight mask, as materials bind it.
    pub resource: Option<TextureResource>,
    pen: Pen,
}

#[derive(Default)]
pub(super) struct Mask {
    pub texture: Option<GpuTexture>,
    target: Target,
    fans: Vec<Stroke>,
    /// The fans, their revision, the region and the texel of the last drawing.
    drawn: (Vec<Stroke>, (u64, Region, f32)),
}

/// A fan to draw: its place among the sightings, its caster and its look.
type Stroke = (usize, Handle<Node>, Look);

#[derive(Default)]
struct Pen {
    program: Program,
    geometry: Option<GpuGeometryBuffer>,
    triangles: FanTriangles,
    indices: Vec<TriangleDefinition>,
}

impl Masks {
    pub(super) fn paint(
        &mut self,
        graph: &Graph,
        subject: &Subject,
        plane: Plane,
        on_screen: Region,
        frame: &mut Frame,
    ) -> DrawResult {
        self.plane = plane;
        self.choose_fans(graph, subject);
        let bounds = |(index, ..): &Stroke| Region::from(subject.sightings[*index].fan.bounds());
        let framed = if subject.audience.sees_everything() {
            &self.glow
        } else {
            &self.sight
        };
        let region = framed
            .fans
            .iter()
            .map(bounds)
            .fold(Region::default(), Region::union)
            .intersection(on_screen);
        for mask in [&mut self.sight, &mut self.glow] {
            mask.fans
                .retain(|fan| !bounds(fan).intersection(region).is_empty());
        }
        self.has_glow = !self.glow.fans.is_empty();
        if region.is_empty() {
            self.region = region;
            return Ok(());
        }

        let area = |fan: &Stroke| {
            (subject.sightings[fan.0].fan.area() as f32)
                .min(bounds(fan).intersection(region).size().element_product())
        };
        let fill: f32 = self
            .sight
            .fans
            .iter()
            .chain(&self.glow.fans)
            .map(area)
            .sum();
        let (width, height) = (frame.size.0.max(256) as f32, frame.size.1.max(256) as f32);
        let texel = (region.size().max_element() / width.max(height).min(MAX_SIDE))
            .max((fill / (MAX_FILL * width * height)).sqrt())
            .max(MIN_TEXEL);
        // In steps, so that texels stay put while the fans change a little.
        self.texel = ((texel.log2() * 2.0).round() / 2.0).exp2();
        self.region = region.snapped(RIM + self.texel, 32.0 * self.texel);

        let state = (subject.fan_revision, self.region, self.texel);
        self.pen
            .draw(&mut self.sight, subject.sightings, state, frame.renderer)?;
        if self.has_glow {
            self.pen
                .draw(&mut self.glow, subject.sightings, state, frame.renderer)?;
        }
        let (resource, renderer) = (
            self.resource.get_or_insert_with(mask_resource),
            &mut *frame.renderer,
        );
        // On every frame, since the engine forgets a texture that nothing has drawn with for a while.
        self.sight.texture.clone().map_or(Ok(()), |it| {
            renderer
                .texture_cache
                .try_register(&*renderer.server, resource, it)
        })
    }

    fn choose_fans(&mut self, graph: &Graph, subject: &Subject) {
        self.sight.fans.clear();
        self.glow.fans.clear();
        for (index, sighting) in subject.sightings.iter().enumerate() {
            let is_drawable = sighting.outlook.plane == self.plane && !sighting.fan.is_empty();
            let Some(caster) = caster_on(graph, sighting.node).filter(|_| is_drawable) else {
                continue;
            };
            let is_shown = subject.audience.includes(sighting);
            let glows =
                *caster.glow != Glow::Off && (is_shown || shows_glow(subject, sighting, caster));
            if !is_shown && !glows {
                continue;
            }
            let look = Look {
                color: linear_rgb(*caster.color),
                softness: caster.softness.max(0.0),
                falloff: caster.falloff.clamp(0.0, 1.0),
                rim: if self.plane == Plane::XY {
                    RIM.min(sighting.thinnest)
                } else {
                    0.0
                },
            };
            if is_shown {
                self.sight.fans.push((index, sighting.node, look));
            }
            if glows {
                let color = look.color * f32::from(caster.color.a) / 255.0;
                self.glow
                    .fans
                    .push((index, sighting.node, Look { color, ..look }));
            }
        }
    }
}

/// Whether the audience may see the glow of a caster that is not one of its own.
fn shows_glow(subject: &Subject, sighting: &Sighting, caster: &LightCaster) -> bool {
    let Some(object) = subject.targets.survey.object_of_caster(sighting.node) else {
        return true;
    };
    let (rule, teams) = subject
        .roll
        .layers
        .showing(subject.targets.survey.objects[object].layer);
    let is_drawn = rule == LayerRule::Always
        || subject.audience.objects[object] == (rule == LayerRule::LightOnly);
    subject
        .audience
        .team
        .is_none_or(|team| teams.contains(team))
        && (is_drawn || *caster.glow == Glow::Always)
}

fn mask_resource() -> TextureResource {
    let resource = TextureResource::new_render_target(1, 1);
    let mut texture = resource.data_ref();
    texture.set_minification_filter(TextureMinificationFilter::Linear);
    texture.set_s_wrap_mode(TextureWrapMode::ClampToEdge);
    texture.set_t_wrap_mode(TextureWrapMode::ClampToEdge);
    drop(texture);
    resource
}

impl Pen {
    fn draw(
        &mut self,
        mask: &mut Mask,
        sightings: &[Box<Sighting>],
        state: (u64, Region, f32),
        renderer: &mut Renderer,
    ) -> DrawResult {
        if mask.texture.is_some() && mask.drawn.0 == mask.fans && mask.drawn.1 == state {
            return Ok(());
        }
        let (server, (_, region, texel)) = (&*renderer.server, state);
        let size = (region.size() / texel)
            .round()
            .clamp(Vec2::ONE, Vec2::splat(2.0 * MAX_SIDE))
            .as_ivec2();
        let buffer =
            mask.target
                .get(server, PixelKind::RGBA8, (size.x as usize, size.y as usize))?;
        let viewport = Rect::new(0, 0, size.x, size.y);
        buffer.clear(viewport, Some(Color::TRANSPARENT), None, None);

        self.triangles.vertices.clear();
        for &(index, _, look) in &mask.fans {
            self.triangles.add(&sightings[index], look, region.min);
        }
        let count = self.triangles.vertices.len() / 3;
        let geometry = match &mut self.geometry {
            Some(geometry) => geometry,
            empty => empty.insert(create_geometry(server)?),
        };
        if self.indices.len() < count {
            let triangle = |index: usize| {
                TriangleDefinition([0, 1, 2].map(|corner| 3 * index as u32 + corner))
            };
            self.indices
                .extend((self.indices.len()..2 * count).map(triangle));
            geometry.set_triangles(&self.indices);
        }
        if count > 0 {
            geometry.set_buffer_data_of_type(0, &self.triangles.vertices);
            let region = region.uniform();
            let properties =
                PropertyGroup::from([property("region", &region), property("texel", &texel)]);
            let _ = self.program.get(server, &SIGHT_FANS)?.run_pass(
                1,
                &ImmutableString::new("Primary"),
                &buffer,
                geometry,
                viewport,
                &RenderMaterial::from([binding("properties", &properties)]),
                &mut renderer.uniform_buffer_cache,
                ElementRange::Specific { offset: 0, count },
                None,
            )?;
        }
        mask.texture = Some(color_of(&buffer).clone());
        mask.drawn.0.clone_from(&mask.fans);
        mask.drawn.1 = state;
        Ok(())
    }
}

fn create_geometry(server: &dyn GraphicsServer) -> Result<GpuGeometryBuffer, FrameworkError> {
    let attribute = |location| AttributeDefinition {
        location,
        kind: AttributeKind::Float,
        component_count: 4,
        normalized: false,
        divisor: 0,
    };
    server.create_geometry_buffer(GpuGeometryBufferDescriptor {
        name: "DusklineFans",
        buffers: &[VertexBufferDescriptor {
            usage: BufferUsage::DynamicDraw,
            attributes: &(0..Vertex::ATTRIBUTES).map(attribute).collect::<Vec<_>>(),
            data: VertexBufferData::new::<Vertex>(None),
        }],
        usage: BufferUsage::DynamicDraw,
        elements: ElementsDescriptor::Triangles(&[]),
    })
}
