//! Colours that must be told apart can be, with each common kind of colour blindness.

use bevy::color::{Laba, LinearRgba, Srgba};
use bevy::math::Mat3;
use bevy_egui::egui::Color32;
use ecosphere_experiment::fates::Fate;
use ecosphere_search::grid::Ground;
use ecosphere_search::lab::palette;
use ecosphere_sim::model::{self, Cause};
use ecosphere_sim::scenario::BUILT_IN;
use itertools::Itertools;

use super::*;
use crate::app::art::fates;
use crate::app::art::sketch::{colour, colour_of_ground};
use crate::app::art::species::SpeciesLook;
use crate::app::panels::deaths;

/// In CIELAB, where about 2 can just be seen side by side.
const LEAST_DIFFERENCE: f32 = 15.0;

/// The rows of the matrices of Machado, Oliveira and Fernandes (2009), at full severity. They act on linear light.
const VISIONS: [(&str, [[f32; 3]; 3]); 4] = [
    ("full colour vision", [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]),
    ("protanopia", [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]),
    ("deuteranopia", [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]),
    ("tritanopia", [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]]),
];

fn as_seen(colour: Color32, vision: &[[f32; 3]; 3]) -> Vec3 {
    let light = LinearRgba::from(Srgba::rgb_u8(colour.r(), colour.g(), colour.b())).to_vec3();
    let seen = (Mat3::from_cols_array_2d(vision).transpose() * light).clamp(Vec3::ZERO, Vec3::ONE);
    100.0 * Laba::from(LinearRgba::from_vec3(seen)).to_vec3()
}

#[track_caller]
fn assert_distinct(what: &str, colours: &[Color32]) {
    let mut confusions = Vec::new();
    for (name, vision) in &VISIONS {
        for (&one, &other) in colours.iter().tuple_combinations() {
            let difference = as_seen(one, vision).distance(as_seen(other, vision));
            if difference < LEAST_DIFFERENCE {
                confusions.push(format!("{one:?} and {other:?} are {difference:.0} apart with {name}"));
            }
        }
    }
    assert!(confusions.is_empty(), "{what}: {confusions:#?}");
}

#[test]
fn the_paths_on_the_land() {
    assert_distinct("a chase", &[theme::HUNTER, theme::PREY, colour_of_ground(Ground::Open)]);
    assert_distinct("a route", &[theme::GOLD, theme::PREY]);
}

#[test]
fn the_cells_of_the_lab() {
    use palette::*;
    for closed in [CLOSED, CLOSED_EARLY] {
        assert_distinct("a search", &[MEADOW, OPEN, closed, REOPENED, PATH].map(colour));
    }
    assert_distinct("the ground", &[MEADOW, MARSH, THICKET].map(colour));
}

#[test]
fn the_fates() {
    assert_distinct("the fates", &[Fate::AllLast, Fate::HuntersDie, Fate::AllDie].map(fates::colour));
}

#[test]
fn the_causes_of_death() {
    assert_distinct(
        "the causes",
        &[Cause::Eaten, Cause::Starved, Cause::OldAge, Cause::Cleared].map(deaths::colour),
    );
}

/// A plant's curve is told from theirs by its dashes.
#[test]
fn the_animals_of_each_built_in_world() {
    for each in BUILT_IN {
        let scenario = Scenario::load(each.name).unwrap();
        let looks = SpeciesLook::of_all(&scenario);
        let animals = looks.iter().zip(scenario.kinds()).filter(|(_, kind)| kind.role == model::Role::Animal);
        assert_distinct(each.name, &animals.map(|(look, _)| look.colour).collect_vec());
    }
}
