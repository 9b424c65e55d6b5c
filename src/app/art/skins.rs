//! How each kind of world looks. Each is registered here once.

use bevy_egui::egui::Color32;
use ecosphere_sim::Scenario;

pub(crate) struct Skin {
    /// The name of the rules that it is for.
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
}

/// How creatures are seen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Bodies {
    /// From the side, on the ground, with shadows.
    Standing,
    /// From the side, afloat.
    Swimming,
    /// From above, turning to face any way.
    Crawling,
    /// As coloured squares, with a picture on each close up.
    Tiles,
}

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

const ECOSPHERE: Skin = Skin {
    rules: "ecosphere",
    ground: [hex(0xbba062), hex(0xd6c283)],
    waves: 0.0,
    grid: 0.0,
    bodies: Bodies::Standing,
    body_size: 2.0,
    dots_below: 1.8,
    opening_zoom: Some(26.0),
    shear: 0.0,
    has_chases: true,
};

/// What the worlds that live in whole cells start from.
const CLASSIC: Skin =
    Skin { body_size: 1.15, dots_below: 7.0, opening_zoom: None, has_chases: false, ..ECOSPHERE };

const SKINS: &[Skin] = &[
    ECOSPHERE,
    Skin {
        rules: "sharks",
        ground: [hex(0x123f61), hex(0x1b5880)],
        waves: 0.03,
        bodies: Bodies::Swimming,
        body_size: 1.3,
        dots_below: 5.0,
        ..CLASSIC
    },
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
    Skin { rules: "wolf-sheep", body_size: 1.25, dots_below: 9.0, opening_zoom: Some(26.0), ..CLASSIC },
];

impl Skin {
    pub fn of(scenario: &Scenario) -> &'static Self {
        SKINS.iter().find(|skin| skin.rules == scenario.about().name).expect("every world has a skin")
    }
}
