//! Components as plain slices, which threads can share out and the compiler can vectorise.

use bevy_ecs::prelude::*;
use bevy_ecs::query::{ArchetypeFilter, ContiguousQueryData};
use ecosphere_base::bits::ones;

/// Rows of a simple pass that are worth waking a thread for.
pub const SWEEP: usize = 1 << 15;

/// The columns of each table that a query matches: one for each mix of components.
pub fn tables<'q, 's, D: ContiguousQueryData, F: ArchetypeFilter>(
    query: &'q mut Query<'_, 's, D, F>,
) -> impl Iterator<Item = D::Contiguous<'q, 's>> {
    query.contiguous_iter_mut().expect("the components are in tables")
}

/// A column that only some tables have, in batches, with an item for each row of any table.
pub fn optional<T>(
    column: Option<&[T]>,
    rows: usize,
    batch: usize,
) -> impl ExactSizeIterator<Item = impl Iterator<Item = Option<&T>>> {
    (0..rows).step_by(batch).map(move |first| (first..).map(move |row| column?.get(row)))
}

/// The rows at which two columns satisfy `test`, which few do. Whole blocks are ruled out at once,
/// which the compiler does with vector instructions.
pub fn rows_where<A, B>(left: &[A], right: &[B], test: impl Fn(&A, &B) -> bool) -> Vec<usize> {
    const BLOCK: usize = 16;
    let (left_blocks, left_rest) = left.as_chunks::<BLOCK>();
    let (right_blocks, right_rest) = right.as_chunks::<BLOCK>();
    let mut rows = Vec::with_capacity(left.len() / 64);
    let mut look_through = |first: usize, a: &[A], b: &[B]| {
        let passed = a.iter().zip(b).rev().fold(0u16, |bits, (a, b)| bits << 1 | u16::from(test(a, b)));
        for place in ones(passed) {
            rows.push(first + place);
        }
    };
    for (block, (a, b)) in left_blocks.iter().zip(right_blocks).enumerate() {
        if a.iter().zip(b).fold(false, |any, (a, b)| any | test(a, b)) {
            look_through(block * BLOCK, a, b);
        }
    }
    look_through(left_blocks.len() * BLOCK, left_rest, right_rest);
    rows
}
