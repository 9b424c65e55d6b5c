//! The body of a save. It is given a true header, since the fuzzer cannot guess a checksum.

#![no_main]

mod playing;

use ecosphere::Simulation;
use playing::play;

libfuzzer_sys::fuzz_target!(|input: &[u8]| check(input));

fn check(body: &[u8]) {
    if let Ok(simulation) = Simulation::from_bytes(&ecosphere_sim::testing::save_with_body(body)) {
        play(simulation);
    }
}
