//! A speaker that hands its sounds to the page. The other side is `web/sound.js`.

use wasm_bindgen::prelude::*;

use crate::synth::RATE;
use crate::{Ambience, Cue, Effect, Placement};

#[wasm_bindgen(js_namespace = ecosphereSound)]
extern "C" {
    #[wasm_bindgen(js_name = addEffect)]
    fn add_effect(samples: &[f32], rate: f32);
    #[wasm_bindgen(js_name = addLoop)]
    fn add_loop(samples: &[f32], rate: f32);
    #[wasm_bindgen(js_name = playEffect)]
    fn play_effect(number: usize, loudness: f32, pan: f32, speed: f32);
    #[wasm_bindgen(js_name = holdLoop)]
    fn hold_loop(number: usize, loudness: f32, pan: f32);
}

pub struct Speaker(());

impl Speaker {
    /// It is silent until the first click or key.
    pub fn open() -> Self {
        Effect::ALL.into_iter().for_each(|effect| add_effect(&effect.samples(), RATE));
        Ambience::ALL.into_iter().for_each(|ambience| add_loop(&ambience.samples(), RATE));
        Self(())
    }

    pub fn give(&self, cue: Cue) {
        match cue {
            Cue::Play(effect, Placement { loudness, pan }, speed) => {
                play_effect(effect as usize, loudness, pan, speed)
            }
            Cue::Hold(ambience, Placement { loudness, pan }) => hold_loop(ambience as usize, loudness, pan),
        }
    }
}
