//! A starter kit, so that a level needs no Rust: a player, a camera, guards, doors and a goal.
//!
//! Each has a script, and a function that builds the whole object under a graph's root, at the
//! origin. On [`Plane::XZ`](crate::sight::Plane) they have 3D bodies, and on XY 2D ones.
//!
//! ```
//! use duskline::{kit, sight::Plane};
//! use fyrox::scene::Scene;
//!
//! let mut scene = Scene::new();
//! let graph = &mut scene.graph;
//! kit::player(graph, Plane::XZ);
//! kit::camera(graph, Plane::XZ);
//! let guard = kit::guard(graph, Plane::XZ, &[[6.0, 0.0]]);
//! graph[guard].set_position_xyz(-3.0, 0.0, 8.0);
//! let goal = kit::goal(graph, Plane::XZ);
//! graph[goal].set_position_xyz(0.0, 0.0, 12.0);
//! assert_eq!(kit::outcome(graph), kit::Outcome::Playing);
//! ```

mod camera;
mod door;
mod figures;
mod goal;
mod guard;
mod hud;
mod player;
mod round;
mod scanner;
mod screens;
mod starter;
mod switch;
mod walker;

pub use camera::{FollowCamera, camera};
pub use door::{Door, DoorSize, door};
pub use goal::{Goal, goal};
pub use guard::{Guard, guard};
pub use hud::Hud;
pub(crate) use player::way_on_screen;
pub use player::{Outcome, Player, outcome, player};
pub(crate) use round::Rounds;
pub use scanner::{Scanner, scanner};
pub use starter::starter_level;
pub use switch::{Switch, switch};

use fyrox::script::constructor::ScriptConstructorContainer;

pub(crate) fn register(scripts: &ScriptConstructorContainer) {
    scripts
        .add::<Door>("Door")
        .add::<FollowCamera>("Follow Camera")
        .add::<Goal>("Goal")
        .add::<Guard>("Guard")
        .add::<Hud>("Hud")
        .add::<Player>("Player")
        .add::<Scanner>("Scanner")
        .add::<Switch>("Switch");
}
