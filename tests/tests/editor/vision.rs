//! Live vision and the player's view.

use crate::{designer::*, inspect::*};
use duskline::sight::LightCaster;
use duskline_tests::editor::{Session, in_own_process};
use fyrox::gui::message::ButtonState;

fn area(editor: &mut Session) -> f64 {
    editor.graph(|graph| {
        graph
            .linear_iter()
            .find_map(|node| node.try_get_script::<LightCaster>()?.fan())
            .unwrap()
            .area()
    })
}

/// How many triangles the interface has just drawn.
fn drawn(editor: &mut Session) -> usize {
    editor.frames(2).with(|editor| {
        editor
            .engine
            .user_interfaces
            .first()
            .drawing_context
            .get_triangles()
            .len()
    })
}

#[test]
fn the_fan_follows_a_wall_while_it_is_dragged() {
    let mut editor = one_room();
    create_at(&mut editor, "Light Caster", [1.0, -1.0]);
    assert!((area(&mut editor) - 7.8 * 5.8).abs() < 0.01);
    editor.click(&["Wall Tool"]).click(&["Reshape"]);
    editor
        .hover([4.0, TOP, 0.0])
        .button(ButtonState::Pressed)
        .hover([6.0, TOP, 0.0]);
    assert!((area(&mut editor) - 9.8 * 5.8).abs() < 0.01);
    editor.button(ButtonState::Released);
    assert_eq!(selected(&mut editor), ["Room"]);

    let corner = editor.frames(2).pixel([5.9, 0.0, 2.9]);
    let is_drawn = editor.with(move |editor| {
        // The overlay's own space starts at the viewer's corner.
        let corner = corner
            - editor
                .scene_viewer
                .frame_bounds(editor.engine.user_interfaces.first())
                .position;
        let vertices = editor
            .engine
            .user_interfaces
            .first()
            .drawing_context
            .get_vertices();
        vertices
            .iter()
            .any(|vertex| (vertex.pos - corner).norm() < 0.5)
    });
    assert!(is_drawn, "the fan is drawn into the room's corner");

    let without = drawn(&mut editor);
    assert!(
        drawn(editor.click(&["Rays"])) >= without + 16,
        "two rays to each corner, though the wall is selected"
    );
}

#[test]
fn the_players_view_shows_the_game_and_leaves_no_trace() {
    in_own_process(|| {
        let mut editor = Session::with_window();
        editor.set_drawing(false);
        editor
            .menu(&["File", "New Scene"])
            .menu(&["Create", "Duskline", "Starter Level"])
            .save_as("data/plain.rgs");
        let (by_player, by_guard, guard) = ([2.0, 0.0, -1.0], [-5.0, 0.0, 6.0], [-0.5, 0.9, 8.0]);
        let wall = [4.0, 2.0, 0.0];
        let look = |editor: &mut Session| {
            editor.set_drawing(true).frames(2);
            let colours = [by_player, by_guard, guard, wall].map(|point| editor.color_at(point));
            editor.set_drawing(false);
            colours
        };
        let plain = look(&mut editor);

        editor.click(&["Player's View"]);
        let shown = look(&mut editor);
        let differ = |a: [u8; 3], b: [u8; 3]| (0..3).map(|i| a[i].abs_diff(b[i])).max().unwrap();
        assert!(
            differ(shown[0], plain[0]) < 8,
            "in sight: {shown:?} {plain:?}"
        );
        assert!(
            shown[1][0] + 20 < plain[1][0],
            "out of sight: {shown:?} {plain:?}"
        );
        assert!(
            differ(plain[2], plain[1]) > 20 && differ(shown[2], shown[1]) < 12,
            "the guard is gone: {shown:?} {plain:?}"
        );

        editor
            .menu(&["Duskline", "Layers"])
            .click(&["Layer: Walls", "Show"]);
        assert!(
            differ(look(&mut editor)[3], shown[3]) > 10,
            "the wall is hidden"
        );
        assert!(!editor.is_dirty());
        editor.save_as("data/previewed.rgs");
        let [plain, previewed] = ["data/plain.rgs", "data/previewed.rgs"]
            .map(|path| std::fs::read_to_string(editor.path(path)).unwrap());
        let first = plain.lines().zip(previewed.lines()).find(|(a, b)| a != b);
        assert!(plain == previewed, "{first:?}");
    });
}
