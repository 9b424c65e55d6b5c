//! Reading, overriding and validating settings.
//!
//! A [`Draft`] gathers values in layers: a built-in scenario, a file, then single changes. Checking
//! it against its world's settings gives a [`Scenario`].

mod adding;
mod built_in;
mod challenge;
mod common;
mod daily;
mod draft;
mod error;
mod evolving;
mod parse;
mod retuning;
#[cfg(test)]
mod tests;
mod validate;

use std::fmt;
use std::sync::Arc;

use ecosphere_base::wording::suggest;
use ecosphere_search::grid::{MapFiles, Size, Terrain};
use itertools::Itertools;
use toml::{Table, Value};

pub use self::adding::Niche;
pub use self::built_in::{BUILT_IN, DEFAULT};
pub use self::challenge::Challenge;
pub use self::common::General;
pub(crate) use self::daily::model_of_daily;
pub use self::daily::{daily_name, date_of_daily};
pub use self::draft::{Draft, MAP, Origin};
pub use self::error::ScenarioError;
pub use self::parse::standard_key;
use crate::model::{About, GeneRule, Kind, Look, Role, Rules, Setup, Species};
use crate::settings::{Effect, Section, Setting};

/// A complete and valid set of settings for one world. Cloning is cheap.
#[derive(Clone)]
pub struct Scenario(Arc<Validated>);

struct Validated {
    /// Kept so that a later fault can name the line that it came from.
    draft: Draft,
    /// Those that belong to no species.
    sections: Vec<Section>,
    setup: Setup,
    challenge: Option<Challenge>,
}

impl Scenario {
    /// The built-in scenario of that name, or else the TOML file at that path.
    pub fn load(name_or_path: &str) -> Result<Self, ScenarioError> {
        Draft::open(name_or_path)?.validate()
    }

    /// Reads the text of a scenario file. A map that it names is looked for from the current folder.
    pub fn from_toml(text: &str) -> Result<Self, ScenarioError> {
        Draft::from_toml(text, Origin::Typed)?.validate()
    }

    /// A copy with some keys changed, as `--set KEY=VALUE` would change them.
    pub fn with<K, V>(&self, changes: impl IntoIterator<Item = (K, V)>) -> Result<Self, ScenarioError>
    where
        K: AsRef<str>,
        V: AsRef<str>,
    {
        let mut draft = self.0.draft.clone();
        for (key, value) in changes {
            draft.set_text(key.as_ref(), value.as_ref())?;
        }
        draft.validate()
    }

    /// As [`Self::with`], for a key that can change while the world runs.
    pub fn with_live(&self, key: &str, value: &str) -> Result<Self, String> {
        if self.is_a_gene(key) {
            return Err(format!("`{key}` is a gene here, so each animal has its own"));
        }
        let not_live = || format!("`{key}` is not a live setting");
        let effect = self.setting(key).map(|setting| setting.effect);
        if effect == Some(Effect::Restart) {
            return Err(not_live());
        }
        // An unknown key gets its message here.
        let next = self.with([(key, value)]).map_err(|error| error.to_string())?;
        if effect.is_some() { Ok(next) } else { Err(not_live()) }
    }

    /// The species of that name, if it is an animal that searches.
    pub fn thinker(&self, name: &str) -> Result<(Species, &Kind), String> {
        let searches = |(_, kind): &(Species, &Kind)| self.setting(&kind.key("search.weight")).is_some();
        let thinkers: Vec<_> = Species::zip(self.kinds()).filter(searches).collect();
        let names: Vec<&str> = thinkers.iter().map(|(_, kind)| kind.name.as_str()).collect();
        thinkers.into_iter().find(|(_, kind)| kind.name == name).ok_or_else(|| {
            let hint = if names.is_empty() {
                "no species of this world searches".into()
            } else {
                suggest(name, names)
            };
            format!("cannot give `{name}` a mind; {hint}")
        })
    }

    /// The seed, if one is set.
    pub fn seed(&self) -> Option<u64> {
        self.general().seed
    }

    /// The names of the species, in the order of `run`'s columns.
    pub fn species(&self) -> impl Iterator<Item = &str> {
        self.kinds().iter().map(|kind| kind.name.as_str())
    }

    /// Every setting, as a file that depends on no other: a map is written into it.
    pub fn to_toml(&self) -> String {
        let mut root = Table::new();
        root.insert("base".into(), draft::NO_BASE.into());
        root.insert("rules".into(), self.about().name.into());
        let drawing = self.map().map(|map| (draft::DRAWING.to_owned(), Value::from(map.to_rows())));
        for (key, value) in self.setup().values.0.clone().into_iter().chain(drawing) {
            let mut parts: Vec<&str> = key.split('.').collect();
            let name = parts.pop().unwrap_or_default();
            let table = parts.into_iter().fold(&mut root, |table, part| {
                table
                    .entry(part)
                    .or_insert(Table::new().into())
                    .as_table_mut()
                    .expect("no key is another's prefix")
            });
            table.insert(name.into(), value);
        }
        root.to_string()
    }

    pub fn about(&self) -> &'static About {
        self.rules().about()
    }

    pub fn size(&self) -> Size {
        self.setup().size()
    }

    /// The terrain, unless it is generated.
    pub fn map(&self) -> Option<&Arc<Terrain>> {
        self.setup().map.as_ref()
    }

    pub(crate) fn rules(&self) -> &'static dyn Rules {
        self.0.draft.rules
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.0.setup
    }

    pub fn is_one_to_a_cell(&self) -> bool {
        self.rules().is_one_to_a_cell()
    }

    /// The cells that its first generation has to choose from. Species' settings make no difference to it.
    pub fn room(&self) -> usize {
        self.rules().room(self.setup(), self.seed().unwrap_or_default())
    }

    /// Whether it can start, given its [room](Self::room).
    pub fn check_room(&self, room: usize) -> Result<(), ScenarioError> {
        self.rules().check_room(self.setup(), room).map_err(|fault| self.draft().locate(fault))
    }

    pub fn is_repeatable(&self) -> bool {
        self.rules().is_repeatable(self.setup())
    }

    pub fn kinds(&self) -> &[Kind] {
        &self.0.setup.kinds
    }

    /// By species, and then in their own order.
    pub fn genes(&self) -> &[GeneRule] {
        &self.0.setup.genes
    }

    pub fn draft(&self) -> &Draft {
        &self.0.draft
    }

    pub fn value(&self, key: &str) -> Option<&Value> {
        self.setup().values.get(key)
    }

    /// A setting that is a whole number or a fraction.
    pub fn number(&self, key: &str) -> Option<f64> {
        self.setup().values.number(key)
    }

    pub fn general(&self) -> General {
        self.setup().values.read("")
    }

    pub fn challenge(&self) -> Option<&Challenge> {
        self.0.challenge.as_ref()
    }

    pub fn look(&self, kind: &Kind) -> Look {
        self.setup().values.of_species(&kind.name)
    }

    /// Why a change to `key` would make no difference to a run, if it would not.
    pub fn why_idle(&self, key: &str) -> Option<&'static str> {
        self.rules().why_idle(self.setup(), key)
    }

    /// The first two animals, which in every built-in world are prey and then its predator.
    pub fn first_pair(&self) -> [usize; 2] {
        let kinds = self.kinds();
        let mut animals = kinds.iter().positions(|kind| kind.role == Role::Animal);
        animals.next().zip(animals.next()).map_or([0, kinds.len() - 1], Into::into)
    }

    /// The sections that belong to no species.
    pub fn world_sections(&self) -> &[Section] {
        &self.0.sections
    }

    /// Every setting, with its key.
    pub fn settings(&self) -> impl Iterator<Item = (String, &'static Setting)> {
        self.sections().flat_map(Section::keyed)
    }

    pub fn setting(&self, key: &str) -> Option<&'static Setting> {
        let (prefix, name) = key.rsplit_once('.').unwrap_or(("", key));
        let beside = self.sections().filter(|section| section.prefix == prefix);
        beside.flat_map(|section| section.settings).find(|setting| setting.name == name)
    }

    fn sections(&self) -> impl Iterator<Item = &Section> {
        self.world_sections().iter().chain(self.kinds().iter().flat_map(|kind| &kind.sections))
    }

    /// The keys on which the two differ. Other species, or another order of them, count as `species`.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = String> {
        let wholes = [
            ("rules", self.about().name != other.about().name),
            ("species", !self.species().eq(other.species())),
            (MAP, self.map() != other.map()),
        ];
        let keys = self.settings().chain(other.settings()).map(|(key, _)| key);
        let wholes = wholes.into_iter().filter(|&(_, differ)| differ).map(|(key, _)| key.to_owned());
        wholes.chain(keys.filter(|key| self.value(key) != other.value(key)).unique())
    }

    /// What it takes to make this of `original`: the differences, and `restock` if only this one says.
    /// The window restocks the sea unless it is told not to, so that counts even at its default.
    pub fn changes_from(&self, original: &Self) -> impl Iterator<Item = String> {
        let is_chosen = self.draft().get("restock").is_some() && original.draft().get("restock").is_none();
        self.differences(original).chain(is_chosen.then(|| "restock".into())).unique()
    }

    /// Whether the two are clones of one another, which is quicker to tell than whether they are equal.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// This scenario, with a newly drawn seed if it has none.
    pub fn seeded(&self) -> Self {
        match self.seed() {
            Some(_) => self.clone(),
            None => self
                .with([("seed", ecosphere_base::random::fresh_seed().to_string())])
                .expect("any seed is valid"),
        }
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.to_toml())
    }
}
