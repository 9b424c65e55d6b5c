//! Ecosphere's sounds, synthesised in code, and the speaker that plays them.
//!
//! - `synth`: oscillators, filters and envelopes.
//! - `effects` and `ambience`: what each sound is made of.
//! - `mixer`: adds up what is playing. In a browser, Web Audio does that, so a slow frame is not heard.
//! - `output`: each system's way to its loudspeakers.

mod ambience;
mod effects;
#[cfg(not(target_family = "wasm"))]
mod mixer;
mod output;
mod synth;

pub use self::ambience::Ambience;
pub use self::effects::Effect;
pub use self::output::Speaker;

/// Something for a [`Speaker`] to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// Plays it once. The number multiplies its speed and pitch.
    Play(Effect, Placement, f32),
    /// Fades a loop to this placement, and keeps it there.
    Hold(Ambience, Placement),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    /// From 0 to 1.
    pub loudness: f32,
    /// From -1 on the left to 1 on the right.
    pub pan: f32,
}
