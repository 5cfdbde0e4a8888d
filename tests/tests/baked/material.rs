//! The Lambert material against its formula, and other materials under a bake.

use std::f32::consts::PI;

use duskline::baked::{Lambert, LightMode};
use duskline_baked::to_linear;
use fyrox::{
    core::color::Color,
    material::{Material, MaterialResource},
    resource::{
        gltf::material::GLTF_SHADER,
        texture::{
            Texture, TextureKind, TextureMinificationFilter, TexturePixelKind, TextureResource,
        },
    },
    scene::{
        base::BaseBuilder,
        terrain::{Layer, TerrainBuilder},
    },
};
use glam::Vec3;

use crate::{
    level::{ALBEDO, GREY, Level, grey},
    picture::{Picture, assert_black, assert_near, start},
};

fn plain_texture([r, g, b]: [u8; 3]) -> TextureResource {
    let kind = TextureKind::Rectangle {
        width: 1,
        height: 1,
    };
    let mut texture =
        Texture::from_bytes(kind, TexturePixelKind::RGBA8, vec![r, g, b, 255]).unwrap();
    texture.set_minification_filter(TextureMinificationFilter::Linear);
    TextureResource::new_embedded(texture)
}

#[test]
fn lambert_follows_its_formula_with_and_without_a_bake() {
    const AMBIENT: Color = Color::opaque(90, 90, 90);
    let ambient = AMBIENT.srgb_to_linear_f32().x;
    let texel = [200, 188, 170];
    let level = |degrees| {
        let mut level = Level::with_ambient(AMBIENT);
        level.floor(
            Lambert::new(Color::WHITE)
                .with_texture(plain_texture(texel))
                .build(),
        );
        level.sun(degrees, 2.0);
        let lamp = level.lamp([0.0, 2.0, -2.5], 3.0, 1.0);
        level.mode(lamp, LightMode::RealTime);
        level.skinned([-2.0, 1.0, 2.0], 1.0);
        level.mover("Board", [0.0, 1.0, 2.0], [1.5, 0.05, 1.5]);
        level
    };
    let mut play = start(Level::dark().scene);
    for (degrees, is_baked) in [(5.0f32, false), (60.0, false), (60.0, true)] {
        let level = level(degrees);
        let picture = Picture::of_next(
            &mut play,
            if is_baked { level.baked() } else { level.scene },
        );
        let sun = 2.0 * degrees.to_radians().cos() / PI;
        let lamp = (1.0 - 4.0 / 9.0) / PI;
        let albedo = to_linear(texel);
        assert_near(
            picture.at([-3.0, 0.0, 0.0]),
            albedo * (sun + ambient),
            "the sun",
        );
        assert_near(
            picture.at([0.0, 0.0, -2.5]),
            albedo * (sun + lamp + ambient),
            "a second light",
        );
        assert_near(
            picture.at([-2.0, 1.5, 2.0]),
            Vec3::splat(ALBEDO * (sun + ambient)),
            "skinned",
        );
        if degrees == 60.0 {
            assert_near(picture.at([1.9, 0.0, 2.0]), albedo * ambient, "in shadow");
        }
    }
}

#[test]
fn standard_and_gltf_materials_take_the_bake_and_terrain_keeps_its_sky() {
    let mut gltf = Material::from_shader(GLTF_SHADER.resource());
    gltf.set_property("metallicFactor", 0.0f32);
    gltf.set_property(
        "emissionStrength",
        fyrox::core::algebra::Vector3::<f32>::zeros(),
    );
    let mut level = Level::with_ambient(Color::opaque(90, 90, 90));
    let sun = level.sun(0.0, 1.5);
    level.mode(sun, LightMode::Baked);
    let places = [-2.5, 0.0, 2.5];
    for (x, mut material) in
        places
            .into_iter()
            .zip([Material::standard(), Material::standard_two_sides(), gltf])
    {
        material.set_property("diffuseColor", GREY);
        level.block(
            "Tile",
            [x, -0.1, -2.0],
            [2.0, 0.2, 2.0],
            MaterialResource::new_embedded(material),
        );
    }
    let terrain = TerrainBuilder::new(BaseBuilder::new())
        .with_layers(vec![Layer::default()])
        .with_width_chunks(0..1)
        .with_length_chunks(0..1);
    terrain.build(&mut level.scene.graph);

    let mut unbaked = level.scene.clone();
    unbaked.graph[sun].set_visibility(false);
    let mut play = start(unbaked);
    let on_terrain = Picture::of(&mut play).at([2.0, 0.0, 2.0]);
    let picture = Picture::of_next(&mut play, level.baked());
    let sky = Color::opaque(90, 90, 90).srgb_to_linear_f32().x;
    assert_near(on_terrain, Vec3::splat(sky), "unbaked terrain");
    for x in places {
        assert_near(
            picture.at([x, 0.0, -2.0]),
            Vec3::splat(ALBEDO * (1.5 / PI + sky)),
            "a tile",
        );
    }
    assert_near(picture.at([2.0, 0.0, 2.0]), on_terrain, "white terrain");
}

#[test]
fn a_glowing_panel_keeps_its_colour_and_lights_the_floor() {
    let mut level = Level::dark();
    level.floor(grey());
    let blue = Lambert::new(Color::BLACK).with_glow(Color::opaque(0, 128, 255), 4.0);
    level.block("Panel", [0.0, 0.5, 0.0], [1.0; 3], blue.build());
    let picture = Picture::of(&mut start(level.baked()));
    let (panel, near, far) = (
        picture.at([0.0, 1.0, 0.0]),
        picture.at([1.2, 0.0, 0.0]),
        picture.at([3.0, 0.0, 0.0]),
    );
    assert!(
        panel.z > 0.5 && panel.y < panel.z / 2.0 && panel.x < 0.01,
        "{panel}"
    );
    assert!(
        near.z > 0.1 && near.z > 4.0 * far.z && near.x < 0.01,
        "{near} {far}"
    );
}

#[test]
fn a_red_wall_bleeds_onto_the_floor_and_its_shadow_is_soft() {
    let mut level = Level::dark();
    level.floor(grey());
    level.block(
        "Wall",
        [0.0, 1.0, 0.0],
        [0.2, 2.0, 7.0],
        Lambert::new(Color::opaque(230, 20, 20)).build(),
    );
    let sun = level.sun(45.0, 2.0);
    level.script(
        sun,
        duskline::baked::BakedLight::new(LightMode::Baked).with_size(1.0),
    );
    let picture = Picture::of(&mut start(level.baked()));
    let beside = picture.at([-0.5, 0.0, 0.0]);
    assert!(beside.x > 1.2 * beside.z, "{beside}");
    let [shadow, edge, lit] = [1.0, 2.1, 3.2].map(|x| picture.at([x, 0.0, 0.0]).z);
    assert!(
        shadow < 0.05 * lit && (0.25..0.75).contains(&(edge / lit)),
        "{shadow} {edge} {lit}"
    );
}

#[test]
fn the_sky_counts_once_and_not_at_all_in_a_sealed_room() {
    let open = || {
        let mut level = Level::outdoors();
        level.floor(grey());
        level
    };
    let mut play = start(open().scene);
    let unbaked = Picture::of(&mut play).at([1.0, 0.0, 1.0]);
    let baked = Picture::of_next(&mut play, open().baked()).at([1.0, 0.0, 1.0]);
    // The engine averages the sky in sRGB and with few samples, so its own figure is rough.
    assert!(
        (0.85..1.15).contains(&(baked.y / unbaked.y)),
        "{baked} {unbaked}"
    );

    let mut sealed = open();
    sealed.walls(7.0);
    sealed.block("Roof", [0.0, 7.0, 0.0], [8.4, 0.4, 8.4], grey());
    sealed.mover("Crate", [0.0, 0.5, 0.0], [1.0; 3]);
    let picture = Picture::of_next(&mut play, sealed.baked());
    assert_black(picture.at([2.0, 0.0, 2.0]), "the floor");
    assert_black(picture.at([0.0, 1.0, 0.0]), "a moving crate");
}

#[test]
fn a_dark_gradient_has_no_bands() {
    // Exposure lifts the frame's lowest steps to where a screenshot can tell them apart.
    let mut level = Level::dark();
    level.floor(grey());
    let lamp = level.lamp([-4.0, 4.0, 0.0], 12.0, 0.03);
    level.mode(lamp, LightMode::Baked);
    let mut play = start(level.baked());
    let camera = play.node("Camera");
    play.scene(|scene| {
        let exposure = fyrox::scene::camera::Exposure::Manual(40.0);
        scene.graph[camera].as_camera_mut().set_exposure(exposure);
    });
    play.context(|context, _| {
        let renderer = &mut context.graphics_context.as_initialized_mut().renderer;
        let mut settings = renderer.get_quality_settings();
        // At this exposure it would take the dither for edges.
        settings.fxaa = false;
        renderer.set_quality_settings(&settings).unwrap();
    });
    let picture = Picture::of(&mut play);
    // Each column's light, in steps of the frame.
    let column = |x| Vec::from_iter((72..88).map(|y| picture.pixel(x, y).y / 40.0 * 1023.0));
    let columns = Vec::from_iter((20..140).map(column));
    let mean =
        |columns: &[Vec<f32>]| columns.concat().iter().sum::<f32>() / (16 * columns.len()) as f32;
    let means = Vec::from_iter(columns.chunks(8).map(mean));
    let range = (means[0] - means[14]).abs();
    assert!(
        (2.0..6.0).contains(&range),
        "the gradient spans {range} steps"
    );
    // Between bands, light would climb a whole step at once and then stay level.
    let climbs = Vec::from_iter(means.windows(2).map(|pair| (pair[0] - pair[1]).abs()));
    assert!(
        climbs[2..12]
            .iter()
            .all(|climb| (0.05..0.5).contains(climb)),
        "{climbs:?}"
    );
}
