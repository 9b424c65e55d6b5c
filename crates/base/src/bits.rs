//! Whole numbers that stand for small sets, with a bit for each member.

use num_traits::PrimInt;

/// The places of the bits that are set, lowest first.
#[inline(always)]
pub fn ones<Bits: PrimInt>(mut bits: Bits) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if bits.is_zero() {
            return None;
        }
        let lowest = bits.trailing_zeros() as usize;
        bits = bits & (bits - Bits::one());
        Some(lowest)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ones_come_lowest_first_up_to_the_very_top() {
        assert_eq!(ones(1u128 << 127 | 1 << 64 | 0b101).collect::<Vec<_>>(), [0, 2, 64, 127]);
    }

    #[test]
    fn zero_has_no_ones() {
        assert_eq!(ones(0u16).next(), None);
    }
}
