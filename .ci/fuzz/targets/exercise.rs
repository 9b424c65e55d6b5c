//! A teacher's exercise, or an answer to a built-in one.

#![no_main]

use std::sync::Arc;

use ecosphere_search::lab::{Exercise, Marker};

libfuzzer_sys::fuzz_target!(|input: &str| check(input));

fn check(text: &str) {
    if let Ok(exercise) = text.parse::<Exercise>().map(Arc::new) {
        Marker::new(exercise.clone(), exercise.blank_answer()).step();
    }
    for exercise in Exercise::all() {
        let Ok(answer) = exercise.read_answer(text) else { continue };
        assert!(exercise.read_answer(&exercise.write_answer(&answer)).is_ok(), "progress must be kept");
        Marker::new(exercise.clone(), answer).step();
    }
}
