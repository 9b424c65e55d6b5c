use ecosphere_sound::{Ambience, Cue, Effect};

use super::*;
use crate::app::sound::Sounded;

#[derive(Resource, Default)]
struct Heard(Vec<Cue>);

impl Player {
    fn listening(mut self) -> Self {
        let note = |mut cues: MessageReader<Sounded>, mut heard: ResMut<Heard>| {
            heard.0.extend(cues.read().map(|cue| cue.0))
        };
        self.window.state_mut().init_resource::<Heard>().add_systems(Last, note);
        self
    }

    fn has_heard(&self, wanted: Effect) -> bool {
        self.get::<Heard>().0.iter().any(|cue| matches!(cue, Cue::Play(effect, ..) if *effect == wanted))
    }

    fn wind(&self) -> Option<f32> {
        self.get::<Heard>().0.iter().rev().find_map(|cue| match cue {
            Cue::Hold(Ambience::Wind, placement) => Some(placement.loudness),
            _ => None,
        })
    }
}

#[test]
fn a_followed_chase_is_heard_and_the_key_mutes_everything() {
    let mut player = Player::at("wilds", SMALL).listening();
    player.step(2).click("Show me a chase").until(|player| player.has_heard(Effect::Hooves));
    assert!(player.until(|player| player.wind() > Some(0.0)).has_heard(Effect::Click));

    player.press(Key::M).until(|player| player.wind() == Some(0.0)).get_mut::<Heard>().0.clear();
    player.click("Plots").step(40);
    assert!(player.get::<Heard>().0.iter().all(|cue| matches!(cue, Cue::Hold(..))));
}

#[test]
fn at_top_speed_only_the_land_is_heard() {
    let mut player = Player::at("wilds", SMALL).listening();
    player.order(Order::Pace(Speed::Top)).order(Order::Pause(false));
    player.until(|player| player.frame().tick > 600 && player.wind().is_some());
    assert!(player.get::<Heard>().0.iter().all(|cue| matches!(cue, Cue::Hold(..))));
}
