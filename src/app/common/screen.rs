//! What the window is showing.

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>().init_state::<Streaming>();
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    #[default]
    World,
    Lab,
    /// A show's clean view.
    Stream,
}

/// A show goes on whichever screen the streamer looks at.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Streaming {
    #[default]
    Off,
    On,
}

/// A system that switches to `screen`.
pub(crate) fn go_to(screen: Screen) -> impl Fn(ResMut<NextState<Screen>>) {
    move |mut next| NextState::set_if_neq(&mut next, screen)
}
