//! The player's forecast, and whether it still speaks of the settings in the panel.

use super::Game;
use crate::Scenario;
use crate::experiment::Forecast;

pub(crate) struct Outlook {
    pub forecast: Option<Forecast>,
    /// How far the next one will look, at normal speed.
    pub seconds: u64,
    /// The settings that it was last compared with, and whether it was about them.
    compared: Option<(Scenario, bool)>,
}

impl Default for Outlook {
    fn default() -> Self {
        Self { forecast: None, seconds: 300, compared: None }
    }
}

impl Outlook {
    pub fn is_fresh(&self) -> bool {
        self.compared.as_ref().is_some_and(|&(_, is_about)| is_about)
    }

    /// `settings` are absent while the panel has an error.
    pub(super) fn catch_up(&mut self, settings: Option<&Scenario>) {
        let Some(forecast) = &mut self.forecast else { return };
        forecast.catch_up();
        if !self.compared.as_ref().zip(settings).is_some_and(|((old, _), new)| old.is(new)) {
            self.compared = settings.map(|settings| (settings.clone(), forecast.is_about(settings)));
        }
    }
}

impl Game {
    pub fn start_forecast(&mut self) {
        if let Some(scenario) = self.form.scenario() {
            let ticks = (self.outlook.seconds as f64 * self.frame.ticks_per_second()) as u64;
            self.outlook.forecast = Some(Forecast::start(scenario, ticks));
            self.outlook.compared = Some((scenario.clone(), true));
        }
    }
}
