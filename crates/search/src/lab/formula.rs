//! A heuristic that a student types, in `dx` and `dy`.

use std::str::FromStr;
use std::sync::Arc;

use fasteval::{Error, Evaler, ExpressionI, Parser, Slab};

/// Characters.
const LONGEST: usize = 200;
const HINT: &str =
    "use dx, dy, numbers, + - * / ^ and min, max, abs or sqrt, as in max(dx, dy) + 0.4 * min(dx, dy)";

#[derive(Clone)]
pub struct Formula {
    text: Arc<str>,
    slab: Arc<Slab>,
    root: ExpressionI,
}

impl Formula {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// In cells. Where it has no value, which parsing makes unlikely, it is 0.
    pub fn estimate(&self, dx: u32, dy: u32) -> f64 {
        self.evaluate(dx, dy).map_or(0.0, |cells| cells.max(0.0))
    }

    fn evaluate(&self, dx: u32, dy: u32) -> Result<f64, Error> {
        let mut names = |name: &str, arguments: Vec<f64>| match (name, &arguments[..]) {
            ("dx", []) => Some(dx.into()),
            ("dy", []) => Some(dy.into()),
            ("sqrt", [square]) => Some(square.sqrt()),
            _ => None,
        };
        self.root.from(&self.slab.ps).eval(&self.slab, &mut names)
    }
}

impl FromStr for Formula {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let text = typed.trim().to_lowercase();
        if text.len() > LONGEST {
            return Err(format!("a formula can have at most {LONGEST} characters"));
        }
        // Quotes are left out so that the parser's `print` has nothing to say.
        if let Some(stray) =
            text.chars().find(|&each| !each.is_ascii_alphanumeric() && !" +-*/^%().,<>=".contains(each))
        {
            return Err(format!("{stray:?} cannot be in a formula; {HINT}"));
        }
        let explain = |error| match error {
            Error::Undefined(name) => format!("`{name}` is unknown; {HINT}"),
            Error::EOF | Error::EofWhileParsing(_) => format!("the formula is unfinished; {HINT}"),
            Error::UnparsedTokensRemaining(rest) => format!("an operator is missing before `{rest}`; {HINT}"),
            _ => format!("that is not a formula; {HINT}"),
        };
        let mut slab = Slab::with_capacity(LONGEST);
        let root = Parser::new().parse(&text, &mut slab.ps).map_err(explain)?;
        if text.contains("print") {
            return Err(explain(Error::Undefined("print".into())));
        }
        let formula = Self { text: text.into(), slab: Arc::new(slab), root };
        let sample = [0, 1, 2, 3, 5, 8, 30, 500, 4095];
        for (dx, dy) in sample.into_iter().flat_map(|dx| sample.map(|dy| (dx, dy))) {
            let cells = formula.evaluate(dx, dy).map_err(explain)?;
            if !(0.0..f64::INFINITY).contains(&cells) {
                return Err(format!(
                    "it gives {cells} for dx = {dx} and dy = {dy}, but a distance is a number from 0 up"
                ));
            }
        }
        Ok(formula)
    }
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_is_worked_out_for_dx_and_dy() {
        for (text, expected) in [
            ("SQRT(dx^2 + dy^2)", 5.0),
            (" max(dx,dy) + 0.5*min(dx, dy)", 5.5),
            ("abs(dx - dy)", 1.0),
            ("0", 0.0),
        ] {
            assert_eq!(text.parse::<Formula>().unwrap().estimate(3, 4), expected);
        }
    }

    #[test]
    fn a_bad_formula_gets_a_message() {
        for (text, expected) in [
            ("dx + dz", "`dz` is unknown"),
            ("max(dx, ", "unfinished"),
            ("", "unfinished"),
            ("2 dx", "an operator is missing before `dx`"),
            ("dx × dy", "'×' cannot be in a formula"),
            ("print(dx)", "`print` is unknown"),
            ("dx - dy", "it gives -1 for dx = 0 and dy = 1"),
            ("1 / dx", "it gives inf"),
            (&"(".repeat(150), "not a formula"),
            (&"1+".repeat(150), "at most 200"),
        ] {
            let message = text.parse::<Formula>().err().unwrap();
            assert!(message.contains(expected), "{text}: {message}");
        }
    }
}
