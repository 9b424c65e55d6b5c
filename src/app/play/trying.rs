//! The player's own mind, tried in the arena against the built-in ones.

use bevy::prelude::*;
use ecosphere_experiment::league::Trial;
use ecosphere_sim::minds::Side;
use ecosphere_sim::minds::arena::{self, Design};

use super::form::Form;
use crate::app::common::notices::Notices;
use crate::app::driver::{Order, Orders};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Trying>().add_message::<TryOut>().add_systems(Update, (try_out, catch_up).chain());
}

#[derive(Resource, Default)]
pub(crate) struct Trying {
    pub trial: Option<Trial>,
}

/// Begins a trial of this tiger, and takes it to the arena to be watched meanwhile.
#[derive(Message)]
pub(crate) struct TryOut(pub Design);

fn try_out(
    mut asked: MessageReader<TryOut>,
    form: Res<Form>,
    mut trying: ResMut<Trying>,
    mut notices: ResMut<Notices>,
    mut orders: Orders,
) {
    let Some(TryOut(design)) = asked.read().last() else { return };
    let begun = arena::with(design, Side::Tiger)
        .and_then(|scenario| Ok((scenario, Trial::start(design.clone(), trying.trial.take())?)));
    match begun {
        Ok((scenario, trial)) => {
            trying.trial = Some(trial);
            if !arena::is_a_bench(form.original()) {
                orders.write(Order::Open { name: arena::NAME.into(), scenario });
            }
        }
        Err(error) => notices.complain(error.to_string()),
    }
}

fn catch_up(mut trying: ResMut<Trying>) {
    if let Some(trial) = &mut trying.trial {
        trial.catch_up();
    }
}
