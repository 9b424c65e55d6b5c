//! What a name stands for: a variable, a cell, a constant, a heuristic, or something in a library.

use std::f64::consts::{E, PI, SQRT_2, TAU};

use super::calls::Library;
use super::{Parser, Term, check_size};
use crate::lab::formula::HINT;
use crate::lab::formula::functions::{HYPOT, MAX, MIN, SQRT};
use crate::lab::formula::tree::Operator::{Add, Divide, Multiply, Subtract};
use crate::lab::formula::tree::Tree;

const MOST_VARIABLES: usize = 50;
/// What a program with no `return` may call its result.
const RESULTS: [&str; 4] = ["h", "heuristic", "estimate", "result"];

/// Where on a map the two cells lie that a function such as `h(node, goal)` is given.
#[derive(Clone, Copy)]
pub(in crate::lab::formula) struct Position {
    goal: [f64; 2],
    /// For each axis, whether the node's coordinate is the greater.
    is_beyond: [bool; 2],
}

impl Position {
    pub const GOAL_AT_ORIGIN: Self = Self { goal: [0.0, 0.0], is_beyond: [true, true] };
    pub const ELSEWHERE: [Self; 3] = [
        Self { goal: [4100.0, 4201.0], is_beyond: [true, false] },
        Self { goal: [4303.0, 4102.0], is_beyond: [false, true] },
        Self { goal: [4207.0, 4305.0], is_beyond: [false, false] },
    ];
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    Node,
    Goal,
}

#[derive(Clone, PartialEq)]
pub(super) struct Variable {
    pub term: Term,
    /// Whether it was declared as an `int`, and so drops the fraction of what it is given.
    pub stays_whole: bool,
    /// Set for a parameter that may turn out to be a cell, as in `node[0]` or `goal.x`.
    pub end: Option<End>,
}

impl Variable {
    pub fn holding(term: Term) -> Self {
        Self { term, stays_whole: false, end: None }
    }

    /// Using it is an error.
    pub fn unset() -> Self {
        Self::holding(Term::real(Divide.of(Tree::Number(0.0), Tree::Number(0.0))))
    }
}

/// In the order of their first assignment.
#[derive(Clone, Default)]
pub(super) struct Variables<'a>(Vec<(&'a str, Variable)>);

impl<'a> Variables<'a> {
    pub fn get(&self, name: &str) -> Option<&Variable> {
        self.0.iter().find(|(own, _)| *own == name).map(|(_, variable)| variable)
    }

    pub fn set(&mut self, name: &'a str, variable: Variable) -> Result<(), String> {
        check_size(variable.term.tree.size())?;
        match self.0.iter().position(|(own, _)| *own == name) {
            Some(place) => self.0[place].1 = variable,
            None if self.0.len() < MOST_VARIABLES => self.0.push((name, variable)),
            None => return Err(format!("a formula can have at most {MOST_VARIABLES} variables")),
        }
        Ok(())
    }

    /// What a program with no `return` comes to: its only variable, or else the latest with a result's name.
    pub fn result(&self) -> Option<&Variable> {
        let is_the_estimate = |name: &str| RESULTS.contains(&&*name.to_lowercase());
        match &self.0[..] {
            [(name, only)] if gap(name).is_none() => Some(only),
            all => all.iter().rfind(|(name, _)| is_the_estimate(name)).map(|(_, variable)| variable),
        }
    }

    /// As they are after an `if`, from how its two branches left them.
    pub fn merged(condition: &Tree, if_so: &Self, if_not: &Self) -> Result<Self, String> {
        let mut merged = Self::default();
        for &(name, _) in if_so.0.iter().chain(&if_not.0) {
            let untouched =
                || gap(name).map_or_else(Variable::unset, |tree| Variable::holding(Term::real(tree)));
            let [one, other] =
                [if_so, if_not].map(|branch| branch.get(name).cloned().unwrap_or_else(untouched));
            if one == other {
                merged.set(name, one)?;
            } else {
                let term = Term::choice(condition.clone(), one.term, other.term);
                merged.set(name, Variable { term, stays_whole: one.stays_whole, end: None })?;
            }
        }
        Ok(merged)
    }
}

impl<'a> Parser<'a> {
    /// `first` has been taken.
    pub(super) fn named(&mut self, first: &'a str) -> Result<Term, String> {
        let is_called = self.ahead(0) == "(" && !self.is_at_the_end_of_a_line();
        if let Some(variable) = self.variables.get(first).filter(|_| !is_called).cloned() {
            return Ok(self.coordinate_of(variable.end).unwrap_or(variable.term));
        }
        if self.function.is_none()
            && let Some(coordinate) = self.usual_coordinate(first)
        {
            return Ok(coordinate);
        }
        let (library, name) = self.in_a_library(first)?;
        if let Some(tree) = gap(name).or_else(|| constant(name)) {
            // A spreadsheet's `PI()`.
            if self.ahead(0) == "(" && self.ahead(1) == ")" {
                self.place += 2;
            } else if is_called {
                return Err(format!("an operator is missing after `{name}`; {HINT}"));
            }
            return Ok(Term::real(tree));
        }
        if let Ok(word) = name.parse()
            && !is_called
        {
            return Ok(Term::real(Tree::OfGoals(word)));
        }
        if let Some(tree) = heuristic(name) {
            self.skip_words_after_a_heuristic();
            return Ok(Term::real(tree));
        }
        self.call(library, name, Vec::new())
    }

    /// Takes the rest of a name such as `np.linalg.norm`, and gives its last part.
    fn in_a_library(&mut self, first: &'a str) -> Result<(Library, &'a str), String> {
        let own_name = self.aliases.iter().find(|(alias, _)| *alias == first).map_or(first, |(_, own)| own);
        let Some(library) = Library::named(own_name) else { return Ok((Library::None, first)) };
        let mut name = first;
        while (name == first || ["linalg", "f32", "f64", "consts", "numbers", "cmp"].contains(&name))
            && (self.skip(".") || self.skip("::"))
        {
            name = self.name()?;
        }
        Ok((library, name))
    }

    /// As in `octile distance` and `octile(dx, dy)`.
    fn skip_words_after_a_heuristic(&mut self) {
        while ["distance", "heuristic"].contains(&&*self.ahead(0).to_lowercase())
            && !self.is_at_the_end_of_a_line()
        {
            self.place += 1;
        }
        if [0, 1, 2, 3, 4].map(|count| self.ahead(count)) == ["(", "dx", ",", "dy", ")"] {
            self.place += 5;
        }
    }

    /// What a textbook means by `x1` or `goal.y`, with no function to say. `name` has been taken.
    fn usual_coordinate(&mut self, name: &str) -> Option<Term> {
        match name {
            "x1" => Some(self.coordinate(End::Node, 0)),
            "y1" => Some(self.coordinate(End::Node, 1)),
            "x2" => Some(self.coordinate(End::Goal, 0)),
            "y2" => Some(self.coordinate(End::Goal, 1)),
            "node" | "n" | "current" | "cell" | "a" => self.coordinate_of(Some(End::Node)),
            "goal" | "target" | "end" | "b" => self.coordinate_of(Some(End::Goal)),
            _ => None,
        }
    }

    /// Takes `[0]` or `.x`, if it is next and the name before can be a cell.
    fn coordinate_of(&mut self, end: Option<End>) -> Option<Term> {
        let end = end?;
        let (axis, length) = match [0, 1, 2].map(|count| self.ahead(count)) {
            ["[", "0", "]"] => (0, 3),
            ["[", "1", "]"] => (1, 3),
            [".", "x" | "X" | "col", _] => (0, 2),
            [".", "y" | "Y" | "row", _] => (1, 2),
            _ => return None,
        };
        self.place += length;
        Some(self.coordinate(end, axis))
    }

    /// The axis is 0 for x, and 1 for y.
    pub(super) fn coordinate(&mut self, end: End, axis: usize) -> Term {
        self.uses_coordinates = true;
        let goal = self.position.goal[axis];
        let gap = if axis == 0 { Tree::Dx } else { Tree::Dy };
        Term::real(match end {
            End::Goal => Tree::Number(goal),
            End::Node if goal == 0.0 => gap,
            End::Node if self.position.is_beyond[axis] => Add.of(Tree::Number(goal), gap),
            End::Node => Subtract.of(Tree::Number(goal), gap),
        })
    }
}

/// `dx` or `dy`.
pub(super) fn gap(name: &str) -> Option<Tree> {
    match &*name.to_lowercase() {
        "dx" | "δx" => Some(Tree::Dx),
        "dy" | "δy" => Some(Tree::Dy),
        _ => None,
    }
}

fn constant(name: &str) -> Option<Tree> {
    Some(Tree::Number(match &*name.to_lowercase() {
        "pi" | "m_pi" | "π" => PI,
        "tau" => TAU,
        "e" | "m_e" => E,
        "sqrt2" | "sqrt_2" | "m_sqrt2" => SQRT_2,
        "true" => 1.0,
        "false" => 0.0,
        "inf" | "infinity" => f64::INFINITY,
        "nan" => f64::NAN,
        _ => return None,
    }))
}

fn heuristic(name: &str) -> Option<Tree> {
    let longer = MAX.of(Tree::Dx, Tree::Dy);
    Some(match &*name.to_lowercase() {
        "octile" => {
            let extra_for_a_diagonal = Subtract.of(SQRT.of(Tree::Number(2.0)), Tree::Number(1.0));
            Add.of(longer, Multiply.of(extra_for_a_diagonal, MIN.of(Tree::Dx, Tree::Dy)))
        }
        "manhattan" => Add.of(Tree::Dx, Tree::Dy),
        "euclidean" => HYPOT.of(Tree::Dx, Tree::Dy),
        "chebyshev" => longer,
        "zero" => Tree::Number(0.0),
        _ => return None,
    })
}
