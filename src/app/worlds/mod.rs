//! How each kind of world looks and which keys it adds. Each is registered here once.

mod sharks;

use bevy_egui::egui::{Color32, Ui};

use super::game::{Game, Shortcut};
use crate::sim::Rules;

pub(super) use self::sharks::SeaOptions;

pub(super) struct Skin {
    /// The name of the rules that it dresses.
    rules: &'static str,
    /// The darkest and the lightest of the bare ground.
    pub ground: [Color32; 2],
    /// The strength of ripples and of grid lines, from 0 to 1.
    pub waves: f32,
    pub grid: f32,
    pub bodies: Bodies,
    /// Cells across a creature's picture.
    pub body_size: f32,
    /// Points to a cell, below which pictures give way to dots.
    pub dots_below: f32,
    /// Points to a cell when it opens. Without it the whole world shows.
    pub opening_zoom: Option<f32>,
    /// Cells that each row lies to the right of the one above, wrapping.
    pub shear: f32,
    pub has_chases: bool,
    /// Whether the player has asked for dots, and for creatures drawn off their cells' centres.
    pub wants_dots: fn(&Game) -> bool,
    pub wants_scatter: fn(&Game) -> bool,
    /// They win over the general keys.
    pub keys: &'static [Shortcut],
    /// Runs when one of its scenarios is opened.
    pub on_choose: fn(&mut Game),
    /// Its own controls, in the side panel.
    pub controls: Option<fn(&mut Ui, &mut Game)>,
    /// Stands beside the world in place of the counts over it, and shows with the plots.
    pub totals: Option<fn(&mut Ui, &Game)>,
}

/// How creatures are seen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bodies {
    /// From the side, on the ground, with shadows.
    Standing,
    /// From the side, afloat.
    Swimming,
    /// From above, turning to face any way.
    Crawling,
    /// As coloured squares.
    Tiles,
}

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

const ECOSPHERE: Skin = Skin {
    rules: "ecosphere",
    ground: [hex(0xbba763), hex(0xd2c281)],
    waves: 0.0,
    grid: 0.0,
    bodies: Bodies::Standing,
    body_size: 2.0,
    dots_below: 9.0,
    opening_zoom: Some(23.0),
    shear: 0.0,
    has_chases: true,
    wants_dots: |game| game.preferences.dots,
    wants_scatter: |_| false,
    keys: &[],
    on_choose: |_| {},
    controls: None,
    totals: None,
};

/// What the worlds that live in whole cells start from.
const CLASSIC: Skin = Skin { body_size: 1.15, opening_zoom: None, has_chases: false, ..ECOSPHERE };

const SKINS: &[Skin] = &[
    ECOSPHERE,
    sharks::SKIN,
    Skin {
        rules: "doodlebugs",
        ground: [hex(0xa8845a), hex(0xbf9c6e)],
        grid: 0.14,
        bodies: Bodies::Crawling,
        ..CLASSIC
    },
    Skin {
        rules: "reef",
        ground: [hex(0x54391f), hex(0x694a2b)],
        bodies: Bodies::Tiles,
        body_size: 1.05,
        shear: 0.5,
        ..CLASSIC
    },
    Skin { rules: "wolf-sheep", body_size: 1.25, dots_below: 12.0, opening_zoom: Some(26.0), ..CLASSIC },
];

pub(super) fn skin(rules: &dyn Rules) -> &'static Skin {
    SKINS.iter().find(|skin| skin.rules == rules.about().name).expect("every world has a skin")
}
