//! How a setting is declared.

use serde::de::DeserializeOwned;
use toml::Value;

use super::Allowed;

/// When a change to a setting takes hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// On the next tick.
    Live,
    /// At the next start.
    Restart,
}

#[derive(Debug)]
pub struct Setting {
    /// The last part of its key.
    pub name: &'static str,
    /// Its meaning and unit.
    pub help: &'static str,
    pub allowed: Allowed,
    pub effect: Effect,
    /// Absent if the setting is required. It gives no value if the setting may stay unset.
    pub default: Option<fn() -> Option<Value>>,
}

impl Setting {
    pub fn may_stay_unset(&self) -> bool {
        self.default.is_some_and(|default| default().is_none())
    }
}

/// A struct of settings, made by [`settings!`].
pub trait Group: DeserializeOwned {
    const TITLE: &str;
    const SETTINGS: &[Setting];

    /// These settings under the table `prefix`, such as `species.cow`. The top level has no prefix.
    fn at(prefix: impl Into<String>) -> Section {
        Section { prefix: prefix.into(), title: Self::TITLE, settings: Self::SETTINGS }
    }
}

/// A group of settings at one place in a scenario.
#[derive(Clone, Debug)]
pub struct Section {
    pub prefix: String,
    pub title: &'static str,
    pub settings: &'static [Setting],
}

impl Section {
    /// Each setting with its whole key.
    pub fn keyed(&self) -> impl Iterator<Item = (String, &'static Setting)> {
        let dot = if self.prefix.is_empty() { "" } else { "." };
        self.settings.iter().map(move |setting| (format!("{}{dot}{}", self.prefix, setting.name), setting))
    }
}

/// Declares a [`Group`]. Each field is `name: Type = default, Allowed, Effect;` under a doc comment
/// that serves as its help. A field with no default is required.
macro_rules! settings {
    ($(#[$meta:meta])* $vis:vis struct $name:ident as $title:literal {
        $($(#[doc = $help:literal])+ $field:ident: $type:ty $(= $default:expr)?, $allowed:expr, $effect:ident;)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
        $vis struct $name {
            $($(#[doc = $help])+ pub $field: $type,)+
        }

        impl $crate::settings::Group for $name {
            const TITLE: &str = $title;
            const SETTINGS: &[$crate::settings::Setting] = &[$($crate::settings::Setting {
                name: stringify!($field),
                help: concat!($($help),+).trim_ascii(),
                allowed: { use $crate::settings::Allowed::*; $allowed },
                effect: $crate::settings::Effect::$effect,
                default: $crate::settings::settings!(@default $type $(= $default)?),
            }),+];
        }
    };
    (@default $type:ty) => { None };
    (@default $type:ty = $default:expr) => { Some(|| toml::Value::try_from::<$type>($default).ok()) };
}

pub(crate) use settings;
