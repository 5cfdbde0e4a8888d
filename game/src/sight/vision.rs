//! Brings every caster of a scene up to date, in one round.

use fyrox::{
    core::{log::Log, pool::Handle},
    fxhash::FxHashMap,
    renderer::SceneRenderPassContext,
    scene::{Scene, graph::Graph, node::Node},
    script::ScriptMessageSender,
};
use rayon::prelude::*;

use super::{
    FollowOwner, LightCaster, Lost, Method, Seen, SightView,
    audience::Audience,
    physics::RayCaster,
    picture::{Picture, Subject},
    rays::RayMethod,
    roll::Roll,
    sighting::Sighting,
    targets::Targets,
    walls::{Blockers, Slices},
};
use crate::{
    convert::ToGlam,
    layers::TeamMask,
    stage::{Census, DrawResult, Feature, Frame, Host, Tick},
};

/// Fewer casters than this are done sooner than other threads can be woken.
const CASTERS_PER_TASK: usize = 32;

/// A scene's line of sight.
#[derive(Default)]
pub(crate) struct Vision {
    roll: Roll,

    blockers: Blockers,
    slices: Slices,
    targets: Targets,

    audience: Audience,
    /// The enabled casters' sightings, out of their scripts for the length of a round.
    #[expect(clippy::vec_box, reason = "the boxes go back into the scripts")]
    sightings: Vec<Box<Sighting>>,
    ray_method: RayMethod,
    cover_rays: RayCaster,
    /// The owners of `FollowOwner` scripts, and whether each is seen.
    owners: FxHashMap<Handle<Node>, bool>,
    /// What scripts have been told that each caster sees.
    reported: FxHashMap<Handle<Node>, Vec<Handle<Node>>>,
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
        self.roll.read(graph, census, &mut self.targets.survey);
    }

    fn update(&mut self, scene: &mut Scene, tick: &Tick) {
        self.run_round(&mut scene.graph, tick.host);
        if let Some(messages) = tick.messages {
            self.report(messages);
        }
        self.return_sightings(&mut scene.graph);
    }

    fn dress(&mut self, scene: &mut Scene, frame: &mut Frame) -> DrawResult {
        // The graph has moved since `update`, and the picture must match it to the pixel.
        self.run_round(&mut scene.graph, frame.host);

        let script = self
            .roll
            .view
            .and_then(|it| scene.graph[it].try_get_script::<SightView>());
        let fog_holder = script
            .filter(|_| frame.host == Host::Game)
            .unwrap_or(&self.own_view);
        let subject = Subject {
            roll: &self.roll,

            survey: &self.targets.survey,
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
        self.targets.measure(graph);
        self.overlap_walls(graph);
        self.find_fans(graph);
        self.find_targets(graph);

        let view = self
            .roll
            .view
            .and_then(|it| graph[it].try_get_script::<SightView>());
        let viewpoint = view.map(|view| *view.viewpoint).unwrap_or_default();
        self.audience
            .gather(viewpoint, &self.sightings, &self.targets, graph);
        self.update_followers(graph);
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
        self.blockers
            .refresh(graph, &self.roll.colliders, self.roll.settings.wall_layers);
        self.slices.refresh(&self.blockers);
        for sighting in &self.sightings {
            self.slices.claim(&self.blockers, &sighting.outlook);
        }
        for sighting in &mut self.sightings {
            sighting.slice = self.slices.provide(&self.blockers, &sighting.outlook);
        }
    }

    /// Stages two and three: finds the rays and the sorted fan of each caster whose view changed.
    fn find_fans(&mut self, graph: &Graph) {
        let has_physics = self.blockers.are_known_to_physics();
        let ray_offset = |sighting: &Sighting| match sighting.outlook.method {
            // Rays would pass through walls that the physics has not heard of yet.
            Method::Rays { offset } if has_physics && !sighting.outlook.ignores_walls => {
                Some(offset)
            }
            _ => None,
        };
        let mut new_fans = 0;
        for sighting in &mut self.sightings {
            let slice = &self.slices.all()[sighting.slice];
            sighting.check(slice);
            sighting.has_new_fan |=
                std::mem::replace(&mut sighting.has_physics, has_physics) != has_physics;
            if sighting.has_new_fan {
                new_fans += 1;
                sighting.find_own_walls(graph, slice);
                if let Some(offset) = ray_offset(sighting) {
                    self.ray_method.look(graph, slice, offset, sighting);
                }
            }
        }
        self.fan_revision += u64::from(new_fans > 0);

        let slices = self.slices.all();
        for_each(&mut self.sightings, new_fans, |sighting| {
            if sighting.has_new_fan && ray_offset(sighting).is_none() {
                sighting.look(&slices[sighting.slice]);
            }
        });
    }

    fn find_targets(&mut self, graph: &Graph) {
        let world_changed = self.targets.has_changed || self.blockers.any_changed();
        let is_stale = |sighting: &Sighting| world_changed || sighting.has_new_fan;
        let (targets, layers) = (&self.targets, &self.roll.layers);
        let stale = self.sightings.iter().filter(|it| is_stale(it)).count();
        for_each(&mut self.sightings, stale, |sighting| {
            if is_stale(sighting) {
                sighting.hidden_layers = layers.hidden_from(sighting.outlook.team);
                let (mut parts, mut hull) = (
                    std::mem::take(&mut sighting.parts),
                    std::mem::take(&mut sighting.hull),
                );
                targets.find_in_fan(sighting, 0.0, &mut parts, &mut hull);
                (sighting.parts, sighting.hull) = (parts, hull);
            }
        });

        let survey = &targets.survey;
        for sighting in self.sightings.iter_mut().filter(|it| is_stale(it)) {
            let mut parts = std::mem::take(&mut sighting.parts);
            targets.drop_covered(graph, sighting, &mut parts, &mut self.cover_rays);
            let own = survey.object_of_caster(sighting.node);
            let is_own =
                |object| own.is_some_and(|own| survey.with_groups(own).any(|it| it == object));
            let objects = parts
                .iter()
                .flat_map(|&part| survey.with_groups(targets.object_of(part)));
            sighting.seen.clear();
            sighting.seen.extend(
                objects
                    .filter(|&it| !is_own(it))
                    .map(|it| survey.objects[it].root),
            );
            sighting.seen.sort_unstable_by_key(|node| node.index());
            sighting.seen.dedup();
            sighting.parts = parts;
        }
    }

    fn update_followers(&mut self, graph: &mut Graph) {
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

    /// Tells scripts how each caster's sight differs from what they were last told.
    fn report(&mut self, messages: &ScriptMessageSender) {
        let has = |nodes: &[Handle<Node>], node: Handle<Node>| {
            nodes
                .binary_search_by_key(&node.index(), |it| it.index())
                .is_ok_and(|at| nodes[at] == node)
        };
        for sighting in &self.sightings {
            let (caster, reported) = (
                sighting.node,
                self.reported.entry(sighting.node).or_default(),
            );
            if *reported != sighting.seen {
                for &node in reported.iter().filter(|node| !has(&sighting.seen, **node)) {
                    messages.send_global(Lost { caster, node });
                }
                for &node in sighting.seen.iter().filter(|node| !has(reported, **node)) {
                    messages.send_global(Seen { caster, node });
                }
                reported.clone_from(&sighting.seen);
            }
        }
        if self.reported.len() > self.sightings.len() {
            let is_here = |caster: Handle<Node>| {
                let found = self
                    .sightings
                    .binary_search_by_key(&caster.index(), |it| it.node.index());
                found.is_ok_and(|at| self.sightings[at].node == caster)
            };
            for (caster, nodes) in self.reported.extract_if(|caster, _| !is_here(*caster)) {
                nodes
                    .into_iter()
                    .for_each(|node| messages.send_global(Lost { caster, node }));
            }
        }
    }
}

/// Runs `work` on every sighting: on all cores, if it has something to do for `busy` many of them.
fn for_each(sightings: &mut [Box<Sighting>], busy: usize, work: impl Fn(&mut Sighting) + Sync) {
    if busy > 2 * CASTERS_PER_TASK {
        sightings
            .par_iter_mut()
            .with_min_len(CASTERS_PER_TASK)
            .for_each(|it| work(it));
    } else {
        sightings.iter_mut().for_each(|it| work(it));
    }
}
