#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| ecosphere::internals::fuzz::link(input));
