//! `ecosphere play`.

use clap::Args;

use super::failure::Failure;
use super::source::{Changes, Source};

#[derive(Args)]
#[command(after_help = "Examples:
  ecosphere play too-many-tigers
  ecosphere play my-world.toml --seed 7 --set species.cow.initial=500")]
pub(super) struct Play {
    #[command(flatten)]
    source: Source,
}

impl Play {
    pub fn default_scenario(changes: Changes) -> Self {
        Self { source: Source { scenario: None, changes } }
    }

    pub fn execute(self) -> Result<(), Failure> {
        self.open_window().map_err(|failure| match failure {
            Failure::Other(cause) => Failure::Other(format!(
                "cannot open the window: {cause}. `ecosphere run --ticks 1000` needs none."
            )),
            other => other,
        })
    }

    #[cfg(feature = "gui")]
    fn open_window(&self) -> Result<(), Failure> {
        let opening = crate::app::Opening {
            simulation: self.source.start()?,
            name: self.source.name().into(),
            is_chosen: !self.source.is_blank(),
        };
        crate::app::run(opening).map_err(Failure::Other)
    }

    #[cfg(not(feature = "gui"))]
    fn open_window(&self) -> Result<(), Failure> {
        self.source.scenario()?;
        Err(Failure::Other("this program was built without the `gui` feature".into()))
    }
}
