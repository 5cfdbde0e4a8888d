use fyrox::{
    core::{
        algebra::{Isometry3, UnitQuaternion, Vector3},
        pool::Handle,
    },
    fxhash::FxHashMap,
    graph::SceneGraph,
    renderer::SceneRenderPassContext,
    scene::{Scene, camera::Camera, graph::Graph, node::Node},
};

use super::{
    ArCamera, MotionBlur,
    backdrop::Backdrop,
    blur::{Blur, Motion},
    catcher::{self, Catcher},
    estimate,
    planes::Planes,
    roll::Roll,
    session::Session,
    shadows::Shadows,
};
use crate::{
    nodes::{Holders, existing, warn},
    stage::{Census, DrawResult, Feature, Frame, Host, Tick},
    surface_wraps::SurfaceWraps,
};

/// A scene's AR session, shadow catchers and motion blur.
#[derive(Default)]
pub(crate) struct Grounding {
    roll: Roll,
    in_editor: bool,
    session: Option<Session>,
    catchers: Vec<Catcher>,
    tints: SurfaceWraps,
    /// The length of the last step, and each camera's pose at the one before and at that one.
    dt: f32,
    poses: FxHashMap<Handle<Node>, [Isometry3<f32>; 2]>,
    passes: Passes,
}

#[derive(Default)]
struct Passes {
    backdrop: Backdrop,
    shadows: Shadows,
    blur: Blur,
}

impl Feature for Grounding {
    fn read_census(&mut self, _: &Graph, census: &Census) {
        self.roll.read(census);
    }

    fn update(&mut self, scene: &mut Scene, tick: &Tick) {
        let graph = &mut scene.graph;
        let camera = ar_camera_of(graph, &self.roll.ar_cameras);
        if let Some(ended) = self
            .session
            .take_if(|session| Some(session.camera) != camera)
        {
            ended.planes.remove(graph);
        }
        if let Some(camera) = camera {
            if self.session.is_none() && tick.host == Host::Game {
                Planes::remove_stale(graph, graph[camera].parent());
            }
            self.session
                .get_or_insert_with(|| Session::new(camera))
                .update(graph, tick);
        }
        self.follow_cameras(graph, tick.dt);
    }

    fn dress(&mut self, scene: &mut Scene, frame: &mut Frame) -> DrawResult {
        let graph = &mut scene.graph;
        self.in_editor = frame.host != Host::Game;
        // A script may have removed the camera since the last step.
        if let Some(ended) = self
            .session
            .take_if(|session| !graph.is_valid_handle(session.camera))
        {
            ended.planes.remove(graph);
        }
        let session = self.session.as_ref();
        if let Some(session) = session.filter(|_| !self.in_editor) {
            session.fit_camera(graph, frame.size);
        }
        self.catchers = catcher::dress(graph, &self.roll, session, frame.wardrobe);
        let light = session
            .and_then(|session| session.light)
            .unwrap_or(Vector3::repeat(1.0));
        estimate::dress(
            graph,
            &self.roll.estimates,
            light,
            &mut self.tints,
            frame.wardrobe,
        );
        Ok(())
    }

    fn draw_hdr(&mut self, ctx: &mut SceneRenderPassContext) -> DrawResult {
        let backdrop = &mut self.passes.backdrop;
        if let Some(session) = self.session.as_ref().filter(|_| ctx.quality_settings.fxaa)
            && let Some(view) = backdrop.view(ctx, session, self.in_editor)?
        {
            backdrop.draw_underlay(ctx, &view)?;
        }
        Ok(())
    }

    fn draw_ldr(&mut self, ctx: &mut SceneRenderPassContext) -> DrawResult {
        let view = match &self.session {
            Some(session) => self.passes.backdrop.view(ctx, session, self.in_editor)?,
            None => None,
        };
        let caught =
            (!self.catchers.is_empty()).then(|| self.passes.shadows.draw(ctx, &self.catchers));
        let caught = caught.transpose()?;
        if view.is_some() || caught.is_some() {
            self.passes
                .backdrop
                .draw(ctx, view.as_ref(), caught.as_ref())?;
        }
        match self.blur_of(&ctx.scene.graph, ctx.observer.handle) {
            Some((script, motion)) => self.passes.blur.draw(ctx, script, motion, view.is_some()),
            None => Ok(()),
        }
    }

    fn is_animating(&self) -> bool {
        self.session.as_ref().is_some_and(Session::is_tracking)
    }

    fn forget_graphics(&mut self) {
        self.passes = Passes::default();
    }
}

impl Grounding {
    /// Motion is measured over a step, so it does not depend on how often frames are drawn.
    fn follow_cameras(&mut self, graph: &mut Graph, dt: f32) {
        self.dt = dt;
        let before = std::mem::take(&mut self.poses);
        self.roll
            .blurs
            .change(graph, |it| it.cut_steps = it.cut_steps.saturating_sub(1));
        if self.roll.blurs.enabled(graph).next().is_none() {
            return;
        }
        for (node, _) in self
            .roll
            .blurs
            .enabled(graph)
            .filter(|(node, _)| !node.is_camera())
        {
            warn(
                node,
                "has a Motion Blur but is no camera. Move the script to one.",
            );
        }
        for node in existing(graph, &self.roll.cameras) {
            if node.cast::<Camera>().is_some_and(Camera::is_enabled) {
                let pose = pose_of(node);
                let earlier = before.get(&node.handle()).map_or(pose, |poses| poses[1]);
                self.poses.insert(node.handle(), [earlier, pose]);
            }
        }
    }

    fn blur_of<'a>(
        &self,
        graph: &'a Graph,
        camera: Handle<Node>,
    ) -> Option<(&'a MotionBlur, Motion)> {
        let ([earlier, last], node) = (self.poses.get(&camera)?, graph.try_get_node(camera).ok()?);
        if self.in_editor {
            // The editor's own camera previews the scene's blur.
            let (_, script) = self.roll.blurs.enabled(graph).next()?;
            return Some((script, Motion::between(earlier, last, self.dt)?));
        }
        let script = node
            .try_get_script::<MotionBlur>()
            .filter(|script| script.cut_steps == 0)?;
        let motion = match self
            .session
            .as_ref()
            .filter(|session| session.camera == camera)
        {
            // A tracker has a frame rate of its own, and its camera stands between frames.
            Some(session) if session.latest.is_some() => session.motion,
            // A game moves its nodes after the plugins' step, and the editor before.
            _ => Motion::between(last, &pose_of(node), self.dt),
        };
        Some((script, motion?))
    }
}

fn ar_camera_of(graph: &Graph, scripts: &Holders<ArCamera>) -> Option<Handle<Node>> {
    let mut found = None;
    for (node, _) in scripts.enabled(graph) {
        match (node.is_camera(), found) {
            (true, None) => found = Some(node.handle()),
            (true, Some(_)) => warn(
                node,
                "is a second AR Camera, and only one runs. Disable one.",
            ),
            (false, _) => warn(
                node,
                "has an AR Camera script but is no camera. Move the script to one.",
            ),
        }
    }
    found
}

fn pose_of(camera: &Node) -> Isometry3<f32> {
    let heading = UnitQuaternion::face_towards(&camera.look_vector(), &camera.up_vector());
    Isometry3::from_parts(camera.global_position().into(), heading)
}
