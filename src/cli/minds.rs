//! `--mind` and `--duel`.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use ecosphere_base::wording::{clock, count};
use ecosphere_sim::Game;
use ecosphere_sim::minds::{Mind, arena, duel};
use ecosphere_sim::scenario::Draft;

use super::failure::{Failure, tell};
use crate::programs::examples;

/// A built-in name, or a program's file.
#[derive(Clone)]
pub(super) enum MindChoice {
    BuiltIn(Mind),
    Program(PathBuf),
}

impl FromStr for MindChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(mind) => Ok(Self::BuiltIn(mind)),
            Err(_) if Path::new(text).exists() => Ok(Self::Program(text.into())),
            Err(_) if Path::new(&format!("{text}.py")).exists() => {
                Err(format!("unknown mind `{text}`; did you mean `{text}.py`?"))
            }
            Err(_) if text.contains(['.', '/', '\\']) => Err(format!("there is no file called `{text}`")),
            Err(_) if examples::MINDS.iter().any(|example| example.name == text) => {
                Err(format!("`{text}` is an example; `ecosphere mind {text} > {text}.py` makes its file"))
            }
            Err(unknown) => Err(unknown),
        }
    }
}

impl MindChoice {
    /// For a command that has not taken the programs out first.
    pub fn built_in(&self) -> Result<Mind, Failure> {
        match self {
            Self::BuiltIn(mind) => Ok(*mind),
            Self::Program(path) => Err(Failure::BadInput(format!(
                "only `run`, `play` and `league` run a program, such as {}",
                path.display()
            ))),
        }
    }
}

#[derive(Clone)]
pub(super) struct GivenMind {
    pub species: String,
    pub mind: MindChoice,
}

impl FromStr for GivenMind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (species, mind) =
            text.split_once('=').ok_or("expected SPECIES=MIND, such as tiger=greedy or tiger=mine.py")?;
        Ok(Self { species: species.trim().to_lowercase(), mind: mind.parse()? })
    }
}

pub(super) fn with_a_duel(draft: &Draft, rival: Mind) -> Result<Draft, Failure> {
    let scenario = draft.validate()?;
    match duel::hunters(&scenario)[..] {
        [(_, hunter)] => {
            rival.check_fit(&scenario, hunter).map_err(Failure::BadInput)?;
            Ok(duel::begin(&scenario, hunter, rival)?.draft().clone())
        }
        [] => Err(Failure::BadInput("`--duel` needs a world whose hunters search, such as wilds".into())),
        _ => Err(Failure::BadInput("this world has a duel already; use `--mind` to change a side".into())),
    }
}

/// How the duel stands, if there is one.
pub(super) fn announce_duel(game: &Game) {
    let Some(score) = game.duel().filter(|_| duel::is_on_show(game.scenario())) else { return };
    let names = duel::names_of(game.scenario(), score.sides);
    let standing = match score.end {
        Some(end) => duel::tell_winner(game.scenario(), &names, end),
        None => {
            format!("So far {} has {}, and {} has {}", names[0], score.alive[0], names[1], score.alive[1])
        }
    };
    tell(format_args!("{standing}. {}", duel::tell_of_luck(&names, score.final_lead())));
}

/// On a bench the counts never change, and the catches are the result.
pub(super) fn announce_catches(game: &Game) {
    if arena::is_a_bench(game.scenario()) {
        let time = clock(game.tick(), game.scenario().about().ticks_per_second);
        tell(format_args!("{} caught in {time}", count(arena::catches(game.ledger().tallies()))));
    }
}
