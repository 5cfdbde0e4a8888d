use std::sync::OnceLock;

use fyrox::{
    asset::untyped::ResourceKind,
    core::Uuid,
    material::shader::{Shader, ShaderResource},
};

/// A `.shader` file that is compiled into this crate.
pub struct EmbeddedShader {
    file: &'static str,
    text: &'static str,
    uuid: Uuid,
    resource: OnceLock<ShaderResource>,
}

impl EmbeddedShader {
    pub(crate) const fn new(file: &'static str, text: &'static str, uuid: Uuid) -> Self {
        Self {
            file,
            text,
            uuid,
            resource: OnceLock::new(),
        }
    }

    /// The file's text with each `#include` line filled in, since Fyrox has no includes.
    pub fn source(&self) -> String {
        // Last to first, so that an include can itself include those above it in the list.
        crate::INCLUDES
            .iter()
            .rev()
            .fold(self.text.to_owned(), |text, (name, glsl)| {
                text.replace(&format!("#include \"{name}\""), glsl)
            })
    }

    /// The one shared resource of this shader, parsed on first use.
    pub fn resource(&self) -> ShaderResource {
        let parse = || {
            let shader = Shader::from_string(&self.source())
                .unwrap_or_else(|error| panic!("{} is not a shader: {error}", self.file));
            // An `Embedded` resource would be copied into every scene that uses it.
            ShaderResource::new_ok(self.uuid, ResourceKind::External, shader)
        };
        self.resource.get_or_init(parse).clone()
    }
}

/// Declares a static for each shader file, and a list of them all.
macro_rules! shaders {
    (
        $(#[$list_doc:meta])* $list:ident:
        $($(#[$doc:meta])* $name:ident = $file:literal, $uuid:literal;)*
    ) => {
        $(
            $(#[$doc])*
            pub static $name: EmbeddedShader = EmbeddedShader::new(
                $file,
                include_str!(concat!("../", $file)),
                fyrox::core::uuid::uuid!($uuid),
            );
        )*
        $(#[$list_doc])*
        pub static $list: &[&EmbeddedShader] = &[$(&$name),*];
    };
}
pub(crate) use shaders;
