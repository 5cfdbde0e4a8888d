//! Conversions between Fyrox's nalgebra and colours, and the glam of the engine-free crates.

use fyrox::core::{
    algebra::{Matrix4, Vector2, Vector3, Vector4},
    color::Color,
};
use glam::{Mat4, Vec2, Vec3, Vec4};

/// A nalgebra value that glam has a type for.
pub trait ToGlam {
    /// glam's type.
    type Glam;
    /// The same value in glam.
    fn to_glam(&self) -> Self::Glam;
}

/// A glam value that nalgebra has a type for.
pub trait ToFyrox {
    /// nalgebra's type.
    type Fyrox;
    /// The same value in nalgebra.
    fn to_fyrox(&self) -> Self::Fyrox;
}

macro_rules! pairs {
    ($($fyrox:ty = $glam:ty, $array:ty;)*) => {$(
        impl ToGlam for $fyrox {
            type Glam = $glam;
            #[inline]
            fn to_glam(&self) -> $glam {
                bytemuck::cast(self.data.0)
            }
        }

        impl ToFyrox for $glam {
            type Fyrox = $fyrox;
            #[inline]
            fn to_fyrox(&self) -> $fyrox {
                bytemuck::cast::<$glam, $array>(*self).into()
            }
        }
    )*};
}

pairs! {
    Vector2<f32> = Vec2, [f32; 2];
    Vector3<f32> = Vec3, [f32; 3];
    Vector4<f32> = Vec4, [f32; 4];
    Matrix4<f32> = Mat4, [[f32; 4]; 4];
}

/// A colour as the editor's picker shows it (sRGB), as linear light.
pub fn linear_rgb(color: Color) -> Vec3 {
    color.srgb_to_linear_f32().xyz().to_glam()
}
