//! Today's land: one of the keeper's lands on new ground, which comes from the date alone.

use std::time::{Duration, UNIX_EPOCH};

use super::{Draft, ScenarioError};

const PREFIX: &str = "land-";
/// They take turns. A plan for one of these needs no feature of its own map.
const MODELS: [&str; 4] = ["first-herd", "drought-year", "overgrazed-valley", "tiger-country"];
const DAY: u64 = 24 * 60 * 60;

/// Such as `land-2027-01-31`. The day is that of Greenwich, so that everyone has the same.
pub fn daily_name(since_1970: Duration) -> String {
    let moment = humantime::format_rfc3339_seconds(UNIX_EPOCH + since_1970).to_string();
    format!("{PREFIX}{}", moment.split('T').next().unwrap_or_default())
}

/// If the name is that of a day's land.
pub fn date_of_daily(name: &str) -> Option<&str> {
    day_of(name).and(name.strip_prefix(PREFIX))
}

/// Counted from 1970.
fn day_of(name: &str) -> Option<u64> {
    let midnight = humantime::parse_rfc3339(&format!("{}T00:00:00Z", name.strip_prefix(PREFIX)?)).ok()?;
    Some(midnight.duration_since(UNIX_EPOCH).ok()?.as_secs() / DAY)
}

/// The land whose rules and medals a day's land has.
pub(crate) fn model_of_daily(name: &str) -> Option<&'static str> {
    Some(MODELS[day_of(name)? as usize % MODELS.len()])
}

pub(super) fn draft(name: &str) -> Option<Result<Draft, ScenarioError>> {
    let day = day_of(name)?;
    Some(Draft::built_in(model_of_daily(name)?).map(|mut draft| {
        draft.set("seed", day as i64);
        draft
    }))
}
