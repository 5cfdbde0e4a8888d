use std::{cmp::Reverse, ops::Range};

use fyrox::{
    core::pool::Handle,
    fxhash::FxHashSet,
    scene::{graph::Graph, node::Node, pivot::Pivot},
};

use super::footprint::has_geometry;
use crate::{
    layers::{LayerId, LayerMask, OnLayer},
    sight::{
        FollowOwner, LightCaster,
        physics::{body_type, is_solid_collider},
    },
};

/// Nodes that are seen or lost together: a guard with his meshes and his lamp.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::sight) struct Object {
    pub root: Handle<Node>,
    pub layer: LayerId,
    /// The object that it was split from, which counts as seen when this one is.
    pub group: Option<u32>,
    kind: Kind,
    has_parts: bool,
}

impl Object {
    /// Whether it is surely the one thing that carries `caster`, and no folder of several.
    pub(in crate::sight) fn is_one_thing(&self, caster: Handle<Node>) -> bool {
        !self.is_folder() || self.root == caster
    }

    /// Whether its root is neither a body nor a prefab instance.
    pub(in crate::sight) fn is_folder(&self) -> bool {
        self.kind == Kind::Folder
    }
}

/// What an object's root is. A root of a later kind inside it starts an object of its own, so that
/// one layer script on a folder of guards still hides each by himself.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Kind {
    Folder,
    Prefab,
    Body,
}

/// A node whose place decides whether its object is seen.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::sight) struct Part {
    pub node: Handle<Node>,
    pub object: u32,
}

/// A node that is drawn or not with something else.
#[derive(Clone, Copy)]
pub(in crate::sight) enum Role {
    /// A light, particles or a decal, with its object and the nearest node above it that has parts.
    Carried { object: u32, bearer: Handle<Node> },
    /// A node under this `FollowOwner`.
    Follows(Handle<Node>),
}

/// One walk over the enabled nodes under some roots.
#[derive(Default)]
pub(in crate::sight) struct Survey {
    pub objects: Vec<Object>,
    /// In the order of their objects.
    pub parts: Vec<Part>,
    pub extras: Vec<(Handle<Node>, Role)>,
    /// Every caster, with the object that it belongs to.
    casters: Vec<(Handle<Node>, Option<u32>)>,
    /// Whether the objects or parts differ from those of the walk before.
    pub has_changed: bool,
    before: (Vec<Object>, Vec<Part>),
    /// Colliders, which stand in for an object that has nothing to draw.
    stand_ins: Vec<Part>,
    shafts: Vec<Handle<Node>>,
    stack: Vec<(Handle<Node>, Inherited)>,
}

#[derive(Clone, Copy)]
struct Inherited {
    layer: LayerId,
    object: Option<u32>,
    follower: Option<Handle<Node>>,
}

impl Survey {
    /// Walks from `roots`, each on its layer, where `shafts` are casters' meshes. Objects start
    /// wherever `is_wanted` says, and at layer scripts but those for `unwatched` layers.
    pub(in crate::sight) fn walk(
        &mut self,
        graph: &Graph,
        roots: impl IntoIterator<Item = (Handle<Node>, LayerId)>,
        shafts: &[Handle<Node>],
        unwatched: LayerMask,
        is_wanted: impl Fn(Handle<Node>) -> bool,
    ) {
        std::mem::swap(&mut self.objects, &mut self.before.0);
        std::mem::swap(&mut self.parts, &mut self.before.1);
        self.objects.clear();
        self.parts.clear();
        self.extras.clear();
        self.casters.clear();
        self.stand_ins.clear();
        shafts.clone_into(&mut self.shafts);

        let start = |layer| Inherited {
            layer,
            object: None,
            follower: None,
        };
        self.stack
            .extend(roots.into_iter().map(|(root, layer)| (root, start(layer))));
        // Objects then mostly come in the order of their handles, in which casters list them.
        self.stack
            .sort_unstable_by_key(|(root, _)| Reverse(root.index()));
        while let Some((handle, mut from_above)) = self.stack.pop() {
            let node = &graph[handle];
            if node.is_globally_enabled() {
                self.visit(node, &mut from_above, unwatched, is_wanted(handle));
                self.stack.extend(
                    node.children()
                        .iter()
                        .rev()
                        .map(|&child| (child, from_above)),
                );
            }
        }
        self.finish(graph);
    }

    fn visit(&mut self, node: &Node, here: &mut Inherited, unwatched: LayerMask, is_wanted: bool) {
        let handle = node.handle();
        let (mut own_layer, mut is_caster) = (None, false);
        for script in node.scripts().map(|script| script.as_any_ref()) {
            if let Some(script) = script.downcast_ref::<OnLayer>() {
                own_layer.get_or_insert(*script.layer);
            } else if let Some(caster) = script.downcast_ref::<LightCaster>() {
                is_caster = true;
                self.shafts
                    .extend(Some(*caster.mesh).filter(|mesh| mesh.is_some()));
            } else if script.is::<FollowOwner>() {
                here.follower = Some(handle);
            }
        }

        let outer = here
            .object
            .filter(|_| own_layer.is_none_or(|layer| layer == here.layer));
        (here.layer, here.object) = (own_layer.unwrap_or(here.layer), outer);
        let is_named = is_wanted || own_layer.is_some_and(|layer| !unwatched.contains(layer));
        if is_named || outer.is_some() {
            let kind = match (body_type(node), node.is_resource_instance_root()) {
                (Some(_), _) => Kind::Body,
                (None, true) => Kind::Prefab,
                (None, false) => Kind::Folder,
            };
            if is_named || outer.is_some_and(|outer| kind > self.objects[outer as usize].kind) {
                here.object = Some(self.objects.len() as u32);
                self.objects.push(Object {
                    root: handle,
                    layer: here.layer,
                    group: outer,
                    kind,
                    has_parts: false,
                });
            }
        }

        if is_caster {
            self.casters.push((handle, here.object));
        }
        if is_solid_collider(node) {
            self.stand_ins.extend(here.object.map(|object| Part {
                node: handle,
                object,
            }));
        } else if let Some(follower) = here.follower {
            self.extras.push((handle, Role::Follows(follower)));
        } else if let Some(object) = here.object.filter(|_| node.global_visibility()) {
            if has_geometry(node) {
                self.parts.push(Part {
                    node: handle,
                    object,
                });
            } else if node.cast::<Pivot>().is_none() && body_type(node).is_none() {
                self.extras.push((
                    handle,
                    Role::Carried {
                        object,
                        bearer: handle,
                    },
                ));
            }
        }
    }

    fn finish(&mut self, graph: &Graph) {
        self.casters
            .sort_unstable_by_key(|(caster, _)| caster.index());

        // A light shaft reaches as far as its caster sees, which must not give its owner away.
        if !self.shafts.is_empty() {
            self.shafts.sort_unstable_by_key(|shaft| shaft.index());
            let is_shaft = |part: &mut Part| {
                self.shafts
                    .binary_search_by_key(&part.node.index(), |it| it.index())
                    .is_ok()
            };
            let shafts = self.parts.extract_if(.., is_shaft);
            self.extras.extend(shafts.map(|Part { node, object }| {
                (
                    node,
                    Role::Carried {
                        object,
                        bearer: node,
                    },
                )
            }));
        }

        // An object is where its meshes are, else where its colliders are, else where its root is.
        self.mark_objects_with_parts(0);
        let drawn = self.parts.len();
        self.parts.extend(
            self.stand_ins
                .iter()
                .filter(|part| !self.objects[part.object as usize].has_parts),
        );
        self.mark_objects_with_parts(drawn);
        let bare = (0..)
            .zip(&self.objects)
            .filter(|(_, object)| !object.has_parts);
        self.parts.extend(bare.map(|(object, it)| Part {
            node: it.root,
            object,
        }));

        self.parts.sort_by_key(|part| part.object);
        self.find_bearers(graph);
        self.has_changed |= self.objects != self.before.0 || self.parts != self.before.1;
    }

    /// A lamp goes with the guard who holds it, not with all the guards in his folder.
    fn find_bearers(&mut self, graph: &Graph) {
        if self.extras.is_empty() {
            return;
        }
        let bearers: FxHashSet<_> = self
            .parts
            .iter()
            .flat_map(|part| self.bearers_of(graph, *part))
            .collect();
        for (_, role) in &mut self.extras {
            if let Role::Carried { object, bearer } = role {
                while !bearers.contains(bearer) && *bearer != self.objects[*object as usize].root {
                    *bearer = graph[*bearer].parent();
                }
            }
        }
    }

    /// A part's node, and those above it that are seen when it is.
    pub(in crate::sight) fn bearers_of(
        &self,
        graph: &Graph,
        part: Part,
    ) -> impl Iterator<Item = Handle<Node>> {
        let top = self
            .with_groups(part.object as usize)
            .last()
            .map(|it| self.objects[it].root);
        std::iter::successors(Some(part.node), move |node| {
            (Some(*node) != top).then(|| graph[*node].parent())
        })
    }

    fn mark_objects_with_parts(&mut self, first: usize) {
        for part in &self.parts[first..] {
            let mut next = Some(part.object);
            while let Some(index) = next {
                let object = &mut self.objects[index as usize];
                next = object.group.filter(|_| !object.has_parts);
                object.has_parts = true;
            }
        }
    }

    /// The places of an object's own parts.
    pub(super) fn parts_of(&self, object: u32) -> Range<usize> {
        let first_of = |object| self.parts.partition_point(|part| part.object < object);
        first_of(object)..first_of(object + 1)
    }

    /// The place of the object that a caster belongs to.
    pub(in crate::sight) fn object_of_caster(&self, caster: Handle<Node>) -> Option<usize> {
        let at = self
            .casters
            .binary_search_by_key(&caster.index(), |(it, _)| it.index())
            .ok()?;
        self.casters[at].1.map(|object| object as usize)
    }

    /// An object, and the groups that it was split from.
    pub(in crate::sight) fn with_groups(&self, object: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(object), |&inner| {
            self.objects[inner].group.map(|group| group as usize)
        })
    }
}
