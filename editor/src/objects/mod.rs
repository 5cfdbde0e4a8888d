//! Lets a wall or one of the kit's objects, each a dozen nodes, be handled as one thing.

mod folding;
mod picking;

pub(crate) use folding::Folding;
pub(crate) use picking::Picking;

use duskline::kit::{Door, Goal, Guard, Player, Switch};
use fyrox::scene::node::Node;

fn is_kit_object(node: &Node) -> bool {
    node.has_script::<Player>()
        || node.has_script::<Guard>()
        || node.has_script::<Door>()
        || node.has_script::<Goal>()
        || node.has_script::<Switch>()
}
