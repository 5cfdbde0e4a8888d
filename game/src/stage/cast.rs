use std::any::{Any, TypeId};

use fyrox::{scene::graph::Graph, script::constructor::ScriptConstructorContainer};

use super::{Census, Feature, Host};

/// A scene's features, in order. In a game each sleeps, and costs nothing, until one of its scripts
/// first appears.
pub(super) struct Cast {
    members: Vec<Member>,
    census: Census,
}

pub(super) struct Member {
    feature: Box<dyn Feature>,
    /// The scripts that wake it, or none once it is awake.
    waits_for: Vec<TypeId>,
}

impl Member {
    /// A feature that waits for any of the scripts that `register` adds.
    pub(super) fn of<F: Feature + Default>(
        register: impl FnOnce(&ScriptConstructorContainer),
    ) -> Self {
        let scripts = ScriptConstructorContainer::new();
        register(&scripts);
        let waits_for = scripts
            .map()
            .values_mut()
            .map(|it| (it.constructor)().as_any_ref().type_id())
            .collect();
        Self {
            feature: Box::new(F::default()),
            waits_for,
        }
    }
}

impl Default for Cast {
    fn default() -> Self {
        Self {
            members: super::features(),
            census: Census::default(),
        }
    }
}

impl Cast {
    /// Takes the census, and tells the features that are or now become awake.
    pub(super) fn call(&mut self, graph: &mut Graph, host: Host) {
        self.census.take(graph);
        for member in &mut self.members {
            if host != Host::Game
                || member
                    .waits_for
                    .iter()
                    .any(|script| !self.census.list(*script).is_empty())
            {
                member.waits_for.clear();
            }
            if member.waits_for.is_empty() {
                member.feature.read_census(graph, &self.census);
            }
        }
    }

    pub(super) fn awake(&mut self) -> impl DoubleEndedIterator<Item = &mut dyn Feature> {
        self.members
            .iter_mut()
            .filter(|it| it.waits_for.is_empty())
            .map(|it| &mut *it.feature)
    }

    /// The feature of type `F`, which this wakes.
    pub(super) fn find<F: Feature>(&mut self) -> Option<&mut F> {
        self.members.iter_mut().find_map(|member| {
            let feature = (&mut *member.feature as &mut dyn Any).downcast_mut()?;
            member.waits_for.clear();
            Some(feature)
        })
    }

    pub(super) fn add_first<F: Feature + Default>(&mut self) {
        self.members.insert(0, Member::of::<F>(|_| {}));
    }
}
