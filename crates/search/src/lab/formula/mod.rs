//! A heuristic that a student types, in `dx` and `dy`.

mod parser;
#[cfg(test)]
mod tests;
mod tokens;
mod tree;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use self::tree::Tree;

/// Characters. It also bounds how deeply a formula can nest.
const LONGEST: usize = 200;
const HINT: &str =
    "use dx, dy, numbers, + - * / ^ and min, max, abs or sqrt, as in max(dx, dy) + 0.4 * min(dx, dy)";

#[derive(Clone)]
pub struct Formula {
    text: Arc<str>,
    tree: Arc<Tree>,
}

impl Formula {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// In cells. Where it has no value, which parsing makes unlikely, it is 0.
    pub fn estimate(&self, dx: u32, dy: u32) -> f64 {
        self.tree.value(dx.into(), dy.into()).max(0.0)
    }
}

impl FromStr for Formula {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        if typed.trim().chars().nth(LONGEST).is_some() {
            return Err(format!("a formula can have at most {LONGEST} characters"));
        }
        let text = right_hand_side(&typed.to_lowercase());
        let tree = parser::parse(&tokens::read(&text)?)?;
        let sample = [0.0, 1.0, 2.0, 3.0, 5.0, 8.0, 30.0, 500.0, 4095.0];
        for (dx, dy) in sample.into_iter().flat_map(|dx| sample.map(|dy| (dx, dy))) {
            let cells = tree.value(dx, dy);
            if !(0.0..f64::INFINITY).contains(&cells) {
                return Err(format!(
                    "it gives {cells} for dx = {dx} and dy = {dy}, but a distance is a number from 0 up"
                ));
            }
        }
        Ok(Self { text: text.into(), tree: tree.into() })
    }
}

/// On one line, and without the `h =`, `h(n) =`, `return` or `;` of the program that it was copied from.
fn right_hand_side(line: &str) -> String {
    let line = line.trim().trim_end_matches(';');
    let is_a_name =
        |left: &str| left.split('(').next().is_some_and(|name| matches!(name.trim(), "h" | "heuristic"));
    let assigned = line.split_once('=').filter(|(left, _)| is_a_name(left)).map(|(_, right)| right);
    assigned.or(line.strip_prefix("return")).unwrap_or(line).split_whitespace().collect::<Vec<_>>().join(" ")
}

impl fmt::Debug for Formula {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.text.fmt(formatter)
    }
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}
