//! Line of sight in the real engine: what casters see, and what the picture shows.

mod flat;
mod fog;
mod height;
mod hiding;
mod messages;
mod picture;
mod shafts;
mod steady;
mod teams;
mod walls;
mod yard;
