//! The lines of JSON that pass between the game and a mind. `docs/programs.md` describes them.

use ecosphere_search::grid::{Cell, MapFiles};
use ecosphere_sim::model::{
    Abilities, Action, Briefing, Decision, Id, Place, SearchChoice, Spotted, View, Way,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

/// A cell as a program writes it, which may be off any map.
pub(super) type Pair = [i64; 2];

pub(super) fn pair(cell: Cell) -> Pair {
    [cell.x.into(), cell.y.into()]
}

pub(super) fn cell([x, y]: Pair) -> Result<Cell, String> {
    let cell = x.try_into().ok().zip(y.try_into().ok()).map(|(x, y)| Cell::new(x, y));
    cell.ok_or_else(|| format!("{x},{y} is off the map"))
}

pub(super) fn cells(pairs: Vec<Pair>) -> Result<Vec<Cell>, String> {
    pairs.into_iter().map(cell).collect()
}

/// `seed` is for the mind's own random numbers.
pub(super) fn briefing_line(briefing: &Briefing, seed: u32) -> String {
    let abilities = |body: Abilities| {
        json!({
            "sight": body.sight,
            "walk_speed": body.walk_speed,
            "run_speed": body.run_speed,
            "pounce_range": body.pounce_range,
            "stamina": body.stamina,
            "nodes_per_tick": body.nodes_per_tick,
            "marsh_cost": body.ground_costs.marsh,
            "thicket_cost": body.ground_costs.thicket,
        })
    };
    let line = json!({
        "type": "briefing",
        "land": briefing.terrain.to_rows().lines().collect::<Vec<_>>(),
        "body": abilities(briefing.body),
        "prey_body": briefing.prey.map(abilities),
        "hunter_body": briefing.hunter.map(abilities),
        "seed": seed,
    });
    line.to_string()
}

pub(super) fn gone_line(animal: Id) -> String {
    json!({ "type": "gone", "id": animal }).to_string()
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "view")]
struct ViewLine {
    id: Id,
    tick: u64,
    cell: Pair,
    place: Place,
    is_hungry: bool,
    is_running: bool,
    breath: Option<u32>,
    is_idle: bool,
    is_stuck: bool,
    target: Option<Other>,
    prey: Vec<Other>,
    hunters: Vec<Other>,
    fellows: Vec<Other>,
}

#[derive(Serialize)]
struct Other {
    id: Id,
    cell: Pair,
    place: Place,
    distance: f64,
    velocity: [f64; 2],
    is_running: bool,
    ticks_ago: u64,
}

/// The question to which a [`Move`] is the answer.
pub fn view_line(view: &View) -> String {
    let other = |&Spotted { id, cell, place, distance, velocity, is_running, ticks_ago }: &Spotted| Other {
        id,
        cell: pair(cell),
        place,
        distance,
        velocity,
        is_running,
        ticks_ago,
    };
    let line = ViewLine {
        id: view.id,
        tick: view.tick,
        cell: pair(view.cell),
        place: view.place,
        is_hungry: view.is_hungry,
        is_running: view.is_running,
        breath: view.breath,
        is_idle: view.is_idle,
        is_stuck: view.is_stuck,
        target: view.target.as_ref().map(other),
        prey: view.prey.iter().map(other).collect(),
        hunters: view.hunters.iter().map(other).collect(),
        fellows: view.fellows.iter().map(other).collect(),
    };
    serde_json::to_string(&line).expect("plain data serialises")
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Verb {
    Chase,
    Go,
    Follow,
    Flee,
    Wander,
    Wait,
    CarryOn,
}

/// A mind's answer to one view.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    #[serde(rename = "do")]
    verb: Verb,
    #[serde(default)]
    nodes: u32,
    prey: Option<Id>,
    pounce: Option<f64>,
    cell: Option<Pair>,
    path: Option<Vec<Pair>>,
    heuristic: Option<String>,
    weight: Option<f64>,
    depth_limit: Option<f64>,
    ignores_ground: Option<bool>,
    partial_paths: Option<bool>,
}

impl Move {
    /// Or why the move is illegal for the animal that has this view.
    pub fn into_decision(self, view: &View, briefing: &Briefing) -> Result<Decision, String> {
        let nodes = self.nodes;
        let action = self.into_action()?;
        action.as_ref().map_or(Ok(()), |action| action.check(view, &briefing.terrain))?;
        Ok(Decision { animal: view.id, action, nodes })
    }

    fn into_action(self) -> Result<Option<Action>, String> {
        let Self { weight, depth_limit, ignores_ground, partial_paths, pounce, .. } = self;
        let heuristic = self.heuristic.map(|name| name.parse()).transpose()?;
        let search = SearchChoice { heuristic, weight, depth_limit, ignores_ground, partial_paths };
        let path = self.path.map(cells).transpose()?;
        let missing = |field: &str| format!("it has no `{field}`");
        let action = match self.verb {
            Verb::Chase if path.is_some() && search != SearchChoice::default() => {
                return Err("a chase takes a path or options for the game's search, and not both".into());
            }
            Verb::Chase => {
                let prey = self.prey.ok_or_else(|| missing("prey"))?;
                Action::Chase { prey, pounce, way: path.map_or(Way::Search(search), Way::Path) }
            }
            Verb::Go => Action::Go { goal: cell(self.cell.ok_or_else(|| missing("cell"))?)?, search },
            Verb::Follow => Action::Follow(path.ok_or_else(|| missing("path"))?),
            Verb::Flee => Action::Flee,
            Verb::Wander => Action::Wander,
            Verb::Wait => Action::Wait,
            Verb::CarryOn => return Ok(None),
        };
        Ok(Some(action))
    }
}
