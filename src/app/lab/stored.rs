//! The lab as it is kept from one visit to the next: a JSON record. The first release kept only a link.

use std::sync::{Arc, OnceLock};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use ecosphere_search::grid::{Areas, Cell, Maze, QueryList, Size, Terrain};
use ecosphere_search::lab::{Lesson, Question, Recipe};
use serde::{Deserialize, Serialize};

use super::opened::{MapFile, OpenedMap, QueryFile};
use super::setup::{Attempt, Setup, TypedFormula};
use crate::link::{self, Link};

const FORMAT: u32 = 1;
/// Bytes, for the opened maps that are not on show. A browser has little room.
const ROOM_FOR_OTHER_MAPS: usize = 256 << 10;

/// A field that is added later needs a default.
#[derive(Serialize, Deserialize)]
struct LabRecord {
    format: u32,
    /// Packed. It is left out while it is the same as the file that it came from.
    map: Option<String>,
    ends: [CellRecord; 2],
    #[serde(default)]
    more_goals: Vec<CellRecord>,
    panes: Vec<PaneRecord>,
    focused: usize,
    /// Its place among the lessons.
    lesson: Option<usize>,
    attempt: Option<AttemptRecord>,
    /// The oldest first.
    opened: Vec<MapRecord>,
    /// Whether the map came from the last of `opened`, which then has its queries.
    is_from_a_file: bool,
    queries: Option<QueriesRecord>,
    query: usize,
}

type CellRecord = [u16; 2];

#[derive(Serialize, Deserialize)]
struct PaneRecord {
    /// As a link has them, but for the formula.
    keys: Vec<(String, String)>,
    typed_formula: String,
    has_formula: bool,
}

#[derive(Serialize, Deserialize)]
struct AttemptRecord {
    /// A link to it.
    exercise: String,
    case: usize,
    awaits_last_answer: bool,
}

#[derive(Serialize, Deserialize)]
struct MapRecord {
    name: String,
    packed: String,
    marked: [Option<CellRecord>; 2],
    ends: [CellRecord; 2],
    #[serde(default)]
    more_goals: Vec<CellRecord>,
    reading: String,
    queries: Option<QueriesRecord>,
}

#[derive(Serialize, Deserialize)]
struct QueriesRecord {
    name: String,
    packed: String,
    doubt: Option<String>,
}

pub(super) fn is_a_link(text: &str) -> bool {
    !text.trim_start().starts_with('{')
}

pub(super) fn write(setup: &Setup) -> String {
    let Question { terrain, ends, more_goals, panes } = &setup.question;
    let is_as_opened = setup.file.as_ref().is_some_and(|file| file.terrain == *terrain);
    let record = LabRecord {
        format: FORMAT,
        map: (!is_as_opened).then(|| pack_map(terrain)),
        ends: ends.map(write_cell),
        more_goals: more_goals.iter().copied().map(write_cell).collect(),
        panes: panes.iter().zip(&setup.formulas).map(|(pane, typed)| write_pane(pane, typed)).collect(),
        focused: setup.focused,
        lesson: setup.lesson_place(),
        attempt: setup.attempt.as_ref().map(write_attempt),
        opened: write_opened(setup),
        is_from_a_file: setup.file.is_some(),
        queries: setup.queries.as_deref().filter(|_| setup.file.is_none()).map(write_queries),
        query: setup.query,
    };
    serde_json::to_string(&record).expect("it is only text and numbers")
}

/// As a link packs, but as quickly as it can, since this is done while the student works.
fn pack(text: &str) -> String {
    BASE64.encode(miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 1))
}

fn pack_map(terrain: &Terrain) -> String {
    pack(&Maze::spell(terrain, None))
}

fn write_cell(cell: Cell) -> CellRecord {
    [cell.x, cell.y]
}

fn write_pane(pane: &Recipe, typed: &TypedFormula) -> PaneRecord {
    let keys = link::lab::keys_of(&Recipe { formula: None, ..pane.clone() });
    PaneRecord {
        keys: keys.into_iter().map(|(key, value)| (key.into(), value)).collect(),
        typed_formula: typed.text.clone(),
        has_formula: pane.formula.is_some(),
    }
}

fn write_attempt(Attempt { exercise, case, awaits_last_answer }: &Attempt) -> AttemptRecord {
    let exercise = Link::Exercise(exercise.clone()).to_string();
    AttemptRecord { exercise, case: *case, awaits_last_answer: *awaits_last_answer }
}

/// The map on show, and as many of the latest others as there is room for.
fn write_opened(setup: &Setup) -> Vec<MapRecord> {
    let mut records = Vec::new();
    let mut bytes = 0;
    for map in setup.opened.iter().rev() {
        let record = write_map(map);
        let is_on_show = records.is_empty() && setup.file.is_some();
        if !is_on_show {
            bytes += record.packed.len() + record.queries.as_ref().map_or(0, |queries| queries.packed.len());
        }
        if bytes > ROOM_FOR_OTHER_MAPS {
            break;
        }
        records.push(record);
    }
    records.reverse();
    records
}

fn write_map(OpenedMap { file, queries }: &OpenedMap) -> MapRecord {
    MapRecord {
        name: file.name.clone(),
        packed: file.packed.get_or_init(|| pack_map(&file.terrain)).clone(),
        marked: file.marked.map(|end| end.map(write_cell)),
        ends: file.ends.map(write_cell),
        more_goals: file.more_goals.iter().copied().map(write_cell).collect(),
        reading: file.reading.clone(),
        queries: queries.as_deref().map(write_queries),
    }
}

fn write_queries(file: &QueryFile) -> QueriesRecord {
    let packed = file.packed.get_or_init(|| pack(&file.text)).clone();
    QueriesRecord { name: file.name.clone(), packed, doubt: file.doubt.clone() }
}

pub(super) fn read(text: &str) -> Result<Setup, String> {
    let record: LabRecord = serde_json::from_str(text).map_err(|error| format!("it is damaged ({error})"))?;
    if record.format > FORMAT {
        return Err("it was kept by a newer version of Ecosphere".into());
    }
    if !(1..=Question::MOST_PANES).contains(&record.panes.len()) {
        return Err(format!("it must have from 1 to {} panes", Question::MOST_PANES));
    }
    let opened: Vec<OpenedMap> = record.opened.into_iter().map(read_map).collect::<Result<_, _>>()?;
    let on_show = opened.last().filter(|_| record.is_from_a_file).cloned();
    let terrain = match (&record.map, &on_show) {
        (Some(packed), _) => Arc::new(link::lab::unpack_map(packed)?),
        (None, Some(map)) => map.file.terrain.clone(),
        (None, None) => return Err("it has no map".into()),
    };
    let size = terrain.size();
    let (panes, formulas) =
        record.panes.into_iter().map(read_pane).collect::<Result<(Vec<_>, Vec<_>), _>>()?;
    let queries = match &on_show {
        Some(map) => map.queries.clone(),
        None => record.queries.map(|queries| read_queries(queries, size)).transpose()?,
    };
    let lesson = record.lesson.and_then(|place| Lesson::all().get(place));
    let mut setup = Setup {
        focused: record.focused.min(panes.len() - 1),
        question: Question {
            terrain,
            ends: read_ends(record.ends, size)?,
            more_goals: read_cells(&record.more_goals, size)?,
            panes,
        },
        formulas,
        serial: 0,
        lesson,
        attempt: None,
        origin: None,
        original: lesson.map(Question::of),
        file: on_show.map(|map| map.file),
        query: queries.as_ref().map_or(0, |file| record.query.min(file.problems.len() - 1)),
        queries,
        opened,
    };
    if let Some(attempt) = record.attempt {
        resume(&mut setup, attempt)?;
    }
    Ok(setup)
}

fn read_ends(ends: [CellRecord; 2], size: Size) -> Result<[Cell; 2], String> {
    read_cells(&ends, size).map(|ends| [ends[0], ends[1]])
}

fn read_cells(records: &[CellRecord], size: Size) -> Result<Vec<Cell>, String> {
    let cells = records.iter().map(|&[x, y]| Cell::new(x, y));
    cells.map(|cell| if size.contains(cell) { Ok(cell) } else { Err(size.off_the_map(cell)) }).collect()
}

fn read_pane(record: PaneRecord) -> Result<(Recipe, TypedFormula), String> {
    let mut pane = Recipe::default();
    for (key, value) in &record.keys {
        pane.set(key, value).map_err(|error| format!("`{key}`: {error}"))?;
    }
    let typed = TypedFormula::new(record.typed_formula);
    pane.formula = record.has_formula.then(|| typed.formula());
    Ok((pane, typed))
}

fn read_map(record: MapRecord) -> Result<OpenedMap, String> {
    let terrain = link::lab::unpack_map(&record.packed)?;
    let size = terrain.size();
    let ends = read_ends(record.ends, size)?;
    let file = MapFile {
        name: record.name,
        terrain: Arc::new(terrain),
        marked: record.marked.map(|end| end.and_then(|[x, y]| size.cell_at(x.into(), y.into()))),
        ends,
        more_goals: read_cells(&record.more_goals, size)?,
        reading: record.reading,
        packed: OnceLock::from(record.packed),
    };
    let queries = record.queries.map(|queries| read_queries(queries, size)).transpose()?;
    Ok(OpenedMap { file: Arc::new(file), queries })
}

fn read_queries(
    QueriesRecord { name, packed, doubt }: QueriesRecord,
    size: Size,
) -> Result<Arc<QueryFile>, String> {
    let text = link::unpack("queries", &packed)?;
    let problems = QueryList::parse(&text, size).map_err(|error| format!("{name}, {error}"))?.problems;
    if problems.is_empty() {
        return Err(format!("{name} has no queries"));
    }
    Ok(Arc::new(QueryFile { name, text, problems, doubt, packed: OnceLock::from(packed) }))
}

/// Only the answer is taken from the record, since a built-in exercise may have changed since.
fn resume(setup: &mut Setup, record: AttemptRecord) -> Result<(), String> {
    let Link::Exercise(exercise) = record.exercise.parse()? else {
        return Err("its exercise is damaged".into());
    };
    let case = record.case.min(exercise.cases() - 1);
    setup.question = exercise.question(&exercise.answer_in(&setup.question), case);
    setup.formulas.truncate(1);
    setup.focused = 0;
    setup.attempt = Some(Attempt { exercise, case, awaits_last_answer: record.awaits_last_answer });
    Ok(())
}
