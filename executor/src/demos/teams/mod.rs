//! Teams, ghosts, spectators, cover, tags and sounds, and what a server would send.

mod level;

use duskline::{
    play::{KeyCode, Play},
    sight::{FollowOwner, Glow, LightCaster, SightView, Viewpoint, nearly_sees, sees},
};
use fyrox::{
    engine::input::InputState,
    graph::SceneGraph,
    scene::{graph::Graph, sound::Sound},
};

use super::{Demo, find};
use crate::{Result, overlay::Readout, tour::Album};

pub const DEMO: Demo = Demo {
    name: "teams",
    build: level::build,
    update: Some(update),
    tour,
};

const CREW: u8 = 0;
const GUARDS: u8 = 1;
const GHOSTS: u8 = 2;

/// In the order of the V key.
const VIEWS: [(Viewpoint, &str); 4] = [
    (Viewpoint::Team(CREW), "the crew"),
    (Viewpoint::Team(GUARDS), "the guards"),
    (Viewpoint::Team(GHOSTS), "the ghosts"),
    (Viewpoint::Everything, "a spectator"),
];

/// How near to being seen somebody is sent to the player's client, in metres.
const MARGIN: f32 = 1.0;

fn update(graph: &mut Graph, input: &InputState, readout: &mut Readout) -> Result<()> {
    let view = SightView::of_mut(graph);
    let shown = VIEWS.iter().position(|(it, _)| *it == *view.viewpoint);
    let next = shown.unwrap_or(0) + usize::from(input.is_key_pressed(KeyCode::KeyV));
    let (viewpoint, viewer) = VIEWS[next % VIEWS.len()];
    *view.viewpoint = viewpoint;
    obey_keys(graph, input)?;

    let tags = graph.linear_iter().filter(|node| {
        let is_shown = node.try_get_script().is_some_and(FollowOwner::is_shown);
        node.is_sprite() && node.is_globally_enabled() && is_shown
    });
    readout.tags = tags
        .map(|tag| (tag.global_position(), graph[tag.parent()].name_owned()))
        .collect();

    let is_heard = graph
        .try_get_of_type::<Sound>(find(graph, "Music box")?)?
        .gain()
        > 0.0;
    readout.note = format!(
        "Seeing as {viewer}\nThe stowaway's music box is {}\nA server would send the player: {}",
        if is_heard { "playing" } else { "muted" },
        sent_to_player(graph)?,
    );
    Ok(())
}

fn obey_keys(graph: &mut Graph, input: &InputState) -> Result<()> {
    if input.is_key_pressed(KeyCode::KeyJ) {
        let friend = find(graph, "Friend")?;
        let is_in = graph[friend].is_enabled();
        graph[friend].set_enabled(!is_in);
    }
    if input.is_key_pressed(KeyCode::KeyC) {
        let stowaway = find(graph, "Stowaway")?;
        let stands = graph[stowaway].local_transform().scale().y == 1.0;
        graph[stowaway].set_scale_xyz(1.0, if stands { 0.5 } else { 1.0 }, 1.0);
    }
    if input.is_key_pressed(KeyCode::KeyG) {
        let guard = find(graph, "Guard")?;
        let torch = graph.try_get_script_of_mut::<LightCaster>(guard)?;
        *torch.glow = match *torch.glow {
            Glow::Always => Glow::WhenSeen,
            _ => Glow::Always,
        };
    }
    Ok(())
}

fn sent_to_player(graph: &Graph) -> Result<String> {
    let player = find(graph, "Player")?;
    let mut sent = Vec::new();
    for name in ["Friend", "Lookout", "Stowaway", "Ghost", "Guard"] {
        let node = find(graph, name)?;
        if sees(graph, player, node) {
            sent.push(name.to_owned());
        } else if nearly_sees(graph, player, node, MARGIN) {
            sent.push(format!("{name} (nearly seen)"));
        }
    }
    Ok(if sent.is_empty() {
        "nobody".into()
    } else {
        sent.join(", ")
    })
}

fn tour(play: &mut Play, album: &mut Album) -> Result<()> {
    use KeyCode::{KeyC, KeyG, KeyJ, KeyV};
    play.step(20);
    let scenes: [(&[KeyCode], _); 7] = [
        (&[], "shared-sight-and-a-hidden-guards-torch"),
        (&[KeyC], "crouching-hides-a-tag-and-mutes-a-sound"),
        (
            &[KeyC, KeyJ, KeyG],
            "the-friend-has-left-and-the-torch-is-hidden",
        ),
        (&[KeyJ], "the-friend-joins-late"),
        (
            &[KeyG, KeyV],
            "the-guards-view-with-a-lookout-above-the-walls",
        ),
        (&[KeyV], "the-ghosts-view"),
        (&[KeyV], "spectating"),
    ];
    for (keys, subject) in scenes {
        for &key in keys {
            play.tap(key);
        }
        album.shoot(play.step(5), subject)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use fyrox::scene::sound::Status;

    #[test]
    fn crouching_takes_away_the_tag_and_the_sound_but_a_server_still_sends_him() {
        let mut play = DEMO.play(Play::setup());
        let music = play.node("Music box");
        for (gain, tags, sent) in [
            (0.2, 1, "Stowaway"),
            (0.0, 0, "Stowaway (nearly seen)"),
            (0.2, 1, "Stowaway"),
        ] {
            let heard = play.step(6).scene(|scene| {
                let sound = scene.graph[music].as_sound();
                assert!(sound.status() == Status::Playing && sound.buffer().unwrap().is_ok());
                sound.gain()
            });
            let readout = play.plugin(|game: &mut Game| game.readout.clone());
            assert_eq!(heard, gain);
            assert_eq!(
                readout.tags.iter().filter(|it| it.1 == "Stowaway").count(),
                tags
            );
            assert!(
                readout.note.ends_with(&format!("player: {sent}")),
                "{}",
                readout.note
            );
            play.tap(KeyCode::KeyC);
        }
    }

    #[test]
    fn the_tags_follow_who_is_there_and_whose_view_is_shown() {
        let mut play = DEMO.play(Play::setup());
        let mut tags_after = |key| {
            let tags = play
                .tap(key)
                .step(6)
                .plugin(|game: &mut Game| game.readout.tags.clone());
            Vec::from_iter(tags.into_iter().map(|(_, name)| name))
        };
        assert_eq!(tags_after(KeyCode::KeyJ), ["Stowaway"]);
        assert_eq!(tags_after(KeyCode::KeyJ), ["Friend", "Lookout", "Stowaway"]);
        assert!(!tags_after(KeyCode::KeyV).contains(&"Ghost".into()));
        assert_eq!(
            tags_after(KeyCode::KeyV),
            ["Friend", "Lookout", "Stowaway", "Ghost"]
        );
    }
}
