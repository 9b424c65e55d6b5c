//! Whose turn it is on the screen, when chat is small enough for each viewer to have one.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use ecosphere_sim::model::Id;
use ecosphere_stream::show::Named;

/// With more, turns would come too seldom to be worth waiting for.
const MOST_VIEWERS: usize = 12;
/// Seconds off the screen, after which a viewer is next, whatever else is happening.
const LONGEST_WAIT: f32 = 55.0;
/// Seconds from one newcomer's welcome to the next, in a chat that is not small.
const WELCOME_IN_A_CROWD: f32 = 25.0;
/// Of the time. The rest is for the best that is happening anywhere.
const VIEWERS_SHARE: f32 = 0.85;
/// Seconds, over which that share is judged.
const MEMORY: f32 = 60.0;

#[derive(Default)]
pub(super) struct Spotlight {
    /// By the name of each viewer who has an animal.
    turns: HashMap<Arc<str>, Turn>,
    /// Of the recent time, with a viewer's animal on the screen.
    share: f32,
    /// Seconds.
    since_a_welcome: f32,
}

struct Turn {
    animal: Id,
    /// Seconds since it was last on the screen.
    waited: f32,
    is_new: bool,
}

impl Spotlight {
    /// `shown` has those of the `named` that are on the screen.
    pub fn follow(&mut self, named: &BTreeMap<Id, Named>, shown: &HashSet<Id>, seconds: f32) {
        let mut before = std::mem::take(&mut self.turns);
        for (&animal, Named { name, .. }) in named {
            let turn = before.remove(name).unwrap_or(Turn { animal, waited: 0.0, is_new: true });
            let waited = if shown.contains(&animal) { 0.0 } else { turn.waited + seconds };
            self.turns.insert(name.clone(), Turn { animal, waited, ..turn });
        }
        self.share += (f32::from(!shown.is_empty()) - self.share) * (seconds / MEMORY).min(1.0);
        self.since_a_welcome += seconds;
    }

    /// For the time of a replay, whose animals are not the live ones.
    pub fn wait(&mut self, seconds: f32) {
        self.turns.values_mut().for_each(|turn| turn.waited += seconds);
    }

    fn is_small(&self) -> bool {
        self.turns.len() <= MOST_VIEWERS
    }

    /// The animal of a viewer who has just adopted it. A crowd's newcomers get one welcome between them.
    pub fn take_a_newcomer(&mut self) -> Option<Id> {
        let is_small = self.is_small();
        if !is_small && self.since_a_welcome < WELCOME_IN_A_CROWD {
            return None;
        }
        let newcomers = self.turns.values_mut().filter(|turn| turn.is_new);
        let first = newcomers.max_by(|a, b| a.waited.total_cmp(&b.waited).then(b.animal.cmp(&a.animal)))?;
        first.is_new = false;
        let animal = first.animal;
        self.turns.values_mut().for_each(|turn| turn.is_new &= is_small);
        self.since_a_welcome = 0.0;
        Some(animal)
    }

    fn longest_waiting(&self) -> Option<&Turn> {
        let turns = self.turns.values().filter(|_| self.is_small());
        turns.max_by(|a, b| a.waited.total_cmp(&b.waited).then(b.animal.cmp(&a.animal)))
    }

    pub fn overdue(&self) -> Option<Id> {
        self.longest_waiting().filter(|turn| turn.waited >= LONGEST_WAIT).map(|turn| turn.animal)
    }

    /// Whose turn it is, unless the viewers have lately had their share.
    pub fn next(&self) -> Option<Id> {
        self.longest_waiting().filter(|_| self.share < VIEWERS_SHARE).map(|turn| turn.animal)
    }
}
