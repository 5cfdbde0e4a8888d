//! Exact 2D visibility: walls in, fans out. It needs no game engine.
//!
//! Index a level's [`Walls`] once, then [`look`](Walls::look) from any [`Viewer`] to fill a [`Fan`],
//! which answers gameplay's questions and gives the shape to draw.
//!
//! ```
//! use duskline_sight::{Fan, Viewer, Walls, glam::vec2};
//!
//! let mut walls = Walls::from_polylines([
//!     [vec2(2.0, -9.0), vec2(2.0, -1.0)],
//!     [vec2(2.0, 1.0), vec2(2.0, 9.0)],
//! ])?;
//! let player = Viewer::at(vec2(0.0, 0.0)).with_radius(15.0);
//! let mut fan = Fan::default(); // Reused, so a frame allocates nothing.
//!
//! walls.look(player, &mut fan);
//! assert!(fan.contains(vec2(6.0, 0.0))); // Through the doorway.
//! assert!(!fan.contains(vec2(6.0, 4.0))); // Behind the wall...
//! assert!(fan.touches_circle(vec2(6.0, 4.0), 1.0)); // ...but a shoulder shows.
//!
//! // Doors and crates come, move and go with no rebuild.
//! let door = walls.add(&[[vec2(2.0, -1.0), vec2(2.0, 1.0)]])?;
//! walls.look(player, &mut fan);
//! assert!(!fan.contains(vec2(6.0, 0.0)));
//! walls.set(door, &[[vec2(2.0, 1.0), vec2(2.0, 3.0)]])?;
//! assert!(walls.is_clear(vec2(0.0, 0.0), vec2(6.0, 0.0)));
//! # Ok::<(), duskline_sight::SightError>(())
//! ```
//!
//! A guard has a cone, and notices what is close behind him:
//!
//! ```
//! use duskline_sight::{Fan, Viewer, Walls, glam::{Vec2, vec2}};
//!
//! let guard = Viewer::at(Vec2::ZERO)
//!     .with_radius(10.0)
//!     .with_cone(Vec2::X, 60f32.to_radians())
//!     .with_near_radius(1.5);
//! let mut fan = Fan::default();
//! Walls::default().look(guard, &mut fan);
//! assert!(fan.contains(vec2(8.0, 1.0)) && fan.contains(vec2(-1.0, 0.0)));
//! assert!(!fan.contains(vec2(-2.0, 0.0)));
//! ```
//!
//! [`Shapes`] finds which of thousands of objects a fan sees, [`Fog`] remembers where fans have been,
//! [`Level`] reads and writes level files, and [`limits`] says how large everything may be.
//!
//! # By symptom
//!
//! - **The area is infinite.** Walls do not enclose the viewer. Give it a [radius](Viewer::with_radius).
//! - **The viewer sees only its own body.** Closed walls block from inside too. [Ignore](Viewer::ignoring) that wall.
//! - **A viewer on a wall sees the wrong side.** It always sees the side towards +x; see [`Viewer`].
//! - **Fans grow slow as the game goes on.** Thousands of [loose](Walls::loose_segments) walls are in view. Build new [`Walls`] from them.

mod angle;
mod box_tree;
mod changes;
mod error;
mod fan;
mod file;
mod fog;
mod hull;
mod index;
mod level;
pub mod limits;
mod loose;
mod rect;
mod segment;
mod shapes;
mod viewer;
mod walls;

pub use error::SightError;
pub use fan::{Fan, RayHit, Wedge};
pub use fog::Fog;
pub use glam;
pub use hull::convex_hull;
pub use level::Level;
pub use segment::Segment;
pub use shapes::Shapes;
pub use viewer::Viewer;
pub use walls::{WallId, Walls};
