//! A Moving AI `.map`.

#![no_main]

use ecosphere::grid::{Cell, Terrain};
use ecosphere::search::{Options, Searcher};

libfuzzer_sys::fuzz_target!(|input: &str| check(input));

fn check(text: &str) {
    let Ok(terrain) = Terrain::from_map(text) else { return };
    assert_eq!(Terrain::from_map(&terrain.to_map()).as_ref(), Ok(&terrain));
    let corner = Cell::new(terrain.size().width - 1, terrain.size().height - 1);
    let found = Searcher::default().find(&terrain, Cell::new(0, 0), corner, &Options::default());
    assert!(found.length.is_err() || terrain.is_open(corner));
}
