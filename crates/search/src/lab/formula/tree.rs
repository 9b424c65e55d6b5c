//! A Python expression in `dx`, `dy` and the words for several goals, and its value.

use super::functions::{Function, OfOne, OfTwo, floor_divide, modulo};
use super::goal_words::GoalWord;

#[derive(Clone, PartialEq)]
pub(super) enum Tree {
    Number(f64),
    Dx,
    Dy,
    OfGoals(GoalWord),
    Negative(Box<Tree>),
    Not(Box<Tree>),
    Operation(Operator, Box<[Tree; 2]>),
    CallWithOne(Function<OfOne>, Box<Tree>),
    CallWithTwo(Function<OfTwo>, Box<[Tree; 2]>),
    /// A condition, the value if it holds, and the value if it does not.
    Choice(Box<[Tree; 3]>),
    /// The second's value, provided that the first has one. A function fails at an assignment that fails,
    /// even if it never uses the result.
    After(Box<[Tree; 2]>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Modulo,
    Power,
}

impl Operator {
    pub fn of(self, left: Tree, right: Tree) -> Tree {
        Tree::Operation(self, [left, right].into())
    }

    /// A comparison gives 1 or 0. `and` and `or` give one of their operands.
    #[inline]
    fn apply(self, left: f64, right: impl FnOnce() -> Option<f64>) -> Option<f64> {
        if self == Self::Or && left != 0.0 || self == Self::And && left == 0.0 {
            return Some(left);
        }
        let right = right()?;
        Some(match self {
            Self::Or | Self::And => right,
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Greater => (left > right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide if right == 0.0 => return None,
            Self::Divide => left / right,
            Self::FloorDivide => floor_divide(left, right)?,
            Self::Modulo => modulo(left, right)?,
            Self::Power => {
                let power = if right == 2.0 { left * left } else { libm::pow(left, right) };
                power.is_finite().then_some(power)?
            }
        })
    }
}

impl Tree {
    pub fn negative(self) -> Self {
        Self::Negative(self.into())
    }

    pub fn choice(condition: Self, if_so: Self, if_not: Self) -> Self {
        Self::Choice([condition, if_so, if_not].into())
    }

    /// It has none where Python would raise an error, or give a complex number.
    pub fn value(&self, dx: f64, dy: f64) -> Option<f64> {
        self.value_with(dx, dy, &|word| word.in_a_trial(dx, dy))
    }

    pub fn value_with(&self, dx: f64, dy: f64, words: &dyn Fn(GoalWord) -> f64) -> Option<f64> {
        // Half of a tree is leaves, which are not worth a call.
        let of = |tree: &Self| match tree {
            Self::Number(number) => Some(*number),
            Self::Dx => Some(dx),
            Self::Dy => Some(dy),
            _ => tree.value_with(dx, dy, words),
        };
        match self {
            Self::Number(_) | Self::Dx | Self::Dy => of(self),
            Self::OfGoals(word) => Some(words(*word)),
            Self::Negative(inner) => Some(-of(inner)?),
            Self::Not(inner) => Some((of(inner)? == 0.0).into()),
            Self::Operation(operator, sides) => operator.apply(of(&sides[0])?, || of(&sides[1])),
            Self::CallWithOne(function, inner) => function.result((function.apply)(of(inner)?)),
            Self::CallWithTwo(function, sides) => {
                function.result((function.apply)(of(&sides[0])?, of(&sides[1])?))
            }
            Self::Choice(parts) => of(if of(&parts[0])? != 0.0 { &parts[1] } else { &parts[2] }),
            Self::After(steps) => of(&steps[0]).and_then(|_| of(&steps[1])),
        }
    }

    /// With whatever does not depend on `dx` or `dy` worked out beforehand.
    pub fn folded(mut self) -> Self {
        self.fold();
        self
    }

    fn fold(&mut self) {
        match self.constant() {
            Some(number) => *self = Self::Number(number),
            None => self.branches_mut().iter_mut().for_each(Self::fold),
        }
    }

    /// Its value, if that is always the same.
    pub fn constant(&self) -> Option<f64> {
        if self.varies() { None } else { self.value(0.0, 0.0) }
    }

    /// Its values at a few near and far cells, for a quick look at how it behaves.
    pub fn samples(&self) -> impl Iterator<Item = f64> {
        const GAPS: [f64; 4] = [0.0, 1.0, 2.0, 4095.0];
        GAPS.into_iter().flat_map(move |dx| GAPS.into_iter().filter_map(move |dy| self.value(dx, dy)))
    }

    fn varies(&self) -> bool {
        matches!(self, Self::Dx | Self::Dy | Self::OfGoals(_)) || self.branches().iter().any(Self::varies)
    }

    pub fn has_goal_words(&self) -> bool {
        matches!(self, Self::OfGoals(_)) || self.branches().iter().any(Self::has_goal_words)
    }

    /// Whether it might have no value for some `dx` and `dy`.
    pub fn can_fail(&self) -> bool {
        use Operator::{Divide, FloorDivide, Modulo, Power};
        let is_risky = match self {
            Self::Operation(operator, _) => matches!(operator, Divide | FloorDivide | Modulo | Power),
            Self::CallWithOne(function, _) => function.name != "abs",
            Self::CallWithTwo(function, _) => !["min", "max"].contains(&function.name),
            _ => false,
        };
        self.constant().is_none() && (is_risky || self.branches().iter().any(Self::can_fail))
    }

    /// Its numbers, names and operations.
    pub fn size(&self) -> usize {
        1 + self.branches().iter().map(Self::size).sum::<usize>()
    }

    fn branches(&self) -> &[Self] {
        match self {
            Self::Number(_) | Self::Dx | Self::Dy | Self::OfGoals(_) => &[],
            Self::Negative(inner) | Self::Not(inner) | Self::CallWithOne(_, inner) => {
                std::slice::from_ref(inner)
            }
            Self::Operation(_, sides) | Self::CallWithTwo(_, sides) | Self::After(sides) => &sides[..],
            Self::Choice(parts) => &parts[..],
        }
    }

    fn branches_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Number(_) | Self::Dx | Self::Dy | Self::OfGoals(_) => &mut [],
            Self::Negative(inner) | Self::Not(inner) | Self::CallWithOne(_, inner) => {
                std::slice::from_mut(inner)
            }
            Self::Operation(_, sides) | Self::CallWithTwo(_, sides) | Self::After(sides) => &mut sides[..],
            Self::Choice(parts) => &mut parts[..],
        }
    }
}
