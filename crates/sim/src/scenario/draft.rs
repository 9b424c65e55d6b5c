//! Settings as they were written, before they are checked.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ecosphere_base::files;
use ecosphere_base::wording::suggest;
use ecosphere_search::grid::{Reading, Size, Surfaces, Terrain};
use toml::Value;

use super::built_in::BuiltIn;
use super::daily;
use super::parse::Entry;
use super::{ScenarioError, built_in, parse};
use crate::model::Rules;
use crate::settings::{Fault, Values};
use crate::worlds;

/// The `base` of a scenario that starts from nothing.
pub(super) const NO_BASE: &str = "none";
pub const MAP: &str = "world.map";
pub(super) const DRAWING: &str = "world.drawing";

/// Where settings come from, which decides where a map that they name is looked for.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// Beside this scenario file.
    File(&'a Path),
    /// From the current folder.
    Typed,
    /// Nowhere: a save or a link must not make us read a file.
    Carried,
}

#[derive(Clone)]
pub struct Draft {
    pub(super) rules: &'static dyn Rules,
    pub(super) values: Values,
    /// The built-in scenario that it is, or is laid over.
    pub(super) built_in: Option<&'static str>,
    /// For the keys that came from a user's file.
    places: HashMap<String, String>,
    pub(super) map: Option<Arc<Terrain>>,
    /// The files that it was read from.
    files: Vec<PathBuf>,
    /// A line on how its map file was read.
    map_reading: Option<String>,
}

impl Draft {
    /// The built-in scenario of that name, or else the file at that path.
    pub fn open(name_or_path: &str) -> Result<Self, ScenarioError> {
        if let Some(built_in) = built_in::named(name_or_path) {
            return Self::of(built_in);
        }
        if let Some(daily) = daily::draft(name_or_path) {
            return daily;
        }
        let path = Path::new(name_or_path);
        if path.extension().is_none() && path.components().count() <= 1 && !path.exists() {
            let hint = suggest(name_or_path, built_in::names());
            return Err(ScenarioError::new(
                None,
                format!("no scenario or file is called `{name_or_path}`; {hint}"),
            ));
        }
        Self::read(path)
    }

    pub fn built_in(name: &str) -> Result<Self, ScenarioError> {
        if let Some(daily) = daily::draft(name.trim()) {
            return daily;
        }
        let built_in = built_in::named(name).ok_or_else(|| {
            let hint = suggest(name, built_in::names());
            ScenarioError::new(None, format!("no built-in scenario is called `{name}`; {hint}"))
        })?;
        Self::of(built_in)
    }

    fn of(built_in: BuiltIn) -> Result<Self, ScenarioError> {
        Ok(Self {
            places: HashMap::new(),
            built_in: Some(built_in.name),
            ..Self::self_contained(built_in.text)?
        })
    }

    pub fn read(path: &Path) -> Result<Self, ScenarioError> {
        let text = files::read_text(path)
            .map_err(|error| ScenarioError::new(None, format!("cannot read {}: {error}", path.display())))?;
        let mut draft = Self::from_toml(&text, Origin::File(path))?;
        draft.files.push(path.into());
        Ok(draft)
    }

    /// For text that came inside a save or a link.
    pub fn self_contained(text: &str) -> Result<Self, ScenarioError> {
        Self::from_toml(text, Origin::Carried)
    }

    pub(super) fn from_toml(text: &str, origin: Origin) -> Result<Self, ScenarioError> {
        let file = if let Origin::File(file) = origin { Some(file.display().to_string()) } else { None };
        let mut entries = parse::entries(text, file.as_deref())?;
        if entries.is_empty() && file.is_some() {
            let message =
                "it is empty, but a scenario is TOML with at least one setting, such as `base = \"wilds\"`";
            return Err(ScenarioError::new(file.as_deref(), message));
        }
        let mut take =
            |key| entries.iter().position(|entry| entry.key == key).map(|index| entries.remove(index));
        let mut draft = Self::foundation(take("rules"), take("base"))?;
        // What is said of the base is not true of this one.
        draft.assign("description", None);
        if let (Some(_), Some(drawing)) =
            (entries.iter().find(|e| e.key == MAP), entries.iter().find(|e| e.key == DRAWING))
        {
            return Err(ScenarioError::new(
                Some(&drawing.place),
                format!("give `{MAP}` or `{DRAWING}`, not both"),
            ));
        }
        // A map goes first, since it sets the size, which the file must not then contradict.
        entries.sort_by_key(|entry| entry.key != MAP && entry.key != DRAWING);
        for Entry { key, value, place } in entries {
            draft.set_from(origin, &key, value).map_err(|error| ScenarioError::new(Some(&place), error))?;
            draft.places.insert(key, place);
        }
        Ok(draft)
    }

    /// What a file's own keys are laid over.
    fn foundation(rules: Option<Entry>, base: Option<Entry>) -> Result<Self, ScenarioError> {
        let text =
            |entry: &Entry| entry.value.as_str().map_or_else(|| entry.value.to_string(), str::to_lowercase);
        let unknown = |entry: &Entry, hint| {
            ScenarioError::new(
                Some(&entry.place),
                format!("`{}` cannot be `{}`; {hint}", entry.key, text(entry)),
            )
        };
        let asked = rules.as_ref().map(|entry| {
            let names = worlds::ALL.iter().map(|rules| rules.about().name);
            worlds::named(&text(entry)).ok_or_else(|| unknown(entry, suggest(&text(entry), names)))
        });
        let asked = asked.transpose()?;
        let rules = asked.unwrap_or(worlds::ALL[0]);
        let Some(base) = base else { return Self::built_in(rules.about().scenario) };
        if text(&base) == NO_BASE {
            return Ok(Self {
                rules,
                values: Values::default(),
                built_in: None,
                places: HashMap::new(),
                map: None,
                files: Vec::new(),
                map_reading: None,
            });
        }
        let built_in = built_in::named(&text(&base));
        let draft =
            Self::of(built_in.ok_or_else(|| unknown(&base, suggest(&text(&base), built_in::names())))?)?;
        if asked.is_some_and(|asked| asked.about().name != draft.rules.about().name) {
            return Err(unknown(&base, format!("it does not have the rules `{}`", rules.about().name)));
        }
        Ok(draft)
    }

    /// Sets a key from typed text. A list or a quoted string is read as TOML.
    pub fn set_text(&mut self, key: &str, text: &str) -> Result<(), ScenarioError> {
        self.set_text_from(Origin::Typed, key, text)
    }

    pub fn set_text_from(&mut self, origin: Origin, key: &str, text: &str) -> Result<(), ScenarioError> {
        let is_toml = text.trim().starts_with(['[', '"', '\'']);
        let value = text.trim().parse::<Value>().ok().filter(|_| is_toml).unwrap_or(text.into());
        let key = parse::standard_key(key);
        self.set_from(origin, &key, value).map_err(|error| ScenarioError::new(None, error))
    }

    /// Sets an ordinary key: any but the rules and the map.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.places.remove(key);
        self.values.0.insert(key.into(), value.into());
    }

    /// Like [`Self::set`], but `None` unsets the key.
    pub fn assign(&mut self, key: &str, value: Option<Value>) {
        match value {
            Some(value) => self.set(key, value),
            None => self.values.0.retain(|each, _| each != key),
        }
    }

    pub fn set_size(&mut self, size: Size) {
        self.set("world.width", i64::from(size.width));
        self.set("world.height", i64::from(size.height));
    }

    /// The value as it was written, if it was.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.values.get(key)
    }

    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// A line on how its map file was read, if it has one.
    pub fn map_reading(&self) -> Option<&str> {
        self.map_reading.as_deref()
    }

    pub fn map(&self) -> Option<&Arc<Terrain>> {
        self.map.as_ref()
    }

    /// Uses this map and its size, or goes back to generated terrain.
    pub fn set_map(&mut self, map: Option<Arc<Terrain>>) {
        if let Some(map) = &map {
            self.set_size(map.size());
        }
        self.map = map;
    }

    fn set_from(&mut self, origin: Origin, key: &str, value: Value) -> Result<(), String> {
        let text = || value.as_str().ok_or_else(|| format!("`{key}` must be text"));
        let map = match key {
            MAP => self.read_map(match origin {
                Origin::File(file) => file.parent().unwrap_or(Path::new("")).join(text()?.trim()),
                Origin::Typed => text()?.trim().into(),
                Origin::Carried => return Err(format!("`{MAP}` names a file, which a link cannot carry")),
            })?,
            DRAWING => Terrain::from_rows(text()?).map_err(|error| format!("`{key}`, {error}"))?,
            "rules" if text()?.eq_ignore_ascii_case(self.rules.about().name) => return Ok(()),
            "rules" | "base" => {
                return Err(format!("`{key}` can only be set in a file; name another scenario instead"));
            }
            _ => {
                self.set(key, value);
                return Ok(());
            }
        };
        self.set_map(Some(Arc::new(map)));
        Ok(())
    }

    fn read_map(&mut self, path: PathBuf) -> Result<Terrain, String> {
        let reading = Reading::of_file(&path)?;
        if reading.maze.terrain.has_prices() {
            return Err(format!(
                "{} gives cells costs of their own, which only the lab can use",
                path.display()
            ));
        }
        self.map_reading = Some(format!("{}: {reading}", path.file_name().unwrap_or_default().display()));
        self.files.push(path);
        Ok(reading.maze.terrain)
    }

    /// The fault as an error, with the line of the first of its keys that a user wrote.
    pub(crate) fn locate(&self, Fault { keys, message }: Fault) -> ScenarioError {
        ScenarioError { place: keys.iter().find_map(|key| self.places.get(key).cloned()), keys, message }
    }
}
