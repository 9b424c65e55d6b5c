//! Making a trace: of a search, a tour or a walk.

use ecosphere_base::background::{at_once, pause};
use rustc_hash::FxHashMap;

use super::{Comings, Life, NEVER, Opening, Trace};
use crate::grid::{Areas, Cell, Region};
use crate::search::astar::{Bookmark, Observer, PART, Place};
use crate::search::open_set::Route;
use crate::search::priority::Priority;
use crate::search::query::Query;
use crate::search::tour::{State, Tour};
use crate::search::walker::Walker;
use crate::search::{
    Algorithm, Exploring, Gauge, GoalSet, Journey, Options, Outcome, Searcher, Walking, Work,
};

#[derive(Default)]
struct Recorder {
    openings: Vec<Opening>,
    /// Each cell, and the number of its state.
    expanded: Vec<(Cell, u32)>,
}

impl<P: Place> Observer<P> for Recorder {
    fn opened(&mut self, Route { place, cost }: Route<P>, parent: P, f: Priority) {
        self.openings.push(Opening {
            route: Route { place: place.cell(), cost },
            left: place.left(),
            state: place.number().unwrap_or(NEVER),
            parent: parent.cell(),
            f,
            time: self.expanded.len() as u32,
            earlier: NEVER,
            beaten: NEVER,
            closed: NEVER,
            is_again: false,
        });
    }

    fn expanded(&mut self, Route { place, .. }: Route<P>) {
        self.expanded.push((place.cell(), place.number().unwrap_or(NEVER)));
    }
}

/// One search, which is recorded a part at a time.
#[derive(Default)]
pub(crate) struct Recording {
    searcher: Searcher,
    recorder: Recorder,
    bookmark: Bookmark,
}

impl Recording {
    /// Does the next part. After the last, it returns a trace that has no steps yet.
    pub fn go_on(&mut self, query: Query) -> Option<Trace> {
        let outcome = self.searcher.observe_any(query, &mut (&mut self.recorder, &mut self.bookmark));
        (!self.bookmark.is_paused())
            .then(|| Trace::without_steps(query, outcome, self.searcher.path().to_vec()))
    }

    pub async fn into_steps_of(self, mut trace: Trace) -> Trace {
        trace.index(self.recorder).await;
        trace
    }
}

impl Trace {
    /// A greedy tour is many searches, and has no steps.
    pub(crate) fn of_tour(tour: Tour) -> Self {
        let mut searcher = Searcher::default();
        if tour.query.options.algorithm == Algorithm::Greedy {
            let mut gauge = Gauge::default();
            gauge.begin(tour.query.terrain.size().whole());
            let outcome = searcher.tour(tour, Some(&mut gauge));
            return Self { work: gauge.work, ..Self::without_steps(tour.query, outcome, searcher.path) };
        }
        let mut recorder = Recorder::default();
        let outcome = searcher.exact_tour(tour, &mut recorder);
        let mut trace = Self::without_steps(tour.query, outcome, searcher.path);
        at_once(trace.index(recorder));
        for (first, opening) in (0..).zip(&trace.openings) {
            trace.comings.entry(opening.route.place).or_insert(Comings { first, closed: Vec::new() });
        }
        for &taken in &trace.expanded {
            let cell = trace.openings[taken as usize].route.place;
            trace.comings.entry(cell).and_modify(|comings| comings.closed.push(taken));
        }
        trace
    }

    pub(crate) fn of_walk(query: Query, walking: Walking) -> Self {
        let most = match walking.exploring {
            Exploring::Lrta => Journey::MOST_REAL_TIME_STEPS,
            _ => Journey::MOST_EXPANSIONS,
        };
        let max_expansions = Some(query.options.budget().min(most));
        let query = Query { options: &Options { max_expansions, ..*query.options }, ..query };
        let mut walker = Walker::new(query, walking);
        let mut journey = Journey::default();
        let mut gauge = Gauge::default();
        gauge.begin(query.terrain.size().whole());
        let outcome =
            walker.walk(&mut Searcher::default(), &mut gauge, &mut |walker, deed| journey.note(walker, deed));
        Self {
            work: Work { trials: walker.trial, ..gauge.work },
            journey: Some(journey),
            ..Self::without_steps(query, outcome, walker.walked)
        }
    }

    fn without_steps(Query { terrain, options, .. }: Query, outcome: Outcome, path: Vec<Cell>) -> Self {
        Self {
            outcome,
            cost: options.cost_of(terrain, &path),
            path,
            work: Work::default(),
            journey: None,
            openings: Vec::new(),
            expanded: Vec::new(),
            region: Region::default(),
            latest: Vec::new(),
            lives: Vec::new(),
            comings: FxHashMap::default(),
            ties: options.tie_break(),
            algorithm: options.algorithm,
        }
    }

    /// Goes through the recording in order, to link each place's openings and to measure the work.
    async fn index(&mut self, Recorder { mut openings, expanded }: Recorder) {
        let region = Region::enclosing(openings.iter().map(|opening| opening.route.place));
        // Outside a tour, the cells are numbered as if they were states.
        let place_of = |cell, state| State {
            cell,
            left: GoalSet::NONE,
            number: if state == NEVER { region.index(cell) as u32 } else { state },
        };
        let states = openings.iter().map(|opening| opening.state.wrapping_add(1) as usize).max().unwrap_or(0);
        let mut latest = vec![NEVER; states.max(region.size.area())];
        let mut lives = vec![Life { opened: NEVER, closed: NEVER }; latest.len()];
        let mut number = 0;
        let mut gauge = Gauge::default();
        let mut current = openings.first().map_or(NEVER, |start| start.state);
        for time in 0..=expanded.len() as u32 {
            if time.is_multiple_of(PART) {
                pause().await;
            }
            while let Some(&Opening { route, state, parent, f, .. }) =
                openings.get(number).filter(|next| next.time == time)
            {
                let place = place_of(route.place, state);
                let earlier = std::mem::replace(&mut latest[place.number as usize], number as u32);
                if let Some(beaten) = openings.get_mut(earlier as usize) {
                    beaten.beaten = time;
                    openings[number].is_again = beaten.is_again || beaten.closed != NEVER;
                }
                openings[number].earlier = earlier;
                let life = &mut lives[place.number as usize];
                life.opened = life.opened.min(time);
                gauge.opened(Route { place, cost: route.cost }, place_of(parent, current), f);
                number += 1;
            }
            if let Some(&(cell, state)) = expanded.get(time as usize) {
                let place = place_of(cell, state);
                let taken = latest[place.number as usize];
                openings[taken as usize].closed = time + 1;
                lives[place.number as usize].closed = time + 1;
                gauge.expanded(Route { place, cost: openings[taken as usize].route.cost });
                self.expanded.push(taken);
                current = state;
            }
        }
        self.openings = openings;
        self.region = region;
        self.latest = latest;
        if states == 0 && gauge.work.reopened == 0 {
            self.lives = lives;
        }
        self.work = gauge.work;
    }
}
