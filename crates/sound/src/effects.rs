//! The short sounds.

use std::f32::consts::TAU;

use crate::synth::{Filter, Oscillator, Track, hiss, ping, struck, swell};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Pounce,
    Catch,
    Escape,
    Birth,
    Hooves,
    Splash,
    Click,
    Win,
    Loss,
}

impl Effect {
    pub(crate) const ALL: [Self; 9] = {
        use Effect::*;
        [Pounce, Catch, Escape, Birth, Hooves, Splash, Click, Win, Loss]
    };

    pub(crate) fn samples(self) -> Vec<f32> {
        match self {
            Self::Pounce => growl(),
            Self::Catch => thump(),
            Self::Escape => moo(),
            Self::Birth => chimes(&[1047.0, 1568.0], 0.09, 0.3),
            Self::Hooves => hooves(),
            Self::Splash => splash(),
            Self::Click => Track::silence(0.05).add(0.0, 0.05, ping(1100.0, 700.0, 1.0)).finish(0.25),
            Self::Win => chimes(&[523.0, 659.0, 784.0, 1047.0, 784.0, 1047.0, 1319.0, 1568.0], 0.11, 0.6),
            Self::Loss => lament(),
        }
    }
}

/// A rough, low voice, through a mouth that opens and shuts.
fn growl() -> Vec<f32> {
    let mut throat = Oscillator::default();
    let mut mouth = Filter::default();
    let mut breath = hiss(1, 1.5);
    let voice = |time: f32| {
        let flutter = 0.6 + 0.4 * (time * 19.0 * TAU).sin();
        let source = flutter * (throat.saw(70.0 + 45.0 * swell(time)) + breath(900.0));
        swell(time.powf(0.6)) * mouth.band(source, 260.0 + 520.0 * swell(time), 2.0)
    };
    Track::silence(0.7).add(0.0, 0.7, voice).finish(0.7)
}

/// Two bodies meet, and come down in the grass.
fn thump() -> Vec<f32> {
    let mut blow = hiss(2, 1.0);
    let mut rustle = hiss(3, 1.2);
    Track::silence(0.6)
        .add(0.0, 0.28, ping(170.0, 45.0, 1.0))
        .add(0.0, 0.09, |time| 1.2 * struck(time) * blow(900.0))
        .add(0.14, 0.22, ping(120.0, 40.0, 0.6))
        .add(0.1, 0.5, |time| 0.35 * struck(time) * rustle(2600.0 - 1500.0 * time))
        .finish(0.9)
}

/// From a shut mouth to an open one, rising and then sinking.
fn moo() -> Vec<f32> {
    let mut throat = Oscillator::default();
    let mut first = Filter::default();
    let mut second = Filter::default();
    let voice = |time: f32| {
        let source = throat.saw(132.0 + 42.0 * swell(time.powf(0.7)) - 20.0 * time);
        let open = swell(time).min(time * 3.0);
        swell(time).sqrt()
            * (first.band(source, 240.0 + 300.0 * open, 4.0) + 0.5 * open * second.band(source, 880.0, 6.0))
    };
    Track::silence(0.95).add(0.0, 0.95, voice).finish(0.55)
}

fn chimes(pitches: &[f32], gap: f32, peak: f32) -> Vec<f32> {
    const RING: f32 = 0.6;
    let mut track = Track::silence(gap * pitches.len() as f32 + RING);
    for (place, &pitch) in pitches.iter().enumerate() {
        let start = gap * place as f32;
        track.add(start, RING, ping(pitch, pitch, 1.0)).add(
            start,
            RING / 3.0,
            ping(3.0 * pitch, 3.0 * pitch, 0.2),
        );
    }
    track.finish(peak)
}

/// A muted horn that sinks by three steps, and wavers on the last.
fn lament() -> Vec<f32> {
    let mut track = Track::silence(1.9);
    for (start, length, pitch) in [(0.0, 0.4, 196.0), (0.4, 0.4, 185.0), (0.8, 1.1, 165.0)] {
        let mut lips = Oscillator::default();
        let mut mute = Filter::default();
        track.add(start, length, |time| {
            let waver = 1.0 + 0.02 * length * time * (time * 6.0 * TAU).sin();
            swell(time).sqrt() * mute.band(lips.saw(pitch * waver), 280.0 + 500.0 * swell(time), 2.5)
        });
    }
    track.finish(0.5)
}

/// One stride of a gallop.
fn hooves() -> Vec<f32> {
    let mut track = Track::silence(0.27);
    let mut earth = hiss(4, 2.0);
    for (start, level) in [(0.0, 0.6), (0.085, 0.75), (0.17, 1.0)] {
        track
            .add(start, 0.08, ping(190.0, 70.0, level))
            .add(start, 0.04, |time| level * struck(time) * earth(700.0));
    }
    track.finish(0.4)
}

fn splash() -> Vec<f32> {
    let mut spray = hiss(5, 1.3);
    Track::silence(0.35)
        .add(0.0, 0.35, |time| struck(time) * spray(3200.0 - 2200.0 * time))
        .add(0.03, 0.07, ping(420.0, 900.0, 0.3))
        .add(0.15, 0.06, ping(600.0, 1300.0, 0.2))
        .finish(0.35)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_is_heard_and_begins_and_ends_without_a_click() {
        for (place, effect) in Effect::ALL.into_iter().enumerate() {
            let samples = effect.samples();
            assert_eq!(effect as usize, place);
            assert!(samples.iter().all(|each| each.abs() <= 1.0), "{effect:?}");
            assert!(samples.iter().any(|each| each.abs() > 0.2), "{effect:?}");
            assert!(samples[0].abs().max(samples[samples.len() - 1].abs()) < 0.02, "{effect:?}");
        }
    }
}
