//! Applies the layers' rules to one drawing.

use duskline_shaders::SIGHT_CUT;
use fyrox::{
    core::pool::Handle,
    material::{Material, MaterialResource},
    scene::{graph::Graph, node::Node},
};

use super::{Masks, Subject, two_cameras};
use crate::{
    convert::ToGlam,
    layers::LayerRule,
    sight::{FollowOwner, Plane, targets::Role},
    stage::Wardrobe,
};

/// How far from a mesh, along each axis, a lamp beside it in a folder still counts as held by it.
const ARMS_REACH: f32 = 3.0;

#[derive(Default)]
pub(super) struct Hider {
    /// The wraps for light-only and for dark-only nodes.
    cuts: Option<[MaterialResource; 2]>,
    /// The objects that carry the audience's own casters, which are drawn whole.
    is_viewer: Vec<bool>,
}

enum Fate {
    Whole,
    Hidden,
    Cut { in_dark: bool },
}

impl Hider {
    /// Cuts nodes against `masks`, or without those shares them out between two cameras.
    pub(super) fn dress(
        &mut self,
        graph: &mut Graph,
        subject: &Subject,
        masks: Option<&Masks>,
        wardrobe: &mut Wardrobe,
    ) {
        let (survey, audience, roll) = (&subject.targets.survey, subject.audience, subject.roll);
        let cuts = self.cuts.get_or_insert_with(|| {
            [(); 2].map(|()| {
                MaterialResource::new_embedded(Material::from_shader(SIGHT_CUT.resource()))
            })
        });
        if let Some(masks) = masks {
            for (cut, in_dark) in cuts.iter().zip([false, true]) {
                let mut cut = cut.data_ref();
                cut.bind("dusklineSightMask", masks.resource.clone());
                let properties = cut.try_get_or_insert_property_group("dusklineSight");
                properties.set_property("region", masks.region.uniform());
                properties.set_property("sideOn", masks.plane == Plane::XY);
                properties.set_property("showInDark", in_dark);
            }
        }

        self.is_viewer.clear();
        self.is_viewer.resize(survey.objects.len(), false);
        for sighting in subject.sightings.iter().filter(|it| audience.includes(it)) {
            // A mere folder may hold other players too.
            let own = survey.object_of_caster(sighting.node);
            if let Some(own) = own.filter(|&own| survey.objects[own].is_one_thing(sighting.node)) {
                self.is_viewer[own] = true;
            }
        }

        let fate = |object: u32, is_seen: bool, has_shape: bool| {
            let (rule, teams) = roll.layers.showing(survey.objects[object as usize].layer);
            match rule {
                _ if self.is_viewer[object as usize] && rule != LayerRule::DarkOnly => Fate::Whole,
                _ if audience.team.is_some_and(|team| !teams.contains(team)) => Fate::Hidden,
                LayerRule::Always => Fate::Whole,
                LayerRule::LightOnly if audience.sees_everything() => Fate::Whole,
                LayerRule::DarkOnly if audience.sees_everything() => Fate::Hidden,
                LayerRule::LightOnly if is_seen => Fate::Cut { in_dark: false },
                LayerRule::DarkOnly if has_shape || !is_seen => Fate::Cut { in_dark: true },
                LayerRule::LightOnly | LayerRule::DarkOnly => Fate::Hidden,
            }
        };
        let mut apply = |graph: &mut Graph, node: Handle<Node>, fate: Fate| match fate {
            Fate::Whole => {}
            Fate::Hidden => wardrobe.hide(graph, node),
            Fate::Cut { in_dark } if masks.is_some() => {
                wardrobe.wrap_all(&graph[node], &cuts[usize::from(in_dark)])
            }
            Fate::Cut { in_dark } => two_cameras::give_to_camera(graph, node, !in_dark, wardrobe),
        };
        for part in &survey.parts {
            apply(
                graph,
                part.node,
                fate(part.object, audience.sees_node(part.node), true),
            );
        }
        for &(node, role) in &survey.extras {
            let fate = match role {
                Role::Carried { object, bearer } => {
                    let is_seen = audience.sees_node(bearer)
                        && is_with_the_seen(graph, subject, (object, bearer), node);
                    fate(
                        object,
                        is_seen,
                        Wardrobe::material(&graph[node], 0).is_some(),
                    )
                }
                Role::Follows(follower)
                    if graph[follower]
                        .try_get_script()
                        .is_some_and(FollowOwner::is_shown) =>
                {
                    Fate::Whole
                }
                Role::Follows(_) => Fate::Hidden,
            };
            apply(graph, node, fate);
        }
    }
}

/// Whether a lamp or the like belongs to what is seen of its bearer. A mere folder may hold a
/// guard in sight and, far from him, the lamp of another.
fn is_with_the_seen(
    graph: &Graph,
    subject: &Subject,
    (object, bearer): (u32, Handle<Node>),
    node: Handle<Node>,
) -> bool {
    let (targets, audience) = (subject.targets, subject.audience);
    let place = graph[node].global_position().to_glam();
    let mut viewers = subject.sightings.iter().filter(|it| audience.includes(it));
    let owner = &targets.survey.objects[object as usize];
    !(owner.is_folder() && owner.root == bearer)
        || targets
            .parts_near(object, place, ARMS_REACH)
            .any(|part| audience.sees_node(part))
        || viewers.any(|it| it.fan.contains(it.outlook.plane.flatten(place)))
}
