//! Line of sight: who sees what, and the picture of it.
//!
//! | Script | Job |
//! |---|---|
//! | [`LightCaster`] | Sees from its node |
//! | [`SightView`] | Whose sight is drawn, the colour of the dark, and fog of war |
//! | [`FollowOwner`] | Shows a name tag or plays a sound only while its owner is seen |
//! | [`SecondCamera`] | Shows a second world through the light |
//!
//! Scripts ask [`sees`], or subscribe to [`Seen`] and [`Lost`]. None of it needs graphics.

mod audience;
mod caster;
mod crowd;
mod fan_mesh;
mod follow_owner;

mod minimap;
mod physics;
mod picture;
mod plane;
mod query;
mod rays;
mod region;
mod reports;
mod roll;
mod second_camera;
mod sighting;
mod stir;
mod targets;
mod view;
mod vision;
mod walls;

pub use caster::{Glow, LightCaster, Method};
pub use duskline_sight::{Fan, Fog};
pub use follow_owner::FollowOwner;
pub use minimap::Minimap;
pub use plane::Plane;
pub use query::{Lost, Seen, nearly_sees, sees};
pub use second_camera::{SecondCamera, add_second_camera, screen_texture_material};
pub use sighting::CastRay;
pub use view::{SightView, Viewpoint};
pub(crate) use vision::Vision;
pub use walls::outline_of;

use fyrox::{
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    script::constructor::ScriptConstructorContainer,
};

pub(crate) fn register(scripts: &ScriptConstructorContainer) {
    scripts
        .add::<LightCaster>("Light Caster")
        .add::<SightView>("Sight View")
        .add::<FollowOwner>("Follow Owner")
        .add::<SecondCamera>("Second Camera");
}

pub(crate) fn register_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.register_inheritable_enum::<Plane, _>();
    editors.register_inheritable_enum::<Method, _>();
    editors.register_inheritable_enum::<Glow, _>();
    editors.register_inheritable_enum::<Viewpoint, _>();
}
