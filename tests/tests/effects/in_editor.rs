use duskline_tests::editor::Session;

#[test]
fn the_inspector_shows_every_field() {
    let mut editor = Session::start();
    editor.menu(&["File", "New Scene"]);
    for (object, fields) in [
        (
            "Scanline",
            "Reach,Sweep,Direction,Line Color,Trail Color,Speed,Line Size,Trail Size,Interval,\
             Offset,Range,Paused,Albedo Texture,Smoothness,Metallic",
        ),
        (
            "Searchlight",
            "Cover,Follow,Target,Center,Radius,Edge Width,Ambient,Intensity,Color",
        ),
        (
            "AR Camera",
            "Recording,Looped,Show Planes,Normal Brightness,Light Smoothing,Strength,Softness,\
             Light,Samples,Shutter,Cut Speed,Cut Turn Speed",
        ),
        ("Drone", "Speed,Response,Color Strength"),
    ] {
        let texts = editor
            .menu(&["Create", "Duskline", object])
            .frames(2)
            .texts();
        for field in fields.split(',') {
            assert!(
                texts.iter().any(|text| text == field),
                "{object} lacks {field}"
            );
        }
        assert!(!editor.shows("Property Editor Is Missing"), "{object}");
    }
}
