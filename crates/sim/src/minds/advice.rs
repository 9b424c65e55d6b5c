//! What can be done for one animal from outside: it can be given a mind of its own, or a nudge.

use std::fmt;
use std::str::FromStr;

use ecosphere_base::wording::parse_name;
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray, VariantNames};

use super::Mind;
use crate::model::Id;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(Display, IntoStaticStr, VariantArray, VariantNames, Serialize, Deserialize)]
#[strum(serialize_all = "lowercase")]
pub enum Nudge {
    Hide,
    Run,
    Hunt,
}

impl FromStr for Nudge {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse_name(text, "nudge")
    }
}

/// It is written as `hide-12` or `scout-12`, for the animal with the id 12.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Advice {
    Mind(Mind, Id),
    Nudge(Nudge, Id),
}

impl fmt::Display for Advice {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Mind(mind, Id(animal)) => write!(formatter, "{mind}-{animal}"),
            Self::Nudge(nudge, Id(animal)) => write!(formatter, "{nudge}-{animal}"),
        }
    }
}

impl FromStr for Advice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let expected = "expected a mind or a nudge, and an animal's id, such as hide-12";
        let (name, id) = text.trim().rsplit_once('-').ok_or(expected)?;
        let animal = Id(id.parse().map_err(|_| expected)?);
        match (name.parse(), name.parse()) {
            (Ok(nudge), _) => Ok(Self::Nudge(nudge, animal)),
            (_, Ok(mind)) => Ok(Self::Mind(mind, animal)),
            (Err(_), Err(no_mind)) => Err(format!("it is not hide, run or hunt, and {no_mind}")),
        }
    }
}
