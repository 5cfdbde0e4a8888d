//! Small levels, built in code.

use duskline::baked::{BakedLight, Lambert, LightMode, Preset};
use duskline_editor::bake::bake_in_memory;
use fyrox::{
    core::{
        algebra::{Matrix4, UnitQuaternion, Vector3},
        color::Color,
        pool::Handle,
    },
    graph::SceneGraph,
    material::MaterialResource,
    scene::{
        EnvironmentLightingSource, Scene,
        base::BaseBuilder,
        camera::CameraBuilder,
        light::{
            BaseLightBuilder, directional::DirectionalLightBuilder, point::PointLightBuilder,
            spot::SpotLightBuilder,
        },
        mesh::{
            MeshBuilder,
            buffer::{VertexAttributeDataType, VertexAttributeDescriptor, VertexAttributeUsage},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
    script::ScriptTrait,
};

/// An albedo of [`ALBEDO`].
pub const GREY: Color = Color::opaque(188, 188, 188);
pub const ALBEDO: f32 = 0.503;

pub fn grey() -> MaterialResource {
    Lambert::new(GREY).build()
}

pub struct Level {
    pub scene: Scene,
}

fn at(position: [f32; 3], rotation: UnitQuaternion<f32>) -> BaseBuilder {
    let place = TransformBuilder::new().with_local_position(position.into());
    BaseBuilder::new().with_local_transform(place.with_local_rotation(rotation).build())
}

fn cuboid(size: [f32; 3]) -> SurfaceData {
    SurfaceData::make_cube(Matrix4::new_nonuniform_scaling(&size.into()))
}

impl Level {
    /// Nothing, under Fyrox's default sky, seen from 6 m above the origin.
    pub fn outdoors() -> Self {
        let mut scene = Scene::new();
        let down = UnitQuaternion::from_euler_angles(90f32.to_radians(), 0.0, 0.0);
        CameraBuilder::new(at([0.0, 6.0, 0.0], down).with_name("Camera")).build(&mut scene.graph);
        Self { scene }
    }

    /// The same, with this ambient light in place of the sky.
    pub fn with_ambient(ambient: Color) -> Self {
        let mut level = Self::outdoors();
        level.scene.set_skybox(None);
        let options = &mut level.scene.rendering_options;
        options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
        options.ambient_lighting_color = ambient;
        level
    }

    pub fn dark() -> Self {
        Self::with_ambient(Color::BLACK)
    }

    pub fn block(
        &mut self,
        name: &str,
        centre: [f32; 3],
        size: [f32; 3],
        material: MaterialResource,
    ) -> Handle<Node> {
        let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(cuboid(size)));
        MeshBuilder::new(at(centre, UnitQuaternion::identity()).with_name(name))
            .with_surfaces(vec![surface.with_material(material).build()])
            .build(&mut self.scene.graph)
            .to_base()
    }

    /// 8 m square, with its top at a height of 0.
    pub fn floor(&mut self, material: MaterialResource) -> Handle<Node> {
        self.block("Floor", [0.0, -0.1, 0.0], [8.0, 0.2, 8.0], material)
    }

    /// A block under a kinematic body, which has the name.
    pub fn mover(&mut self, name: &str, centre: [f32; 3], size: [f32; 3]) -> Handle<Node> {
        let mesh = self.block("Moving mesh", [0.0; 3], size, grey());
        let base = at(centre, UnitQuaternion::identity()).with_name(name);
        RigidBodyBuilder::new(base.with_child(mesh))
            .with_body_type(RigidBodyType::KinematicPositionBased)
            .build(&mut self.scene.graph)
            .to_base()
    }

    /// A cube that one bone carries to `centre`, while its own node stays at the origin.
    pub fn skinned(&mut self, centre: [f32; 3], side: f32) -> Handle<Node> {
        let graph = &mut self.scene.graph;
        let bone = PivotBuilder::new(at(centre, UnitQuaternion::identity())).build(graph);
        let attribute = |usage, data_type, shader_location| VertexAttributeDescriptor {
            usage,
            data_type,
            size: 4,
            divisor: 0,
            shader_location,
            normalized: false,
        };
        let weights = attribute(
            VertexAttributeUsage::BoneWeight,
            VertexAttributeDataType::F32,
            4,
        );
        let indices = attribute(
            VertexAttributeUsage::BoneIndices,
            VertexAttributeDataType::U8,
            5,
        );
        let mut data = cuboid([side; 3]);
        data.vertex_buffer
            .modify()
            .add_attribute(weights, [1f32, 0.0, 0.0, 0.0])
            .unwrap();
        data.vertex_buffer
            .modify()
            .add_attribute(indices, [0u8; 4])
            .unwrap();
        let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(data))
            .with_material(grey())
            .with_bones(vec![bone.to_base()]);
        let mesh = MeshBuilder::new(BaseBuilder::new().with_frustum_culling(false));
        mesh.with_surfaces(vec![surface.build()])
            .build(graph)
            .to_base()
    }

    /// Four walls of this height round the floor.
    pub fn walls(&mut self, height: f32) {
        for side in [-4.0, 4.0] {
            self.block(
                "Wall",
                [side, height / 2.0, 0.0],
                [0.4, height + 0.2, 8.4],
                grey(),
            );
            self.block(
                "Wall",
                [0.0, height / 2.0, side],
                [8.4, height + 0.2, 0.4],
                grey(),
            );
        }
    }

    /// A sun this many degrees from overhead. Shadows fall towards +X.
    pub fn sun(&mut self, degrees: f32, intensity: f32) -> Handle<Node> {
        let tilt = UnitQuaternion::from_axis_angle(&Vector3::z_axis(), degrees.to_radians());
        let sun = DirectionalLightBuilder::new(light(at([0.0, 5.0, 0.0], tilt), intensity));
        sun.build(&mut self.scene.graph).to_base()
    }

    pub fn lamp(&mut self, position: [f32; 3], radius: f32, intensity: f32) -> Handle<Node> {
        let base = light(at(position, UnitQuaternion::identity()), intensity);
        let lamp = PointLightBuilder::new(base).with_radius(radius);
        lamp.build(&mut self.scene.graph).to_base()
    }

    /// Shines down, evenly to 20 degrees from its axis and fading to 40.
    pub fn spot(&mut self, position: [f32; 3], intensity: f32) -> Handle<Node> {
        SpotLightBuilder::new(light(at(position, UnitQuaternion::identity()), intensity))
            .with_hotspot_cone_angle(40f32.to_radians())
            .with_falloff_angle_delta(40f32.to_radians())
            .build(&mut self.scene.graph)
            .to_base()
    }

    pub fn script(&mut self, node: Handle<Node>, script: impl ScriptTrait) {
        self.scene.graph.node_mut(node).add_script(script);
    }

    pub fn mode(&mut self, light: Handle<Node>, mode: LightMode) {
        self.script(light, BakedLight::new(mode));
    }

    pub fn baked(mut self) -> Scene {
        bake_in_memory(&mut self.scene, Preset::Normal).unwrap();
        self.scene
    }
}

fn light(base: BaseBuilder, intensity: f32) -> BaseLightBuilder {
    let light = BaseLightBuilder::new(base.with_name("Light"));
    light.with_intensity(intensity).with_scatter_enabled(false)
}
