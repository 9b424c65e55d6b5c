//! Everyone grows a tick older.

use bevy_ecs::prelude::*;

use super::components::Age;

pub(super) fn grow_older(mut creatures: Query<&mut Age>) {
    for mut ages in creatures.contiguous_iter_mut().expect("the component is in tables") {
        for age in ages.bypass_change_detection() {
            age.0 += 1;
        }
    }
}

/// The rows at which two columns satisfy `test`, which few do. Whole blocks are ruled out at once,
/// which the compiler does with vector instructions.
pub(super) fn rows_where<'a, A, B>(
    left: &'a [A],
    right: &'a [B],
    test: impl Fn(&A, &B) -> bool + Copy + 'a,
) -> impl Iterator<Item = usize> + 'a {
    const BLOCK: usize = 32;
    let blocks = left.chunks(BLOCK).zip(right.chunks(BLOCK)).enumerate();
    blocks.filter(move |(_, (a, b))| a.iter().zip(*b).fold(false, |any, (a, b)| any | test(a, b))).flat_map(
        move |(block, (a, b))| {
            (0..a.len()).filter(move |&row| test(&a[row], &b[row])).map(move |row| block * BLOCK + row)
        },
    )
}
