//! What the fuzzer does with its input, for each parser of ours. Bad input may be refused, but nothing
//! may panic, and what is accepted must work.

use web_time::Instant;

use crate::grid::{Cell, Size, Terrain, parse_problems};
use crate::link::Link;
use crate::remark::Remark;
use crate::scenario::BUILT_IN;
use crate::search::{Options, Searcher};
use crate::sim::scene::Watch;
use crate::{Scenario, Simulation};

/// Cells, and creatures. A larger world is checked but not played, which would be too slow to fuzz.
const LARGEST_PLAYED: usize = 2000;

/// A Moving AI `.map`.
pub fn map(text: &str) {
    let Ok(terrain) = Terrain::from_map(text) else { return };
    assert_eq!(Terrain::from_map(&terrain.to_map()).as_ref(), Ok(&terrain));
    let corner = Cell::new(terrain.size().width - 1, terrain.size().height - 1);
    let found = Searcher::default().find(&terrain, Cell::new(0, 0), corner, &Options::default());
    assert!(found.length.is_err() || terrain.is_open(corner));
}

/// A Moving AI `.scen`.
pub fn scen(text: &str) {
    let size = Size::new(30, 20);
    for problem in parse_problems(text, size).unwrap_or_default() {
        assert!(size.contains(problem.from) && size.contains(problem.to) && problem.published.is_finite());
    }
}

/// The body of a save. It is given a true header, since the fuzzer cannot guess a checksum.
pub fn save(body: &[u8]) {
    if let Ok(simulation) = Simulation::from_bytes(&Simulation::with_header(body)) {
        play(simulation);
    }
}

/// An address.
pub fn link(text: &str) {
    let Ok(link) = text.parse::<Link>() else { return };
    let written = link.to_string();
    assert_eq!(written.parse().map(|link: Link| link.to_string()), Ok(written));
    if let Link::Lab(question) = link {
        let [from, to] = question.ends;
        question.panes.iter().for_each(|pane| drop(pane.trace(&question.terrain, from, to)));
    }
}

/// A line of chat.
pub fn chat(line: &str) {
    if let Some(Remark { login, name, .. }) = Remark::from_line(line, Instant::now()) {
        assert!(!login.as_str().is_empty() && !name.contains(char::is_control) && name.chars().count() <= 64);
    }
}

/// A built-in scenario's name, then a line for each `--set`.
pub fn set(text: &str) {
    let mut lines = text.lines();
    let Some(name) = lines.next().filter(|name| BUILT_IN.iter().any(|each| each.name == *name)) else {
        return;
    };
    let changes = [("seed", "1")].into_iter().chain(lines.filter_map(|line| line.split_once('=')));
    let Ok(scenario) = Scenario::load(name).and_then(|scenario| scenario.with(changes)) else { return };
    assert_eq!(Scenario::from_toml(&scenario.to_toml()).map(|read| read.to_toml()), Ok(scenario.to_toml()));
    let initial =
        scenario.kinds().iter().filter_map(|kind| scenario.value(&kind.key("initial"))?.as_integer());
    if scenario.setup().size().area().max(initial.sum::<i64>() as usize) <= LARGEST_PLAYED {
        Simulation::new(&scenario).into_iter().for_each(play);
    }
}

fn play(mut simulation: Simulation) {
    if simulation.size().area() <= LARGEST_PLAYED && simulation.is_repeatable() {
        let selected = simulation.creatures().last().map(|creature| creature.id);
        let watch = Watch { region: simulation.size().whole(), selected };
        for _ in 0..3 {
            simulation.draw(&watch);
            simulation.step().expect("only threads can halt a world");
        }
        Simulation::from_bytes(&simulation.save_to_bytes()).expect("its own save opens");
    }
}
