//! The picture of sight. Fans are drawn from above into a mask. Hidden things are cut against it,
//! and the frame is dimmed by it.

mod dim;
mod fan_triangles;
mod fog_mask;
mod hiding;
mod masks;

mod shafts;
mod two_cameras;

use fyrox::{
    core::{color::Color, pool::Handle},
    renderer::SceneRenderPassContext,
    scene::{Scene, debug::Line, graph::Graph, node::Node},
};

use super::{
    LightCaster, Plane, SightView, audience::Audience, region::Region, roll::Roll,
    sighting::Sighting, targets::Targets,
};
use crate::{
    convert::{ToFyrox, linear_rgb},
    stage::{DrawResult, Frame, Host},
};
use dim::{Dimmer, Dimming};
use fog_mask::FogMask;
use hiding::Hider;
use masks::Masks;

use shafts::Shafts;
use two_cameras::TwoCameras;

/// What a round of vision found.
pub(super) struct Subject<'a> {
    pub roll: &'a Roll,
    pub targets: &'a Targets,
    pub audience: &'a Audience,
    pub sightings: &'a [Box<Sighting>],
    /// Changes whenever some fan does.
    pub fan_revision: u64,
    pub is_dimmed: bool,
}

impl Subject<'_> {
    /// The caster whose plane and height the picture takes.
    fn leader(&self) -> Option<&Sighting> {
        let shown = self.sightings.iter().find(|it| self.audience.includes(it));
        shown.or(self.sightings.first()).map(|it| &**it)
    }
}

#[derive(Default)]
pub(super) struct Picture {
    masks: Masks,
    fog: FogMask,
    hider: Hider,
    shafts: Shafts,
    two_cameras: TwoCameras,
    dimmer: Dimmer,
    /// How to dim this frame, if at all.
    dimming: Option<Dimming>,
}

impl Picture {
    /// Draws the masks. `fog_holder` has the memories that go with the settings in `view`.
    pub(super) fn paint(
        &mut self,
        graph: &Graph,
        subject: &Subject,
        (view, fog_holder): (&SightView, &SightView),
        frame: &mut Frame,
    ) -> DrawResult {
        self.dimming = None;
        if !shows_sight(frame.host) {
            return Ok(());
        }
        let leader = subject.leader();
        let (plane, eye) = leader.map_or((Plane::XZ, 0.0), |it| {
            (it.outlook.plane, it.outlook.height())
        });
        let on_screen = Region::on_screen(graph, &subject.roll.cameras, plane, eye);
        self.masks.paint(graph, subject, plane, on_screen, frame)?;

        let fog_team = subject.audience.team.filter(|_| *view.fog_of_war);
        if let Some(team) = fog_team {
            let focus = leader.map(|it| it.outlook.origin());
            self.fog.paint(
                fog_holder,
                team,
                on_screen,
                focus,
                frame.renderer.graphics_server(),
            )?;
        }
        let sees_all = subject.audience.sees_everything();
        self.dimming = (subject.is_dimmed && (!sees_all || self.masks.has_glow)).then(|| Dimming {
            plane,
            eye,
            thinnest: leader.map_or(0.0, |it| it.thinnest),
            dark: linear_rgb(*view.dark_color),
            unexplored: fog_team.map(|_| linear_rgb(*view.unexplored_color)),
            sees_all,
        });
        Ok(())
    }

    /// Hides, cuts and shapes the scene's nodes for this drawing.
    pub(super) fn dress(&mut self, scene: &mut Scene, subject: &Subject, frame: &mut Frame) {
        let second_world = self
            .two_cameras
            .dress(&mut scene.graph, subject.roll, frame);
        self.shafts.dress(
            &mut scene.graph,
            subject,
            second_world.as_ref(),
            frame.wardrobe,
        );
        if shows_sight(frame.host) {
            let cuts = second_world.is_none().then_some(&self.masks);
            self.hider
                .dress(&mut scene.graph, subject, cuts, frame.wardrobe);
        }

        for sighting in subject.sightings {
            let Some(caster) = caster_on(&scene.graph, sighting.node)
                .filter(|it| *it.draw_red_rays || *it.draw_green_rays)
            else {
                continue;
            };
            let is_wanted = |color| {
                if color == Color::RED {
                    *caster.draw_red_rays
                } else {
                    *caster.draw_green_rays
                }
            };
            for ray in sighting.rays().filter(|ray| is_wanted(ray.color)) {
                let (begin, end) = (ray.from.to_fyrox(), ray.to.to_fyrox());
                scene.drawing_context.add_line(Line {
                    begin,
                    end,
                    color: ray.color,
                });
            }
        }
    }

    pub(super) fn dim(&mut self, ctx: &mut SceneRenderPassContext) -> DrawResult {
        match &self.dimming {
            Some(dimming) if !self.two_cameras.draws_second_world(ctx.observer) => {
                self.dimmer.draw(ctx, dimming, &self.masks, &self.fog)
            }
            _ => Ok(()),
        }
    }
}

fn shows_sight(host: Host) -> bool {
    host != Host::Editor {
        players_view: false,
    }
}

fn caster_on(graph: &Graph, node: Handle<Node>) -> Option<&LightCaster> {
    graph[node].try_get_script()
}
