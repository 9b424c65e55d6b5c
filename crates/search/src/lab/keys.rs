//! A recipe as keys and values: how links, lessons and exercises spell one.

use ecosphere_base::wording::{number_up_to, suggest};
use toml::{Table, Value};

use super::{Placement, Recipe};
use crate::grid::Price;
use crate::search::{Options, Walking};

impl Recipe {
    /// What is unset is empty.
    pub fn spell(&self) -> [(&'static str, String); 20] {
        fn if_any(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        let options = self.options;
        [
            ("engine", options.engine.to_string()),
            ("algorithm", options.algorithm.to_string()),
            ("heuristic", options.heuristic.to_string()),
            ("formula", if_any(self.formula.as_ref().map(|formula| formula.text()))),
            ("landmarks", if_any(self.landmarks.as_ref())),
            ("weight", options.weight.to_string()),
            ("neighbours", options.neighbours.to_string()),
            ("ties", options.ties.to_string()),
            ("reopen", options.reopens.to_string()),
            ("explore", if_any(self.exploring)),
            ("depth_limit", if_any(options.depth_limit)),
            ("max_expansions", if_any(options.max_expansions)),
            ("ground_cost.marsh", options.ground_costs.marsh.to_string()),
            ("ground_cost.thicket", options.ground_costs.thicket.to_string()),
            ("ignores_ground", options.ignores_ground.to_string()),
            ("partial_paths", options.partial_paths.to_string()),
            ("corners", options.corners.to_string()),
            ("smooth", options.smooths.to_string()),
            ("trials", if_any(self.trials)),
            ("goal_moves", if_any(self.goal_moves)),
        ]
    }

    pub fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        let options = &mut self.options;
        let switch = || text.trim().to_lowercase().parse().map_err(|_| "must be true or false");
        match key {
            "engine" => options.engine = text.parse()?,
            "algorithm" => options.algorithm = text.parse()?,
            "heuristic" if text.trim().eq_ignore_ascii_case("landmarks") => {
                self.landmarks.get_or_insert_with(Placement::default);
            }
            "heuristic" => options.heuristic = text.parse()?,
            "formula" => self.formula = Some(text.parse()?),
            "landmarks" => self.landmarks = Some(text.parse()?),
            "weight" => options.weight = number_up_to(Options::MAX_WEIGHT, text)?,
            "neighbours" | "neighbors" => options.neighbours = text.parse()?,
            "ties" => options.ties = text.parse()?,
            "reopen" => options.reopens = switch()?,
            "explore" => self.exploring = Some(text.parse()?),
            "depth_limit" => options.depth_limit = Some(number_up_to(Options::MAX_DEPTH_LIMIT, text)?),
            "max_expansions" => options.max_expansions = Some(number_up_to(u32::MAX, text)?),
            "ground_cost.marsh" => options.ground_costs.marsh = Price::parse(text)?.cost(),
            "ground_cost.thicket" => options.ground_costs.thicket = Price::parse(text)?.cost(),
            "ignores_ground" => options.ignores_ground = switch()?,
            "partial_paths" => options.partial_paths = switch()?,
            "corners" => options.corners = text.parse()?,
            "smooth" => options.smooths = switch()?,
            "trials" => self.trials = Some(number_up_to(Walking::MOST_TRIALS, text)?.max(1)),
            "goal_moves" => self.goal_moves = Some(text.parse()?),
            _ => return Err(suggest(key, self.spell().map(|(name, _)| name))),
        }
        Ok(())
    }

    fn set_all(&mut self, prefix: &str, table: &Table) -> Result<(), String> {
        table.iter().try_for_each(|(key, value)| match (format!("{prefix}{key}"), value) {
            (key, Value::Table(inner)) => self.set_all(&format!("{key}."), inner),
            (key, value) => self.set(&key, &as_typed(value)).map_err(|error| format!("`{key}`: {error}")),
        })
    }
}

impl TryFrom<Table> for Recipe {
    type Error = String;

    fn try_from(table: Table) -> Result<Self, String> {
        let mut recipe = Self::default();
        recipe.set_all("", &table)?;
        recipe.conflict().map_or(Ok(recipe), |conflict| Err(conflict.into()))
    }
}

/// With no quotes round a string.
pub(super) fn as_typed(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}
