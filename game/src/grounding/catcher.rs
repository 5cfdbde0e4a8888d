use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        math::aabb::AxisAlignedBoundingBox,
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::{SceneGraph, SceneGraphNode},
    scene::{
        base::BaseBuilder,
        graph::Graph,
        light::{BaseLight, directional::DirectionalLight},
        mesh::{
            Mesh, MeshBuilder,
            buffer::{VertexAttributeUsage, VertexReadTrait},
            surface::{Surface, SurfaceData, SurfaceResource},
        },
        node::Node,
    },
    script::ScriptTrait,
};

use super::{ArCamera, roll::Roll, session::Session};
use crate::{
    nodes::{existing, governed, is_shown},
    saved::Stamp,
    stage::Wardrobe,
};

/// Makes the meshes of its node and the children invisible, but for the shadows that fall on them.
/// On an AR Camera it does that for the tracked planes.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e4a90c37-61d8-4b2f-b5c4-7f2e8d1a3c12")]
#[visit(optional, post_visit_method = "stamp")]
pub struct ShadowCatcher {
    /// How much of the background a shadow takes away: 1 makes it black.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub strength: InheritableVariable<f32>,
    /// The width of a shadow's soft edge, in metres.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub softness: InheritableVariable<f32>,
    /// The directional, spot or point light whose shadows it catches. Without one, it takes the
    /// first directional light that casts shadows, or else the nearest other light that does.
    pub light: InheritableVariable<Handle<Node>>,
}

impl Default for ShadowCatcher {
    fn default() -> Self {
        Self {
            strength: 0.5.into(),
            softness: 0.06.into(),
            light: Handle::NONE.into(),
        }
    }
}

impl ScriptTrait for ShadowCatcher {}

/// Adds a level square called "Shadow Catcher", ten metres wide.
pub fn shadow_catcher(graph: &mut Graph) -> Handle<Node> {
    let level =
        Matrix4::new_rotation(Vector3::x() * std::f32::consts::FRAC_PI_2).append_scaling(10.0);
    let surface = Surface::new(SurfaceResource::new_embedded(SurfaceData::make_quad(
        &level,
    )));
    let base = BaseBuilder::new()
        .with_name("Shadow Catcher")
        // Else it would block baked light.
        .with_cast_shadows(false)
        .with_script(ShadowCatcher::default());
    MeshBuilder::new(base)
        .with_surfaces(vec![surface])
        .build(graph)
        .to_base()
}

/// One surface that catches shadows in this drawing.
pub(super) struct Catcher {
    pub surface: SurfaceResource,
    pub to_world: Matrix4<f32>,
    pub bounds: AxisAlignedBoundingBox,
    pub light: Option<Handle<Node>>,
    pub strength: f32,
    pub softness: f32,
}

impl Catcher {
    fn new(
        (graph, roll): (&Graph, &Roll),
        script: Option<&ShadowCatcher>,
        surface: &SurfaceResource,
        to_world: Matrix4<f32>,
        bounds: AxisAlignedBoundingBox,
    ) -> Self {
        Self {
            surface: surface.clone(),
            to_world,
            bounds,
            light: script.and_then(|script| script.choose_light(graph, roll, bounds.center())),
            strength: script.map_or(0.0, |script| script.strength.clamp(0.0, 1.0)),
            softness: script.map_or(0.0, |script| script.softness.max(0.0)),
        }
    }
}

impl ShadowCatcher {
    fn choose_light(
        &self,
        graph: &Graph,
        roll: &Roll,
        place: Vector3<f32>,
    ) -> Option<Handle<Node>> {
        let shines = |node: &&Node| {
            is_shown(node)
                && node
                    .component_ref::<BaseLight>()
                    .is_some_and(|it| it.intensity() > 0.0)
        };
        if self.light.is_some() {
            return graph
                .try_get_node(*self.light)
                .ok()
                .filter(shines)
                .map(|it| it.handle());
        }
        let distance = |node: &Node| match node.cast::<DirectionalLight>() {
            Some(_) => -1.0,
            None => node.global_position().metric_distance(&place),
        };
        let lights = existing(graph, &roll.lights)
            .filter(shines)
            .filter(|light| light.cast_shadows());
        lights
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .map(|it| it.handle())
    }
}

/// Lists every catching surface, and keeps the engine from drawing those that are meshes.
pub(super) fn dress(
    graph: &mut Graph,
    roll: &Roll,
    session: Option<&Session>,
    wardrobe: &mut Wardrobe,
) -> Vec<Catcher> {
    let (mut catchers, mut meshes) = (Vec::new(), Vec::new());
    let holders = roll
        .catchers
        .enabled(graph)
        .filter(|(holder, _)| !holder.has_script::<ArCamera>());
    for (holder, script) in holders {
        for node in governed::<ShadowCatcher>(graph, holder) {
            let Some(mesh) = node.cast::<Mesh>() else {
                continue;
            };
            meshes.push(node.handle());
            let loaded = mesh
                .surfaces()
                .iter()
                .map(Surface::data_ref)
                .filter(|data| data.is_ok());
            let (to_world, bounds) = (node.global_transform(), node.world_bounding_box());
            catchers.extend(
                loaded
                    .map(|data| Catcher::new((graph, roll), Some(script), data, to_world, bounds)),
            );
        }
    }
    if let Some(session) = session
        && let Ok(camera) = graph.try_get_node(session.camera)
    {
        let origin = graph[camera.parent()].global_transform();
        for plane in session.planes.iter() {
            let to_world = origin * plane.pose.to_homogeneous();
            let bounds = bounds_of(&plane.surface.data_ref()).transform(&to_world);
            catchers.push(Catcher::new(
                (graph, roll),
                camera.try_get_script(),
                &plane.surface,
                to_world,
                bounds,
            ));
        }
    }
    for mesh in meshes {
        wardrobe.hide(graph, mesh);
    }
    catchers
}

fn bounds_of(surface: &SurfaceData) -> AxisAlignedBoundingBox {
    let mut bounds = AxisAlignedBoundingBox::default();
    let vertices = surface.vertex_buffer.iter();
    for position in vertices.filter_map(|it| it.read_3_f32(VertexAttributeUsage::Position).ok()) {
        bounds.add_point(position);
    }
    bounds
}
