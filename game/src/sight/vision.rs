//! Brings every caster of a scene up to date, in one round.

use std::sync::atomic::{AtomicBool, Ordering};

use fyrox::{
    core::{log::Log, pool::Handle},
    fxhash::FxHashMap,
    renderer::SceneRenderPassContext,
    scene::{Scene, graph::Graph, node::Node},
};

use super::{
    FollowOwner, LightCaster, SightView,
    audience::Audience,
    crowd,
    physics::RayCaster,
    picture::{Picture, Subject},
    rays::RayMethod,
    reports::Reports,
    roll::Roll,
    sighting::Sighting,
    stir::Stir,
    targets::Targets,
    walls::{Blockers, Slices},
};
use crate::{
    convert::ToGlam,
    layers::TeamMask,
    stage::{Census, DrawResult, Feature, Frame, Host, Tick},
};

/// A scene's line of sight.
#[derive(Default)]
pub(crate) struct Vision {
    roll: Roll,
    blockers: Blockers,
    slices: Slices,
    targets: Targets,
    stir: Stir,
    audience: Audience,
    /// The enabled casters' sightings, out of their scripts for the length of a round.
    #[expect(clippy::vec_box, reason = "the boxes go back into the scripts")]
    sightings: Vec<Box<Sighting>>,
    ray_method: RayMethod,
    cover_rays: RayCaster,
    /// The owners of `FollowOwner` scripts, and whether each is seen.
    owners: FxHashMap<Handle<Node>, bool>,
    reports: Reports,
    /// Holds the fog in the editor, and the settings of a scene without a script for them.
    own_view: SightView,
    /// The teams that explored in the last round, and the script's count of fog edits.
    explored_as: (TeamMask, u64),
    /// Counts the rounds in which some fan changed.
    fan_revision: u64,
    /// A scene stays dark when its last caster leaves.
    has_had_casters: bool,
    picture: Picture,
}

impl Feature for Vision {
    fn read_census(&mut self, graph: &Graph, census: &Census) {
        self.roll
            .read(graph, census, &mut self.targets.survey, &mut self.blockers);
    }

    fn update(&mut self, scene: &mut Scene, tick: &Tick) {
        self.run_round(&mut scene.graph, tick.host);
        // Until the drawing, only followers care what the drawn view sees.
        if !self.roll.settings.followers.is_empty() {
            self.gather_audience(&mut scene.graph);
        }
        if let Some(messages) = tick.messages {
            self.reports.send(&self.sightings, messages);
        }
        self.return_sightings(&mut scene.graph);
    }

    fn dress(&mut self, scene: &mut Scene, frame: &mut Frame) -> DrawResult {
        // The graph has moved since `update`, and the picture must match it to the pixel.
        self.run_round(&mut scene.graph, frame.host);
        self.gather_audience(&mut scene.graph);
        self.audience.find_nodes(&scene.graph, &self.targets.survey);

        let script = self
            .roll
            .view
            .and_then(|it| scene.graph[it].try_get_script::<SightView>());
        let fog_holder = script
            .filter(|_| frame.host == Host::Game)
            .unwrap_or(&self.own_view);
        let subject = Subject {
            roll: &self.roll,
            targets: &self.targets,
            audience: &self.audience,
            sightings: &self.sightings,
            fan_revision: self.fan_revision,
            is_dimmed: self.has_had_casters && frame.host == Host::Game
                || !self.roll.casters.is_empty()
                || script.is_some(),
        };
        let result = self.picture.paint(
            &scene.graph,
            &subject,
            (script.unwrap_or(&self.own_view), fog_holder),
            frame,
        );
        self.picture.dress(scene, &subject, frame);
        self.return_sightings(&mut scene.graph);
        result
    }

    fn draw_hdr(&mut self, ctx: &mut SceneRenderPassContext) -> DrawResult {
        self.picture.dim(ctx)
    }

    fn forget_graphics(&mut self) {
        self.picture = Picture::default();
    }
}

impl Vision {
    fn run_round(&mut self, graph: &mut Graph, host: Host) {
        self.has_had_casters |= !self.roll.casters.is_empty();
        self.take_sightings(graph);
        let is_used = |plane| self.sightings.iter().any(|it| it.outlook.plane == plane);
        self.stir.clear();
        self.targets.measure(graph, is_used, &mut self.stir);
        self.overlap_walls(graph);
        self.look(graph);

        let view = self
            .roll
            .view
            .and_then(|it| graph[it].try_get_script::<SightView>());
        let viewpoint = view.map(|view| *view.viewpoint).unwrap_or_default();
        self.audience.choose(viewpoint, &self.sightings);
        self.explore(graph, host);
    }

    fn take_sightings(&mut self, graph: &mut Graph) {
        for &handle in &self.roll.casters {
            let node = &mut graph[handle];
            let (transform, is_enabled) = (
                node.global_transform().to_glam(),
                node.is_globally_enabled(),
            );
            let Some(caster) = node.try_get_script_mut::<LightCaster>() else {
                continue;
            };

            let (known, outlook) = (caster.sighting.0.take(), caster.outlook(&transform));
            if is_enabled && outlook.is_valid() {
                let mut sighting = known.filter(|it| it.node == handle).unwrap_or_default();
                if sighting.outlook != outlook {
                    sighting.looked_at = None;
                }
                (sighting.node, sighting.outlook) = (handle, outlook);
                self.sightings.push(sighting);
            } else if is_enabled && (known.is_some() || self.blockers.is_new()) {
                Log::err(format!(
                    "Light caster \"{}\" has a position, eye height or radius that is not a number, so it sees nothing. Correct it.",
                    node.name()
                ));
            }
        }
    }

    fn return_sightings(&mut self, graph: &mut Graph) {
        for sighting in self.sightings.drain(..) {
            if let Some(caster) = graph[sighting.node].try_get_script_mut::<LightCaster>() {
                caster.sighting.0 = Some(sighting);
            }
        }
    }

    /// Stage one: gives each caster the walls at its eye height.
    fn overlap_walls(&mut self, graph: &Graph) {
        self.blockers.refresh(graph, &mut self.stir);
        self.slices.refresh(&self.blockers);
        let mut all_fit = true;
        for sighting in &mut self.sightings {
            match self.slices.claim(&self.blockers, &sighting.outlook) {
                Some(slice) => sighting.slice = slice,
                None => all_fit = false,
            }
        }
        for sighting in self.sightings.iter_mut().filter(|_| !all_fit) {
            let patch = sighting.patch.as_deref();
            sighting.slice = self
                .slices
                .provide(&self.blockers, &sighting.outlook, patch);
        }
    }

    /// Stages two and three: finds the rays and the sorted fan of each caster whose view changed,
    /// and then what is in that fan. Only this thread can read the graph or cast rays.
    fn look(&mut self, graph: &Graph) {
        let (slices, targets, layers) = (self.slices.all(), &self.targets, &self.roll.layers);
        let (mut new_fans, mut busy) = (0, 0);
        for sighting in &mut self.sightings {
            let slice = &slices[sighting.slice];
            sighting.check(graph, &self.blockers, slice);
            sighting.is_stale = sighting.has_new_fan || self.stir.reaches(sighting);
            new_fans += usize::from(sighting.has_new_fan);
            busy += usize::from(sighting.is_stale);
            if let Some(offset) = sighting.ray_offset().filter(|_| sighting.has_new_fan) {
                self.ray_method
                    .look(graph, (&self.blockers, slice), offset, sighting);
            }
        }
        self.fan_revision += u64::from(new_fans > 0);

        if busy == 0 {
            return;
        }
        let needs_rays = AtomicBool::new(false);
        crowd::for_each(&mut self.sightings, busy, |sighting| {
            if sighting.has_new_fan && sighting.ray_offset().is_none() {
                sighting.look(&slices[sighting.slice]);
            }
            if sighting.is_stale {
                sighting.hidden_layers = layers.hidden_from(sighting.outlook.team);
                let mut parts = std::mem::take(&mut sighting.parts);
                sighting.awaits_rays = targets.find_in_fan(sighting, 0.0, &mut parts);
                sighting.parts = parts;
                if sighting.awaits_rays {
                    needs_rays.store(true, Ordering::Relaxed);
                } else {
                    targets.name_seen(sighting);
                }
            }
        });

        if !needs_rays.into_inner() {
            return;
        }
        for sighting in self.sightings.iter_mut().filter(|it| it.awaits_rays) {
            let mut parts = std::mem::take(&mut sighting.parts);
            targets.drop_covered(graph, sighting, &mut parts, &mut self.cover_rays);
            (sighting.parts, sighting.awaits_rays) = (parts, false);
            targets.name_seen(sighting);
        }
    }

    /// Finds what the drawn view sees, and tells the followers.
    fn gather_audience(&mut self, graph: &mut Graph) {
        self.audience.gather(&self.sightings, &self.targets.survey);
        let followers = &self.roll.settings.followers;
        if followers.is_empty() {
            return;
        }
        self.owners.clear();
        self.owners
            .extend(followers.iter().map(|(_, owner)| (*owner, false)));
        for (object, is_seen) in self
            .targets
            .survey
            .objects
            .iter()
            .zip(&self.audience.objects)
        {
            self.owners
                .entry(object.root)
                .and_modify(|it| *it = *is_seen);
        }
        for (follower, owner) in followers {
            if let Some(script) = graph[*follower].try_get_script_mut::<FollowOwner>() {
                script.is_shown = self.owners[owner];
            }
        }
    }

    /// Adds the fans to the fog's memory.
    fn explore(&mut self, graph: &mut Graph, host: Host) {
        let script = self
            .roll
            .view
            .and_then(|it| graph[it].try_get_script_mut::<SightView>());
        let Some(mut view) = script.filter(|view| *view.fog_of_war) else {
            self.explored_as.0 = TeamMask::NONE;
            return;
        };
        let teams = self.audience.team.map_or(*view.exploring_teams, |team| {
            view.exploring_teams.with(team)
        });
        let mut is_stale = std::mem::replace(&mut self.explored_as, (teams, view.fog_edits))
            != (teams, view.fog_edits);
        if host != Host::Game {
            // A preview shows what Play would start with, and leaves the script alone.
            self.own_view.fog_cell_size = view.fog_cell_size.clone();
            view = &mut self.own_view;
            is_stale |= self.sightings.iter().any(|it| it.has_new_fan);
            if let Some(team) = self.audience.team.filter(|_| is_stale) {
                view.clear_fog(team);
            }
        }
        for sighting in &self.sightings {
            if (is_stale || sighting.has_new_fan)
                && teams.contains(sighting.outlook.team)
                && let Some(fog) = view.explore(sighting.outlook.team)
            {
                fog.reveal(&sighting.fan);
            }
        }
    }
}
