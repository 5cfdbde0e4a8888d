//! The dimmed picture.

use duskline::{
    layers::LayerId,
    play::Play,
    sight::{Glow, LightCaster, SightView},
};
use duskline_tests::set::*;
use fyrox::{
    core::color::Color,
    graph::SceneGraph,
    scene::{Scene, camera::Projection},
};
use glam::Vec3;

use crate::yard::*;

const LIT: [f32; 3] = [3.0, 0.0, 4.0];
const DARK: [f32; 3] = [-3.0, 0.0, 4.0];

fn undimmed(scene: Scene) -> Shot {
    Shot::take(
        &mut Play::setup()
            .graphics(SIDE, SIDE)
            .without_duskline()
            .start(scene),
    )
}

#[test]
fn sight_is_untouched_and_the_rest_takes_the_chosen_colour() {
    let plain = undimmed(yard(LightCaster::default()));
    let mut play = show(yard(LightCaster::default()));
    let shot = Shot::take(&mut play);
    assert_eq!(shot.color(LIT), plain.color(LIT));
    assert!(
        (10..plain.light(DARK) / 2).contains(&shot.light(DARK)),
        "{}",
        shot.light(DARK)
    );

    change_view(&mut play, |view| {
        *view.dark_color = Color::opaque(200, 0, 0)
    });
    let [red, green, blue] = Shot::take(&mut play).color(DARK);
    assert!(red > 50 && green.max(blue) <= 2, "{red} {green} {blue}");
}

#[test]
fn a_scene_without_sight_is_drawn_as_the_engine_draws_it() {
    let scene = || {
        let mut scene = yard(LightCaster::default());
        let (eye, _) = scene.graph.find_by_name_from_root("Eye").unwrap();
        scene.graph.remove_node(eye);
        scene
    };
    let plain = undimmed(scene());
    assert_eq!(Shot::take(&mut show(scene())).pixels_unlike(&plain), 0);
}

#[test]
fn the_picture_agrees_with_the_query_and_softness_never_passes_a_wall() {
    const SOFTNESS: f32 = 0.5;
    for seed in 0..3 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut scene = yard(
            LightCaster::default()
                .with_radius(5.5)
                .with_softness(SOFTNESS),
        );
        *SightView::of_mut(&mut scene.graph).dark_color = Color::BLACK;
        for _ in 0..8 {
            let place = Vec3::X.rotate_y(random.f32() * 7.0) * (1.5 + 3.0 * random.f32()) + Vec3::Y;
            let shape =
                fyrox::scene::collider::ColliderShape::cuboid(0.1 + 0.5 * random.f32(), 2.0, 0.02);
            let body = blocker(&mut scene.graph, at("Wall", place), shape);
            scene.graph[body].set_rotation_y(random.f32() * 3.0);
        }
        let mut play = show(scene);
        let shot = Shot::take(&mut play);
        let fan = play.script("Eye", |it: &mut LightCaster| it.fan().unwrap().clone());
        let mut outline = Vec::new();
        fan.outline(0.01, &mut outline);
        let full = shot.light([0.1, 0.0, 0.1]);
        let (mut lit, mut soft, mut dark) = (0, 0, 0);
        for cell in 0..SIDE * SIDE {
            let point = (glam::UVec2::new(cell % SIDE, cell / SIDE).as_vec2() + 0.5) / 16.0 - 6.0;
            let light = shot.light([point.x, 0.0, point.y]);
            let from_edge = outline
                .iter()
                .zip(outline.iter().cycle().skip(1))
                .map(|(a, b)| {
                    let along = ((point - *a).dot(*b - *a) / a.distance_squared(*b).max(1e-9))
                        .clamp(0.0, 1.0);
                    point.distance(a.lerp(*b, along))
                });
            // The engine's anti-aliasing spreads an edge by a pixel.
            if !fan.is_within(point, 0.13) {
                assert!(
                    light <= 2,
                    "seed {seed}: {point} is hidden, yet has light {light}"
                );
                dark += 1;
            } else if from_edge.into_iter().all(|it| it > SOFTNESS + 0.15) {
                assert!(
                    light.abs_diff(full) <= 3,
                    "seed {seed}: {point} is seen, yet has light {light} of {full}"
                );
                lit += 1;
            } else if (20..full - 20).contains(&light) {
                soft += 1;
            }
        }
        assert!(
            lit > 1000 && soft > 500 && dark > 1000,
            "{lit} {soft} {dark}"
        );
    }
}

#[test]
fn the_wall_faces_that_the_viewer_sees_are_lit_and_the_others_are_not() {
    let scene = || {
        let mut scene = yard(LightCaster::default());
        let (from_above, _) = scene.graph.find_by_name_from_root("Camera").unwrap();
        scene.graph.remove_node(from_above);
        camera(
            &mut scene.graph,
            [0.0, 7.0, -7.0],
            40.0,
            Projection::default(),
        );
        // The camera sees the side of this one that the viewer does not.
        wall(
            &mut scene.graph,
            "Near wall",
            [2.5, 1.25, -2.0],
            [3.0, 2.5, 0.1],
        );
        scene
    };
    let plain = undimmed(scene());
    let shot = Shot::take(&mut show(scene()));
    for seen in [[-1.0, 0.3, 2.0], [-2.0, 2.2, 2.0], [-5.0, 1.0, 2.0]] {
        assert!(
            shot.light(seen).abs_diff(plain.light(seen)) <= 2,
            "{seen:?}"
        );
    }
    let unseen = [2.5, 1.5, -2.05];
    assert!(shot.light(unseen) < plain.light(unseen) / 2);
}

#[test]
fn a_casters_colour_and_falloff_shade_what_it_sees() {
    let caster = LightCaster::default()
        .with_radius(6.0)
        .with_falloff(1.0)
        .with_color(Color::opaque(255, 160, 160));
    let shot = Shot::take(&mut show(yard(caster)));
    let [near, middle, far] = [0.5, 3.5, 5.3].map(|x| shot.color([x, 0.0, 0.0]));
    assert!(
        near[0] > middle[0] + 10 && middle[0] > far[0] + 10,
        "{near:?} {middle:?} {far:?}"
    );
    assert!(near[0] > near[1] + 30);
}

#[test]
fn a_hidden_guards_cone_shows_inside_the_view_only_when_switched_on() {
    let mut scene = yard(LightCaster::default());
    let guard = person(
        &mut scene.graph,
        "Guard",
        [-3.0, 0.0, 4.5],
        LayerId::LIGHT_ONLY,
    );
    scene.graph[guard].set_rotation_y(std::f32::consts::FRAC_PI_2);
    let cone = LightCaster::default()
        .with_team(1)
        .with_cone_angle(30.0)
        .with_color(Color::RED);
    scene.graph[guard].add_script(cone.with_glow(Glow::WhenSeen));
    let mut play = show(scene);
    assert_eq!(Shot::take(&mut play).red_pixels(), 0);

    play.script("Guard", |it: &mut LightCaster| *it.glow = Glow::Always);
    let shot = Shot::take(&mut play);
    let is_tinted = |point| shot.color(point)[0] > shot.color(point)[1] + 20;
    assert!(is_tinted([2.0, 0.0, 4.5]));
    assert!(!is_tinted([-1.0, 0.0, 4.5]) && !is_tinted([2.0, 0.0, 0.0]));
}

#[test]
fn the_picture_survives_a_resize_a_new_context_and_a_new_scene() {
    let scene = || {
        let mut scene = yard(LightCaster::default());
        *SightView::of_mut(&mut scene.graph).fog_of_war = true;
        person(
            &mut scene.graph,
            "Guard",
            [0.0, 0.0, 5.0],
            LayerId::LIGHT_ONLY,
        );
        scene
    };
    let mut play = show(scene());
    let first = Shot::take(&mut play);
    assert!(first.is_red([0.2, 1.8, 5.0]) && !first.is_red([-0.2, 1.8, 5.0]));

    let wide = Shot::take(play.resize(2 * SIDE, SIDE));
    assert!(wide.is_red([0.2, 1.8, 5.0]) && !wide.is_red([-0.2, 1.8, 5.0]));
    assert!(wide.light(DARK) <= 2 && wide.light(LIT) == first.light(LIT));

    play.resize(SIDE, SIDE)
        .destroy_graphics()
        .step(2)
        .create_graphics()
        .step(1);
    assert_eq!(Shot::take(&mut play).pixels_unlike(&first), 0);
    assert_eq!(
        Shot::take(play.change_scene(scene())).pixels_unlike(&first),
        0
    );
}

#[test]
fn rays_are_drawn_in_red_and_green_and_do_not_pile_up() {
    let mut caster = LightCaster::default().with_radius(5.0);
    (*caster.draw_red_rays, *caster.draw_green_rays) = (true, true);
    let mut scene = yard(caster);
    wall(&mut scene.graph, "Post", [2.0, 0.6, -2.0], [0.5, 1.2, 0.5]);
    let mut play = show(scene);
    let shot = Shot::take(&mut play);
    let count = |color: [u8; 3]| shot.image.pixels().filter(|it| it.0[..3] == color).count();
    assert!(count([255, 0, 0]) > 10 && count([0, 255, 0]) > 10);
    assert_eq!(
        play.draw()
            .step(1)
            .scene(|scene| scene.drawing_context.lines.len()),
        0
    );
}

#[test]
fn no_fan_falls_on_the_empty_background() {
    let mut scene = yard(
        LightCaster::default()
            .with_radius(4.0)
            .with_glow(Glow::Always),
    );
    scene.rendering_options.clear_color = Some(Color::opaque(90, 90, 90));
    let (floor, _) = scene.graph.find_by_name_from_root("Floor").unwrap();
    scene.graph.remove_node(floor);
    let shot = Shot::take(&mut show(scene));
    assert!(
        shot.light([1.0, 0.0, 0.0])
            .abs_diff(shot.light([5.0, 0.0, -5.0]))
            <= 2
    );
}
