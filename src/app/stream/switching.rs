//! Going on and off air, and between the show and the controls.

use std::fs::File;

use bevy::prelude::*;
use bevy_egui::egui::Key;
use ecosphere_base::random::fresh_seed;
use ecosphere_sim::Scenario;
use ecosphere_stream::settings::{Flags, Settings};
use ecosphere_stream::show::ShowStart;

use crate::app::common::home::Home;
use crate::app::common::keys::{AddShortcut, Scope, plain};
use crate::app::common::notices::Notices;
use crate::app::common::preferences::{Preferences, ResizeWindow};
use crate::app::common::screen::{Screen, Streaming};
use crate::app::driver::{Order, Orders};

pub(super) fn plugin(app: &mut App) {
    let settings = StreamSettings(app.world().resource::<Preferences>().stream.clone());
    app.insert_resource(settings)
        .init_resource::<StreamLock>()
        .add_message::<GoOnAir>()
        .add_message::<SettingsChanged>()
        .add_systems(
            PreUpdate,
            (apply_settings.run_if(on_message::<SettingsChanged>), take_lock.pipe(go_on_air)).chain(),
        )
        .add_systems(OnExit(Streaming::On), go_off_air)
        .add_shortcut(Scope::Stream, plain(Key::Escape), "The show or the controls", toggle_controls);
}

/// As the panel shows them.
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct StreamSettings(Settings);

/// The streamer has finished an edit of the [`StreamSettings`].
#[derive(Message)]
pub(crate) struct SettingsChanged;

/// Makes the running world a show.
#[derive(Message, Default)]
pub(crate) struct GoOnAir {
    pub flags: Flags,
    /// The scenario that the command line asked for.
    pub asked: Option<Scenario>,
}

/// Held while on air.
#[derive(Resource, Default)]
struct StreamLock(Option<File>);

/// Passes on a request to go on air, unless another program is streaming.
fn take_lock(
    mut asked: ResMut<Messages<GoOnAir>>,
    home: Res<Home>,
    mut lock: ResMut<StreamLock>,
    mut notices: ResMut<Notices>,
) -> Option<GoOnAir> {
    let request = asked.drain().last()?;
    lock.0 = None;
    lock.0 =
        home.lock_stream().map_err(|cause| notices.complain(format!("Cannot go on air: {cause}."))).ok()?;
    Some(request)
}

fn go_on_air(
    In(request): In<Option<GoOnAir>>,
    home: Res<Home>,
    settings: Res<StreamSettings>,
    mut streaming: ResMut<NextState<Streaming>>,
    mut screen: ResMut<NextState<Screen>>,
    mut resize: MessageWriter<ResizeWindow>,
    mut orders: Orders,
) {
    if let Some(GoOnAir { flags, asked }) = request {
        let settings = settings.0.clone();
        let start = ShowStart { settings, flags, home: home.data.clone(), asked, seed: fresh_seed() };
        orders.write_batch([Order::Stream(Some(start.into())), Order::Pause(false)]);
        streaming.set(Streaming::On);
        screen.set(Screen::Stream);
        resize.write(ResizeWindow);
    }
}

fn go_off_air(mut lock: ResMut<StreamLock>, mut resize: MessageWriter<ResizeWindow>, mut orders: Orders) {
    lock.0 = None;
    orders.write(Order::Stream(None));
    resize.write(ResizeWindow);
}

fn toggle_controls(screen: Res<State<Screen>>, mut next: ResMut<NextState<Screen>>) {
    next.set(if *screen == Screen::Stream { Screen::World } else { Screen::Stream });
}

/// Hands them to the show, if there is one.
fn apply_settings(settings: Res<StreamSettings>, mut preferences: ResMut<Preferences>, mut orders: Orders) {
    orders.write(Order::Configure(settings.0.clone()));
    preferences.stream = settings.0.clone();
}
