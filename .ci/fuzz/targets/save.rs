#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| ecosphere::internals::fuzz::save(input));
