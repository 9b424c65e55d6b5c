//! Which animals get a picture. From afar a few stand for a herd, since they are drawn larger than life and would hide
//! the land.

use ecosphere_sim::model::Id;
use ecosphere_sim::model::scene::Figure;

use super::stage::Stage;

/// Points to a cell.
const ALL_FROM: f32 = 9.0;
/// With no more animals than this, all are drawn.
const FEW: f32 = 110.0;
/// From afar, a hunter is this many times as likely to be drawn as one of a herd.
const HUNTERS_FAVOUR: f32 = 2.5;
/// Of one species, at any zoom. This many cover the window, so one more would only hide another.
const MOST: f32 = 10_000.0;

/// It never leaves out any of `watched`.
pub(super) fn chosen<'a>(stage: &'a Stage, watched: &[Id]) -> Vec<&'a Figure> {
    let figures = &stage.frame.scene.figures;
    if !stage.looks.skin.has_chases {
        return figures.iter().collect();
    }
    let in_view = figures.len() as f32;
    let of_a_herd = (stage.camera.zoom / ALL_FROM).powi(2).max(FEW / in_view);
    let species = stage.looks.iter().zip(&stage.frame.tallies);
    let shares: Vec<f32> = species
        .map(|(look, tally)| {
            let favour = if look.is_a_hunter { HUNTERS_FAVOUR } else { 1.0 };
            (favour * of_a_herd).min(MOST / in_view.min(tally.alive as f32))
        })
        .collect();
    let is_chosen =
        |figure: &&Figure| lot(figure.id) < shares[figure.species.index()] || watched.contains(&figure.id);
    figures.iter().filter(is_chosen).collect()
}

/// From 0 to just under 1, and always the same for one animal. Multiples of the golden ratio spread evenly.
fn lot(Id(id): Id) -> f32 {
    const GOLDEN: u32 = 0x9E37_79B9;
    ((id as u32).wrapping_mul(GOLDEN) >> 16) as f32 / 65_536.0
}
