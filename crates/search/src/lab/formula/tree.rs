//! A formula's operations, and its value.

use std::f64::consts::{E, PI};

use super::HINT;

pub(super) enum Tree {
    Number(f64),
    Dx,
    Dy,
    Unary(fn(f64) -> f64, Box<Tree>),
    Binary(fn(f64, f64) -> f64, Box<[Tree; 2]>),
}

impl Tree {
    pub fn value(&self, dx: f64, dy: f64) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Dx => dx,
            Self::Dy => dy,
            Self::Unary(operation, inner) => operation(inner.value(dx, dy)),
            Self::Binary(operation, sides) => operation(sides[0].value(dx, dy), sides[1].value(dx, dy)),
        }
    }

    pub fn unary(self, operation: fn(f64) -> f64) -> Self {
        Self::Unary(operation, self.into())
    }

    pub fn binary(self, operation: fn(f64, f64) -> f64, right: Self) -> Self {
        Self::Binary(operation, [self, right].into())
    }

    /// A variable, a constant, or a function of `arguments`.
    pub fn named(name: &str, mut arguments: Vec<Self>) -> Result<Self, String> {
        // With two arguments, these take their base or their step first.
        let scaled: Option<fn(f64, f64) -> f64> = match name {
            "log" => Some(|base, number| libm::log(number) / libm::log(base)),
            "round" => Some(|step, number| (number / step).round() * step),
            _ => None,
        };
        let takes = match (constant(name), unary(name), binary(name).or(scaled), arguments.len()) {
            (Some(tree), .., 0) => return Ok(tree),
            (_, Some(operation), _, 1) => return Ok(arguments.remove(0).unary(operation)),
            (.., Some(operation), count) if count == 2 || count > 0 && matches!(name, "min" | "max") => {
                let first = arguments.remove(0);
                return Ok(arguments.into_iter().fold(first, |left, right| left.binary(operation, right)));
            }
            (Some(_), ..) => return Err(format!("an operator is missing after `{name}`; {HINT}")),
            (_, Some(_), ..) => "one number",
            (.., Some(_), _) => "two numbers",
            _ => return Err(format!("`{name}` is unknown; {HINT}")),
        };
        Err(format!("`{name}` takes {takes} in brackets, and has {}", arguments.len()))
    }
}

fn constant(name: &str) -> Option<Tree> {
    Some(match name {
        "dx" => Tree::Dx,
        "dy" => Tree::Dy,
        "pi" => Tree::Number(PI),
        "e" => Tree::Number(E),
        "sqrt2" | "sqrt_2" | "m_sqrt2" => Tree::Number(std::f64::consts::SQRT_2),
        _ => return None,
    })
}

fn unary(name: &str) -> Option<fn(f64) -> f64> {
    Some(match name {
        "sqrt" | "sqrtf" => f64::sqrt,
        "abs" | "fabs" => f64::abs,
        "floor" => f64::floor,
        "ceil" => f64::ceil,
        "round" => f64::round,
        "int" | "trunc" => f64::trunc,
        "sign" => f64::signum,
        "exp" => libm::exp,
        "ln" => libm::log,
        "log" | "log10" => libm::log10,
        "sin" => libm::sin,
        "cos" => libm::cos,
        "tan" => libm::tan,
        "asin" => libm::asin,
        "acos" => libm::acos,
        "atan" => libm::atan,
        "sinh" => libm::sinh,
        "cosh" => libm::cosh,
        "tanh" => libm::tanh,
        "asinh" => libm::asinh,
        "acosh" => libm::acosh,
        "atanh" => libm::atanh,
        _ => return None,
    })
}

fn binary(name: &str) -> Option<fn(f64, f64) -> f64> {
    Some(match name {
        "min" | "fmin" | "minimum" => f64::min,
        "max" | "fmax" | "maximum" => f64::max,
        "pow" | "powf" | "powi" | "power" => libm::pow,
        "hypot" => libm::hypot,
        _ => return None,
    })
}
