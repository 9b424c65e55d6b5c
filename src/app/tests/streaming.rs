use std::net::TcpListener;

use ecosphere_stream::show::ShowStatus;

use super::*;
use crate::app::common::screen::Streaming;
use crate::app::shell::first_screen::FirstScreen;
use crate::app::stream::switching::StreamSettings;

fn on_air() -> Player {
    let mut player = Player::at("savanna", "");
    player.click("Streaming").click("Stream");
    player
}

impl Player {
    fn show(&self) -> &ShowStatus {
        self.frame().show.as_ref().unwrap()
    }

    fn try_command(&mut self, line: &str) -> &mut Self {
        self.type_in("try a command", line).press(Key::Enter).press(Key::Escape)
    }
}

#[test]
fn the_show_is_clean_and_one_key_brings_the_controls_back() {
    let mut player = on_air();
    assert!(player.sees("Season 1"));
    assert!(player.sees("!tiger"));
    assert!(player.window.query_by_label("Start").is_none());
    assert!(!player.frame().is_paused);
    assert!(player.press(Key::Escape).sees("Not connected to any chat"));
    player.try_command("Ann: !tiger").press(Key::Escape);
    assert_eq!(player.screen(), Screen::Stream);
    assert!(player.sees("Ann"));
    assert!(player.sees("Leaders"));
    player.press(Key::Escape).click("Stop streaming");
    assert!(player.frame().show.is_none());
    assert_eq!(*player.get::<State<Streaming>>(), Streaming::Off);
}

#[test]
fn a_removed_name_stays_out_and_the_folder_is_remembered() {
    let mut player = on_air();
    let folder = player.home().join("obs");
    player.press(Key::Escape).type_in("overlay folder", folder.to_str().unwrap()).press(Key::Enter);
    player.try_command("Ann: !cow").try_command("!cow").click("remove Ann").try_command("ann: !tiger");
    assert!(player.show().named.values().all(|each| &*each.name != "Ann"));
    assert!(player.sees("Streamer"));
    player.until(|_| folder.join("state.json").exists());

    let mut player = player.come_back();
    let settings = (**player.get::<StreamSettings>()).clone();
    assert_eq!(settings.overlay_dir, folder);
    assert_eq!(&*settings.blocked, "@ann");
    assert!(player.click("Streaming").click("Stream").sees("Streamer"));
    assert!(player.sees("Season 2"));
}

#[test]
fn the_panel_says_when_a_join_is_unconfirmed_or_a_channel_is_no_channel() {
    let mut player = Player::at("savanna", "");
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let flags = ecosphere_stream::settings::Flags {
        server: Some(server.local_addr().unwrap().to_string()),
        ..Default::default()
    };
    let scenario = player.frame().scenario.clone();
    let request = FirstScreen::Stream {
        scenario,
        flags,
        adjust: Box::new(|settings| settings.channel = "Nobody".into()),
    };
    request.open(player.world());
    player.settle().press(Key::Escape).until(|player| {
        player
            .frame()
            .show
            .as_ref()
            .and_then(|each| each.links.first())
            .is_some_and(|(_, link)| *link == ecosphere_stream::chat::Link::Unconfirmed)
    });
    assert!(player.sees("The join of #nobody is unconfirmed"));
    assert!(player.type_in("channel", "two words").sees("A channel is up to 25"));
}

#[test]
fn the_streamer_starts_a_vote_asks_a_question_brings_an_event_and_ends_the_season() {
    let mut player = on_air();
    player.press(Key::Escape).click("Start a vote").click("Ask a question").click("Bring flood");
    player.try_command("Ann: !bet 1 70").try_command("Bob: !cow").press(Key::Escape);
    for words in ["Vote  0:", "in 80 seconds?", "70", "By the streamer's hand"] {
        assert!(player.sees(words), "{words}");
    }

    player.order(Order::Pace(Speed::Doublings(4))).until(|player| player.show().leaders[0].score.total() > 0);
    player.order(Order::Pace(Speed::NORMAL)).press(Key::Escape).pick_from("End the season", "End it now");
    assert!(player.press(Key::Escape).sees("Season 1 is over"));
    assert!(player.sees("The streamer called time"));
    assert_eq!(&*player.show().finale.as_ref().unwrap().podium[0].name, "Bob");
}

#[test]
fn a_rehearsal_is_labelled_and_is_not_remembered() {
    let mut player = Player::at("savanna", "");
    player.click("Streaming").click("Rehearse").until(|player| player.sees("Made-up 1"));
    assert!(player.sees("Rehearsal"));
    assert!(player.sees("The viewers are made up"));
    player.press(Key::Escape).click("Rehearsal").until(|player| !player.show().is_rehearsal);
    assert!(player.show().viewers.is_empty());
    assert_eq!(player.show().season, 1);
    player.click("Rehearsal");
    assert!(!player.come_back().get::<StreamSettings>().is_rehearsal);
}

#[test]
fn without_its_cards_the_show_is_only_the_world() {
    let mut player = on_air();
    player
        .press(Key::Escape)
        .click("Start a vote")
        .click("Picture")
        .click("Cards over the world")
        .press(Key::Escape);
    assert_eq!(player.screen(), Screen::Stream);
    assert!(!player.sees("Season 1"));
    assert!(!player.sees("Vote"));
}
