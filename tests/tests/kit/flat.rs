//! How a 2D level looks with nothing but defaults: no light, and the engine's own sky.

use duskline::{
    kit,
    play::{Play, RgbaImage},
    sight::Plane,
    walls::{self, Wall},
};
use duskline_tests::set::{at, camera, flat};
use fyrox::{
    core::color::Color,
    scene::{Scene, dim2::rectangle::RectangleBuilder},
};

/// Ten pixels to a metre, round the origin.
fn picture(mut scene: Scene) -> RgbaImage {
    camera(&mut scene.graph, [0.0, 0.0, -5.0], 0.0, flat(4.0));
    Play::setup().graphics(80, 80).start(scene).screenshot()
}

fn add_wall(scene: &mut Scene) {
    let wall = Wall::through([[-3.0, 2.0], [3.0, 2.0]]).with_thickness(0.6);
    wall.with_plane(Plane::XY)
        .build(&mut scene.graph, walls::flat_material());
}

#[test]
fn walls_stand_out_from_the_floor_and_a_guard_has_his_colours() {
    let mut scene = Scene::new();
    add_wall(&mut scene);
    walls::floor(&mut scene.graph, Plane::XY, [-4.0; 2], [4.0; 2]);
    let guard = kit::guard(&mut scene.graph, Plane::XY, &[]);
    scene.graph[guard].remove_all_scripts();
    let picture = picture(scene);
    assert!(picture[(40, 20)][1] + 60 < picture[(40, 70)][1]);
    assert!(picture.pixels().any(|it| it[0] > 180 && it[2] < 90));
}

#[test]
fn a_wall_shows_over_a_backdrop_at_the_same_depth() {
    for y in [-3.0, 3.0] {
        let mut scene = Scene::new();
        let backdrop = RectangleBuilder::new(at("Backdrop", [0.0, y, 0.0]))
            .with_color(Color::RED)
            .build(&mut scene.graph);
        scene.graph[backdrop].set_scale_xyz(20.0, 20.0, 1.0);
        add_wall(&mut scene);
        let picture = picture(scene);
        assert!((15..65).all(|x| picture[(x, 20)][2] > picture[(x, 20)][0]));
        assert!(picture[(40, 70)][0] > picture[(40, 70)][2]);
    }
}
