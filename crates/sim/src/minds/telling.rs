//! What decided a chase, in words and in figures.

use ecosphere_base::wording::{list, plain};

use crate::Scenario;
use crate::model::{Chase, ChaseEnd, Course};

/// The share of a chase that the hunter must lose to one thing for that to have decided it.
const DECISIVE: f32 = 0.2;

pub struct ChaseTale {
    /// For a player: what happened, and why.
    pub sentence: String,
    /// For a student: a sentence in cells, ticks and searches.
    pub figures: String,
}

/// Of a chase that ended on the tick `ended`.
pub fn tell_of_chase(chase: &Chase, end: ChaseEnd, ended: u64, scenario: &Scenario) -> ChaseTale {
    let [hunter, prey] =
        [chase.hunter, chase.prey].map(|(_, species)| plain(&scenario.kinds()[species.index()].name));
    let ticks = ended.saturating_sub(chase.start).max(1);
    let sentence = match (end, setback(chase, ticks)) {
        (ChaseEnd::Caught, None) => format!("The {hunter} had a clear run, and caught the {prey}."),
        (ChaseEnd::Caught, Some(setback)) => format!("The {hunter} {setback}, but still caught the {prey}."),
        (ChaseEnd::Escaped, None) => format!("The {prey} had too long a lead, and got away."),
        (ChaseEnd::Escaped, Some(setback)) => format!("The {hunter} {setback}, and the {prey} got away."),
        (ChaseEnd::Switched, _) => format!("The {hunter} turned to nearer prey."),
        (ChaseEnd::Interrupted, _) => "The chase was broken off.".into(),
    };
    let seconds = ticks as f64 / scenario.about().ticks_per_second;
    let figures = format!("In {seconds:.1} s the {hunter} {}.", list(&facts(chase)));
    ChaseTale { sentence, figures }
}

/// What lost the hunter the most time, if that was much.
fn setback(Chase { course, work, .. }: &Chase, ticks: u64) -> Option<&'static str> {
    let ground =
        if course.marsh > course.thicket { "was slowed by the marsh" } else { "was slowed by the thicket" };
    let slowed = course.slowed / ticks as f32;
    let wasted = 1.0 - 1.0 / (1.0 + course.excess());
    let losses = [
        // Ground that a cheaper path would have gone round is the path's fault.
        (slowed - wasted, ground),
        (wasted, "chose a bad path"),
        (course.hesitating as f32 / ticks as f32, "stood thinking too long"),
        (work.failed as f32 / work.searches.max(1) as f32, "could not find the way"),
    ];
    let (share, name) = losses.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    (share >= DECISIVE).then_some(name)
}

fn facts(&Chase { distance, work, course, .. }: &Chase) -> Vec<String> {
    let Course { marsh, thicket, thinking, cheapest, .. } = course;
    let grounds = [(marsh, "marsh"), (thicket, "thicket")].into_iter().filter(|&(cells, _)| cells >= 0.5);
    let grounds: Vec<_> = grounds.map(|(cells, name)| format!("{} in {name}", cells.round())).collect();
    let grounds = if grounds.is_empty() { String::new() } else { format!(" ({})", grounds.join(", ")) };
    let paths = match (100.0 * course.excess()).round() {
        0.0 => "took the cheapest paths".into(),
        percent => format!("took paths {percent}% dearer than the cheapest"),
    };
    let facts = [
        Some(format!("ran {distance:.1} cells{grounds}")),
        (thinking > 0)
            .then(|| format!("thought for {thinking} tick{}", if thinking == 1 { "" } else { "s" })),
        (work.failed > 0).then(|| format!("fell short in {} of {} searches", work.failed, work.searches)),
        (cheapest > 0.0).then_some(paths),
    ];
    facts.into_iter().flatten().collect()
}
