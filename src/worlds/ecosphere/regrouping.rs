//! Keeps animals that are neighbours on the map neighbours in memory.
//!
//! Bevy cannot sort a table, so the components change entities. That is safe between ticks, when
//! nothing knows an animal by its entity.

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;

use super::components::*;
use super::position::Position;
use crate::sim::{Clock, Id, Species};

/// Ticks. In this time few animals leave their neighbours.
const INTERVAL: u64 = 200;
/// Rows of the map in a band, which is ordered from left to right.
const BAND: u16 = 16;

pub(super) fn is_due(clock: Res<Clock>) -> bool {
    clock.tick % INTERVAL == 1
}

pub(super) fn regroup(world: &mut World, animals: &mut QueryState<(&Species, &Position)>) {
    let rank = |(&species, position): (&Species, &Position)| (species, position.cell().y / BAND, position.x);
    let mut order: Vec<_> = animals.iter(world).map(rank).zip(0..).collect();
    order.sort_unstable();
    let swaps = swaps_into(order.into_iter().map(|(_, row)| row).collect());

    // Naming every field makes a new component a compile error here.
    let _ = |Body { id: _, species: _, energy: _, age: _, lifespan: _, fertile_at: _, family: _ },
             Animal { position: _, stride: _, route: _, mind: _ }| ();
    let body =
        [swap::<Id>, swap::<Species>, swap::<Energy>, swap::<Age>, swap::<Lifespan>, swap::<FertileAt>];
    let rest = [swap::<Family>, swap::<Position>, swap::<Stride>, swap::<Route>, swap::<Mind>];
    body.iter().chain(&rest).for_each(|swap| swap(world, &swaps));
}

/// The swaps that bring row `sources[n]` to row `n`.
fn swaps_into(mut sources: Vec<usize>) -> Vec<(usize, usize)> {
    let mut swaps = Vec::new();
    for start in 0..sources.len() {
        let mut row = start;
        while sources[row] != start && sources[row] != row {
            let source = std::mem::replace(&mut sources[row], row);
            swaps.push((row, source));
            row = source;
        }
        sources[row] = row;
    }
    swaps
}

fn swap<C: Component<Mutability = Mutable>>(world: &mut World, swaps: &[(usize, usize)]) {
    let mut columns = world.query_filtered::<&mut C, Without<Rooted>>();
    for mut column in columns.contiguous_iter_mut(world).expect("the components are in tables") {
        swaps.iter().for_each(|&(a, b)| column.bypass_change_detection().swap(a, b));
    }
}

#[test]
fn the_swaps_give_the_order_asked_for() {
    let (order, mut rows) = (vec![3, 0, 2, 1, 6, 4, 5], [0, 1, 2, 3, 4, 5, 6]);
    swaps_into(order.clone()).into_iter().for_each(|(a, b)| rows.swap(a, b));
    assert_eq!(rows[..], order);
}
