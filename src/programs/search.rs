//! A program as the answer to an exercise. It sees the map only by asking for a cell's neighbours.

use std::time::Duration;

use ecosphere_search::grid::Cell;
use ecosphere_search::lab::{Exam, SearchFunction};
use serde::Deserialize;
use serde_json::json;

use super::process::{Answer, Process};
use super::protocol::{self, Pair};
use super::{Source, Trouble};

/// For one query, and for each node beyond that.
const PATIENCE: Duration = Duration::from_secs(10);
const FOR_A_NODE: Duration = Duration::from_millis(1);

pub(crate) struct ProgramSearch {
    process: Process,
    printed: String,
}

/// A question if it names a cell, and otherwise the result.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Said {
    neighbours: Option<Pair>,
    path: Option<Vec<Pair>>,
}

impl ProgramSearch {
    /// What a Python file must define.
    pub const FUNCTION: &str = "search";
    /// Bytes, of what it prints.
    const MOST_KEPT: usize = 1 << 20;

    pub fn start(source: &Source) -> Result<Self, Trouble> {
        let (process, _) = Process::start(source, Self::FUNCTION)?;
        Ok(Self { process, printed: String::new() })
    }

    /// Ends the program. Returns the start of what it printed.
    pub fn finish(mut self) -> String {
        self.process.stop();
        self.keep_printed();
        self.printed
    }

    fn keep_printed(&mut self) {
        let more = self.process.take_printed();
        if self.printed.len() < Self::MOST_KEPT {
            self.printed += &more;
        }
    }
}

impl SearchFunction for ProgramSearch {
    fn search(&mut self, exam: &mut Exam) -> Result<Option<Vec<Cell>>, String> {
        self.keep_printed();
        let [start, goal] = exam.ends.map(protocol::pair);
        let problem = json!({ "type": "problem", "start": start, "goal": goal, "limit": exam.limit() });
        self.process.send(problem.to_string());
        let mut allowance = PATIENCE;
        loop {
            let said = self.process.receive_within::<Said>(&mut allowance);
            let Answer { content, .. } = said.map_err(|forfeit| forfeit.to_string())?;
            let Some(cell) = content.neighbours else { return content.path.map(protocol::cells).transpose() };
            let steps = exam.neighbours(protocol::cell(cell)?)?;
            let steps: Vec<_> = steps.into_iter().map(|(to, cost)| (protocol::pair(to), cost)).collect();
            self.process.send(json!(steps).to_string());
            allowance += FOR_A_NODE;
        }
    }
}
