//! `ecosphere mind`.

use std::io;
use std::io::Write;

use clap::Args;
use ecosphere_base::wording::suggest;
use ecosphere_sim::minds::Mind;

use super::failure::Failure;
use crate::programs::examples::MINDS;

#[derive(Args)]
#[command(after_help = "Examples:
  ecosphere mind
  ecosphere mind starter > mine.py")]
pub(super) struct Show {
    /// An example's name
    name: Option<String>,
}

impl Show {
    pub fn execute(self) -> Result<(), Failure> {
        let mut out = io::stdout().lock();
        let Some(name) = self.name else {
            return Ok(MINDS
                .iter()
                .try_for_each(|example| writeln!(out, "{:12}  {}", example.name, example.summary()))?);
        };
        let wanted = name.trim().trim_end_matches(".py");
        let Some(example) = MINDS.iter().find(|example| example.name.eq_ignore_ascii_case(wanted)) else {
            let hint = match name.parse::<Mind>() {
                Ok(mind) => format!(
                    "that mind is built in, and `--mind {}={mind}` plays it",
                    <&str>::from(mind.side())
                ),
                Err(_) => suggest(&name, MINDS.iter().map(|example| example.name)),
            };
            return Err(Failure::BadInput(format!("no example is called `{name}`; {hint}")));
        };
        Ok(out.write_all(example.text.as_bytes())?)
    }
}
