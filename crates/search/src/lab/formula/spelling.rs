//! How operators are written and how tightly they bind, and a tree written out as Python.

use std::fmt;

use super::functions::Function;
use super::tree::{Operator, Tree};

/// How tightly an operator holds its operands.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Binding {
    Nothing,
    Choice,
    Or,
    And,
    Not,
    /// Only outside Python is `==` looser than `<`.
    Equality,
    Comparison,
    Sum,
    Product,
    Negative,
    Power,
    Whole,
}

impl Operator {
    /// By its token.
    pub fn written(text: &str) -> Option<Self> {
        Some(match &*text.to_lowercase() {
            "or" | "||" => Self::Or,
            "and" | "&&" => Self::And,
            "==" => Self::Equal,
            "!=" => Self::Unequal,
            "<" => Self::Less,
            "<=" => Self::AtMost,
            ">" => Self::Greater,
            ">=" => Self::AtLeast,
            "+" => Self::Add,
            "-" => Self::Subtract,
            "*" => Self::Multiply,
            "/" => Self::Divide,
            "//" => Self::FloorDivide,
            "%" => Self::Modulo,
            "^" => Self::Power,
            _ => return None,
        })
    }

    fn in_python(self) -> &'static str {
        match self {
            Self::Or => "or",
            Self::And => "and",
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::FloorDivide => "//",
            Self::Modulo => "%",
            Self::Power => "**",
        }
    }

    pub fn binding(self) -> Binding {
        match self {
            Self::Or => Binding::Or,
            Self::And => Binding::And,
            Self::Equal | Self::Unequal | Self::Less | Self::AtMost | Self::Greater | Self::AtLeast => {
                Binding::Comparison
            }
            Self::Add | Self::Subtract => Binding::Sum,
            Self::Multiply | Self::Divide | Self::FloorDivide | Self::Modulo => Binding::Product,
            Self::Power => Binding::Power,
        }
    }
}

impl Tree {
    fn binding(&self) -> Binding {
        match self {
            Self::Negative(_) => Binding::Negative,
            Self::Not(_) => Binding::Not,
            Self::Operation(operator, _) => operator.binding(),
            Self::Choice(_) => Binding::Choice,
            Self::After(steps) => steps[1].binding(),
            _ => Binding::Whole,
        }
    }

    /// In brackets, unless it binds more tightly than `outer`.
    fn within(&self, outer: Binding) -> String {
        if self.binding() > outer { self.to_string() } else { format!("({self})") }
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(formatter, "{number}"),
            Self::Dx => write!(formatter, "dx"),
            Self::Dy => write!(formatter, "dy"),
            Self::OfGoals(word) => word.fmt(formatter),
            Self::Negative(inner) => write!(formatter, "-{}", inner.within(Binding::Negative)),
            Self::Not(inner) => write!(formatter, "not {}", inner.within(Binding::Not)),
            Self::Operation(operator, sides) => {
                let [left, right] = &**sides;
                let binding = operator.binding();
                let runs_on =
                    left.binding() == binding && ![Binding::Comparison, Binding::Power].contains(&binding);
                let left = if runs_on { left.to_string() } else { left.within(binding) };
                write!(formatter, "{left} {} {}", operator.in_python(), right.within(binding))
            }
            Self::CallWithOne(function, inner) => write!(formatter, "{function}({inner})"),
            Self::CallWithTwo(function, sides) => write!(formatter, "{function}({}, {})", sides[0], sides[1]),
            Self::Choice(parts) => {
                let [condition, if_so, if_not] = &**parts;
                let condition = condition.within(Binding::Choice);
                write!(formatter, "{} if {condition} else {if_not}", if_so.within(Binding::Choice))
            }
            Self::After(steps) => steps[1].fmt(formatter),
        }
    }
}

impl<F> fmt::Display for Function<F> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", if self.is_numpy { "np." } else { "" }, self.name)
    }
}
