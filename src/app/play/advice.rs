//! What to try after a loss, from what caused it and from what the player may change.

use ecosphere_base::wording::{list, plain};
use ecosphere_sim::game::campaign::Stage;
use ecosphere_sim::game::{Downfall, WhyGone};
use ecosphere_sim::model::{Cause, Kind, Review, Species};
use ecosphere_sim::scenario::Challenge;

use crate::app::driver::Frame;

/// If A*'s way saves more than this many percent, the player's is what lost the race.
const COSTLY_DETOUR: u32 = 12;

/// By A*'s way, of the player's. `None` if they are about as good.
pub(crate) fn percent_saved(review: &Review) -> Option<u32> {
    Some((100.0 * (1.0 - review.cheapest_cost / review.trip.cost)).round() as u32)
        .filter(|&percent| percent > 2)
}

/// `gone` is the species that died out, if it was not the time that ran out.
pub(crate) fn after_a_loss(frame: &Frame, gone: Option<Species>) -> Option<String> {
    let hint = Stage::named(&frame.source.name).map(|stage| stage.hint).filter(|hint| !hint.is_empty());
    match frame.scenario.challenge() {
        Some(challenge) if gone.is_none() && challenge.meals.is_none() => hint.map(String::from),
        Some(Challenge { steer: Some(steered), .. }) => Some(for_steering(frame, steered, gone).into()),
        challenge => for_keeping(frame, challenge, gone?),
    }
}

fn for_steering(frame: &Frame, steered: &str, gone: Option<Species>) -> &'static str {
    let own_death = gone.filter(|gone| frame.scenario.kinds()[gone.index()].name == steered);
    let took_a_detour = frame.helm.review.as_ref().and_then(percent_saved) > Some(COSTLY_DETOUR);
    match own_death.and_then(|own| frame.tallies[own.index()].last_death) {
        Some(Cause::Eaten) => {
            "Keep out of corners, and put water, rock or thicket between you and the hunter."
        }
        Some(Cause::Starved) => "Eat sooner, and run less: running uses energy fastest.",
        _ if took_a_detour && gone.is_some() => {
            "Go round marsh and thicket. The longer way over open ground is often the quicker."
        }
        _ if gone.is_some() => {
            "Set off at once, and never stop. Your lead is the time that the other spends thinking."
        }
        _ => {
            "Make for the nearest prey, keep to open ground, and drive it towards water or rock, where it must turn."
        }
    }
}

fn for_keeping(frame: &Frame, challenge: Option<&Challenge>, gone: Species) -> Option<String> {
    let scenario = &frame.scenario;
    let kind = &scenario.kinds()[gone.index()];
    let name = plain(&kind.name);
    let downfall = match &frame.condition.why_gone[gone.index()] {
        Some(WhyGone::Died { downfall, .. }) => *downfall,
        Some(WhyGone::Removed) => return None,
        None => return Some(format!("Raise the {name} count.")),
    };
    let eats = |eater: &Kind, food: &Kind| scenario.diet(eater).any(|each| each == food.name);
    let named = |is_meant: &dyn Fn(&Kind) -> bool| {
        let names: Vec<_> =
            scenario.kinds().iter().filter(|other| is_meant(other)).map(|other| plain(&other.name)).collect();
        (!names.is_empty()).then(|| list(&names))
    };
    let may_paint = challenge.is_some_and(|challenge| challenge.terrain_brushes);
    let may_change_search =
        challenge.is_some_and(|challenge| challenge.free.contains(&kind.key("search.heuristic")));
    Some(match (downfall, named(&|other| eats(other, kind)), named(&|other| eats(kind, other))) {
        (Downfall::Thirst, ..) => "Give them water nearer to their food.".into(),
        (Downfall::Eaten, Some(eaters), _) if may_paint => {
            format!("Paint a ring of water or rock with no gap in it, and with no {eaters} inside.")
        }
        (Downfall::Starved, ..) if may_paint => {
            "Make the shelter larger, so that more food grows in it.".into()
        }
        (Downfall::Starved | Downfall::TooFewBirths, ..) if may_change_search => {
            "Their searches give up before they reach the prey. A heuristic gets farther on as many nodes."
                .into()
        }
        (Downfall::Eaten, Some(eaters), _) => format!("Lower the {eaters} count, or raise the {name} count."),
        (Downfall::Starved, _, Some(food)) => {
            format!("Lower the {name} count, so that the food lasts, or raise the {food} count.")
        }
        (_, _, Some(food)) => format!("Raise the {name} count or the {food} count, so that more are born."),
        (_, _, None) => format!("Raise the {name} count."),
    })
}
