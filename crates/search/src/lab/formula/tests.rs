use ecosphere_base::random::{Draw, Purpose};

use super::*;
use crate::grid::{Cell, Ground, Size, Terrain};
use crate::lab::Recipe;
use crate::search::Searcher;

fn at_3_4(text: &str) -> f64 {
    text.parse::<Formula>().unwrap_or_else(|why| panic!("{text}: {why}")).estimate(3, 4)
}

#[test]
fn operators_bind_as_in_algebra() {
    for (text, expected) in [
        ("-dx^2 + 2*dx^2", 9.0),
        ("2^3^2", 512.0),
        ("2^-1 * dy", 2.0),
        ("24 / 4 / 2 - 1 - 1", 1.0),
        ("dx * -2 * -1", 6.0),
        (" max(dx,dy) + .5*min(dx, dy, 1e1)", 5.5),
        ("(dx < dy) * dy + dy % 3", 5.0),
        ("dx > dy and dx or dy", 4.0),
        ("round(0.5, pi()) + log(2, 8) * 0", 3.0),
    ] {
        assert_eq!(at_3_4(text), expected, "{text}");
    }
}

#[test]
fn the_straight_line_is_read_as_each_language_writes_it() {
    for text in [
        "SQRT(dx^2 + dy^2)",
        "(dx**2 + dy**2) ** 0.5",
        "h = math.sqrt(dx*dx + dy*dy)",
        "h(n) = √(dx² + dy²)",
        "return Math.hypot(dx, dy);",
        "1.0f * std::sqrt(pow(dx, 2) + pow(dy, 2))",
        "(dx.powi(2) + dy × dy).sqrt()",
        "np.hypot(dx,\n dy)",
    ] {
        assert_eq!(at_3_4(text), 5.0, "{text}");
    }
}

#[test]
fn a_bad_formula_gets_its_true_cause() {
    for (text, expected) in [
        ("dx + dz", "`dz` is unknown"),
        ("max(dx, ", "unfinished"),
        ("(dx", "never closed"),
        ("dx)", "has no `(`"),
        ("", "unfinished"),
        ("2 dx", "an operator is missing before `dx`"),
        ("dx(2)", "an operator is missing after `dx`"),
        ("dx + * dy", "missing before `*`"),
        ("0,4 * dx", "for decimals use a point"),
        ("dx & dy", "'&' cannot be in a formula"),
        ("sqrt(dx, dy)", "`sqrt` takes one number in brackets, and has 2"),
        ("dx - dy", "it gives -1 for dx = 0 and dy = 1"),
        ("1 / dx", "it gives inf"),
        (&"1+".repeat(150), "at most 200"),
    ] {
        let message = text.parse::<Formula>().err().unwrap();
        assert!(message.contains(expected), "{text}: {message}");
    }
}

#[test]
fn any_jumble_is_refused_or_reads_back_the_same() {
    let pieces: Vec<_> =
        "dx dy 2 .5 1e ( ) , + - * ** ^ / . ² √ max sqrt math. h = ; return é".split(' ').collect();
    let (mut dice, mut accepted) = (Draw::new(1, Purpose::Target).dice(), 0);
    for _ in 0..20_000 {
        let text: String = (0..dice.between(1, 7)).filter_map(|_| dice.pick(&pieces)).collect();
        if let Ok(formula) = text.parse::<Formula>() {
            assert_eq!(at_3_4(formula.text()), formula.estimate(3, 4), "{text}");
            accepted += 1;
        }
    }
    assert!(accepted > 500);
}

#[test]
fn octile_as_a_formula_does_the_work_of_octile_at_any_distance() {
    let terrain = Terrain::from_fn(Size::new(4096, 1500), |_| Ground::Open).into();
    let formula = "max(dx, dy) + (sqrt(2) - 1) * min(dx, dy)".parse().ok();
    for to in [Cell::new(20, 7), Cell::new(4095, 1499)] {
        let recipe = Recipe { formula: formula.clone(), ..Recipe::default() };
        assert_eq!(
            recipe.on(&terrain).find(&mut Searcher::default(), [Cell::new(0, 0), to]).expanded,
            u32::from(to.x) + 1
        );
    }
}
