//! A text maze or a grid of numbers, with any legend of its own.

#![no_main]

use ecosphere_search::grid::{Legend, Maze};
use ecosphere_search::lab::{Question, Recipe};

libfuzzer_sys::fuzz_target!(|input: &str| check(input));

fn check(text: &str) {
    let Ok(maze) = Maze::parse(text, &Legend::default()) else { return };
    let Question { terrain, ends, .. } = Question::on(maze, Vec::new());
    let again = Maze::parse(&Maze::spell(&terrain, None), &Legend::default());
    assert_eq!(again.expect("a link must be able to carry it").terrain, *terrain);
    Recipe::default().on(&terrain).trace(ends);
}
