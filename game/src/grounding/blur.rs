//! Camera motion blur.

use duskline_shaders::MOTION_BLUR;
use fyrox::{
    core::{
        algebra::{Isometry3, Matrix4, Vector3},
        reflect::prelude::*,
        type_traits::prelude::*,
        variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    renderer::{
        SceneRenderPassContext,
        cache::shader::{PropertyGroup, RenderMaterial, binding, property},
    },
    script::ScriptTrait,
};

use crate::{
    gpu::{Alias, ClipRect, Program, ScreenPass, Target, clip_to, color_of, copy_color, depth_of},
    saved::Stamp,
    stage::DrawResult,
};

/// The longest smear, as a fraction of the view's height.
const LONGEST: f32 = 0.1;

/// Smears the picture of its camera as that moves. Under an AR Camera only virtual objects smear,
/// since the real picture already has.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e4a90c37-61d8-4b2f-b5c4-7f2e8d1a3c13")]
#[visit(optional, post_visit_method = "stamp")]
pub struct MotionBlur {
    /// How many places along the smear each pixel takes. 1 turns the blur off.
    #[reflect(min_value = 1.0, max_value = 32.0, step = 1.0)]
    pub samples: InheritableVariable<u32>,
    /// Seconds for which the shutter is open, whatever the frame rate.
    #[reflect(min_value = 0.0, max_value = 0.5, step = 0.001, precision = 4)]
    pub shutter: InheritableVariable<f32>,
    /// A move faster than this, in metres a second, is a cut and is not blurred.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 1.0)]
    pub cut_speed: InheritableVariable<f32>,
    /// A turn faster than this, in degrees a second, is a cut and is not blurred.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 10.0)]
    pub cut_turn_speed: InheritableVariable<f32>,
    /// Steps for which motion is still ignored after a cut.
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) cut_steps: u8,
}

impl Default for MotionBlur {
    fn default() -> Self {
        Self {
            samples: 4.into(),
            shutter: (1.0 / 60.0).into(),
            cut_speed: 60.0.into(),
            cut_turn_speed: 900.0.into(),
            cut_steps: 0,
        }
    }
}

impl MotionBlur {
    /// Says that the camera is being moved by a jump, too short to count as a cut by itself.
    pub fn cut(&mut self) {
        // A move shows in this step or the next, depending on who makes it.
        self.cut_steps = 2;
    }
}

impl ScriptTrait for MotionBlur {}

/// How fast a camera moves and turns, in its own axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Motion {
    velocity: Vector3<f32>,
    spin: Vector3<f32>,
}

impl Motion {
    /// `None` for a camera that stands still.
    pub fn between(from: &Isometry3<f32>, to: &Isometry3<f32>, seconds: f32) -> Option<Self> {
        let step = to.inv_mul(from);
        (from != to && seconds > 0.0).then(|| Self {
            velocity: -step.translation.vector / seconds,
            spin: -step.rotation.scaled_axis() / seconds,
        })
    }
}

#[derive(Default)]
pub(super) struct Blur {
    program: Program,
    frame: Alias,
    frame_copy: Target,
}

impl Blur {
    /// With `over_picture`, the background stays as it is.
    pub fn draw(
        &mut self,
        ctx: &mut SceneRenderPassContext,
        script: &MotionBlur,
        motion: Motion,
        over_picture: bool,
    ) -> DrawResult {
        let is_cut = motion.velocity.norm() > *script.cut_speed
            || motion.spin.norm().to_degrees() > *script.cut_turn_speed;
        let viewport = ctx.observer.viewport;
        let area = match over_picture {
            true => ClipRect::round_bundles(ctx, ctx.bundle_storage),
            false => Some(ClipRect::ALL),
        };
        let Some(area) = area.filter(|_| !is_cut && *script.samples > 1 && *script.shutter > 0.0)
        else {
            return Ok(());
        };

        // Where a point was in the view when the shutter opened. View space has X and Z reversed.
        let in_view = |vector: Vector3<f32>| {
            Vector3::new(-vector.x, vector.y, -vector.z).cast::<f64>() * f64::from(*script.shutter)
        };
        let earlier = Isometry3::new(in_view(motion.velocity), in_view(motion.spin));
        let projection: Matrix4<f64> = ctx.observer.position.projection_matrix.cast();
        let to_earlier = clip_to(ctx, &(projection * earlier.to_homogeneous()));
        // Beside an object, the picture has to smear it at the object's speed, not at the sky's.
        let empty_depth = if over_picture {
            nearest_depth(ctx)
        } else {
            1.0
        };
        let samples = (*script.samples).min(32) as i32;
        let longest = LONGEST * viewport.h() as f32;
        let size = viewport.size.cast::<f32>();
        let properties = PropertyGroup::from([
            property("toEarlier", &to_earlier),
            property("size", &size),
            property("longest", &longest),
            property("emptyDepth", &empty_depth),
            property("samples", &samples),
            property("overPicture", &over_picture),
        ]);

        let reach = longest as i32 / 2 + 2;
        let copy = self.frame_copy.like(ctx.server, ctx.framebuffer)?;
        copy_color(ctx.framebuffer, &copy, area.pixels(viewport, 2 * reach));
        let resources = ctx.renderer_resources;
        let material = RenderMaterial::from([
            binding("frame", (color_of(&copy), &resources.linear_clamp_sampler)),
            binding(
                "frameDepth",
                (depth_of(ctx.framebuffer), &resources.nearest_clamp_sampler),
            ),
            binding("properties", &properties),
        ]);
        let target = self
            .frame
            .get(ctx.server, color_of(ctx.framebuffer), None)?;
        let pass = ScreenPass {
            shader: &MOTION_BLUR,
            name: "Primary",
            blend: None,
            area: area.pixels(viewport, reach),
        };
        pass.draw(ctx, &mut self.program, &target, &material)
    }
}

/// The depth of the middle of the nearest object that is drawn.
fn nearest_depth(ctx: &SceneRenderPassContext) -> f32 {
    let instances = ctx
        .bundle_storage
        .bundles
        .iter()
        .flat_map(|bundle| &bundle.instances);
    let nodes =
        instances.filter_map(|instance| ctx.scene.graph.try_get_node(instance.node_handle).ok());
    let to_clip = ctx.observer.position.view_projection_matrix;
    let middles = nodes.map(|node| to_clip * node.world_bounding_box().center().push(1.0));
    let ahead = middles.filter(|clip| clip.z > -clip.w);
    ahead
        .map(|clip| clip.z / clip.w * 0.5 + 0.5)
        .fold(1.0, f32::min)
}
