//! Duskline in somebody else's game: a new project from `fyrox-template`, outside the checkout.
//!
//! The project is given this workspace's lock file and profile, so that it uses the engine that is
//! built already. Nothing else sets it apart from a user's.
#![cfg(unix)]

#[path = "added/coin.rs"]
mod coin;
mod project;
mod sources;

use duskline::{baked::Lightmaps, kit, play::Play, sight::Plane};
use fyrox::{core::visitor::Visitor, scene::Scene};
use project::{Project, run};
use sources::Source;
use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    sync::mpsc::channel,
    time::Duration,
};

const LEVEL: &str = "data/scene.rgs";

/// What the Create menu's starter level leaves, with a script of the game's own on the goal.
fn design_level(project: &Project) {
    let mut scene = Scene::new();
    kit::starter_level(&mut scene.graph, Plane::XZ);
    let mut nodes = scene.graph.pair_iter_mut();
    let (_, goal) = nodes.find(|(_, node)| node.name() == "Goal").unwrap();
    goal.add_script(coin::Coin {
        worth: 7,
        frames: 0,
    });
    drop(nodes);
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).unwrap();
    visitor
        .save_ascii_to_file(project.root.join(LEVEL))
        .unwrap();
}

fn design_bake_and_play(source: &Source) -> Project {
    let project = Project::new(source);
    design_level(&project);
    run(project
        .cargo("run --package editor -- bake --quality draft")
        .arg(LEVEL));
    let report = run(&mut project.cargo("test --package executor --test level"));
    assert!(report.contains("1 passed"), "{report}");
    project
}

fn install_command(source: &Source) {
    let root = source.folder.join("installed");
    let mut install = project::cargo(&source.folder, "install --locked --force --root");
    // Optimising would take minutes and prove nothing more.
    install.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
    run(source.command(install.arg(&root)));
    let level = source.folder.join("room.json");
    fs::write(
        &level,
        r#"{"walls": [[[0,0],[4,0],[4,3],[0,3],[0,0]]], "viewers": [[1,1]]}"#,
    )
    .unwrap();
    let answer = run(Command::new(root.join("bin/duskline"))
        .arg("sight")
        .arg(level)
        .arg("--json"));
    let answer: serde_json::Value = serde_json::from_str(&answer).unwrap();
    assert!(
        (answer["areas"][0].as_f64().unwrap() - 12.0).abs() < 1e-4,
        "{answer}"
    );
}

/// Runs a game until it has drawn with sight and a bake, and returns the errors that it logged.
fn errors_of_game_in(folder: &Path) -> Vec<String> {
    let mut command = Command::new(folder.join("executor"));
    let mut game = command
        .current_dir(folder)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (log, (sender, lines)) = (BufReader::new(game.stdout.take().unwrap()), channel());
    std::thread::spawn(move || {
        log.lines()
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(line))
    });
    let mut awaited = vec![".bake was loaded successfully", "DusklineSightDim"];
    let mut errors = Vec::new();
    while !awaited.is_empty()
        && let Ok(line) = lines.recv_timeout(Duration::from_secs(120))
    {
        awaited.retain(|words| !line.contains(words));
        if line.starts_with("[ERROR]") && !line.contains("audio") {
            errors.push(line);
        }
    }
    game.kill().unwrap();
    game.wait().unwrap();
    errors.extend(awaited.iter().map(|words| format!("never logged: {words}")));
    errors
}

#[test]
fn from_a_git_url_a_game_bakes_plays_and_exports() {
    let source = Source::git();
    let project = design_bake_and_play(&source);

    // Fyrox's exporter takes the game from target/release even when it has built it unoptimised.
    std::os::unix::fs::symlink("debug", project.root.join("target/release")).unwrap();
    run(&mut project.cargo("run --package editor --example export"));
    let elsewhere = source.folder.join("a player's folder");
    fs::rename(project.root.join("build"), &elsewhere).unwrap();

    let picture = |folder: &Path| {
        let mut play = Play::setup().graphics(160, 90).project(folder).load(LEVEL);
        let is_baked = |scene: &mut Scene| {
            Lightmaps::find(&scene.graph).unwrap().1.bakes[0]
                .baked()
                .is_some()
        };
        assert!(play.scene(is_baked));
        play.screenshot()
    };
    let at_home = picture(&project.root);
    fs::remove_dir_all(&project.root).unwrap();
    assert!(picture(&elsewhere) == at_home);
    assert_eq!(errors_of_game_in(&elsewhere), [""; 0]);

    install_command(&source);
    source.remove();
}

#[test]
fn from_packages_a_game_bakes_and_plays() {
    let source = Source::packages();
    design_bake_and_play(&source);
    install_command(&source);
    source.remove();
}
