//! Tokens to a tree, by the precedence of school algebra: `-dx^2` is `-(dx^2)`, and `2^3^2` is `2^(3^2)`.

use super::HINT;
use super::tokens::Token::{self, Name, Number, Sign};
use super::tree::Tree;

/// How tightly an operator holds its operands.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Nothing,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Power,
}

type Operation = fn(f64, f64) -> f64;

/// A comparison gives 1 or 0. `and` and `or` give one of their operands, as in Python.
fn operator(token: Token) -> Option<(Binding, Operation)> {
    Some(match token {
        Name("or") => (Binding::Or, |a, b| if a != 0.0 { a } else { b }),
        Name("and") => (Binding::And, |a, b| if a == 0.0 { a } else { b }),
        Sign("<") => (Binding::Comparison, |a, b| (a < b).into()),
        Sign("<=") => (Binding::Comparison, |a, b| (a <= b).into()),
        Sign(">") => (Binding::Comparison, |a, b| (a > b).into()),
        Sign(">=") => (Binding::Comparison, |a, b| (a >= b).into()),
        Sign("==") => (Binding::Comparison, |a, b| (a == b).into()),
        Sign("+") => (Binding::Sum, |a, b| a + b),
        Sign("-") => (Binding::Sum, |a, b| a - b),
        Sign("*") => (Binding::Product, |a, b| a * b),
        Sign("/") => (Binding::Product, |a, b| a / b),
        Sign("%") => (Binding::Product, |a, b| a % b),
        Sign("^") => (Binding::Power, libm::pow),
        _ => return None,
    })
}

pub(super) fn parse(tokens: &[Token]) -> Result<Tree, String> {
    let mut parser = Parser(tokens);
    let tree = parser.expression(Binding::Nothing)?;
    match parser.0 {
        [] => Ok(tree),
        [Sign(")"), ..] => Err("a `)` has no `(` before it".into()),
        [Sign(","), ..] => {
            Err("a `,` belongs between a function's brackets; for decimals use a point".into())
        }
        _ => Err(parser.missing_operator()),
    }
}

/// The tokens that are left.
struct Parser<'a>(&'a [Token<'a>]);

impl<'a> Parser<'a> {
    /// As far as the first operator that binds no more tightly than `outer`.
    fn expression(&mut self, outer: Binding) -> Result<Tree, String> {
        let mut tree = self.operand()?;
        while let Some((binding, operation)) = self.0.first().and_then(|&token| operator(token))
            && binding > outer
        {
            self.next()?;
            tree = tree.binary(
                operation,
                self.expression(if binding == Binding::Power { Binding::Product } else { binding })?,
            );
        }
        Ok(tree)
    }

    fn operand(&mut self) -> Result<Tree, String> {
        let mut tree = match self.next()? {
            Sign("-") => return Ok(self.expression(Binding::Product)?.unary(|number| -number)),
            Sign("+") => return self.operand(),
            Sign("√") => return Ok(self.operand()?.unary(f64::sqrt)),
            Sign("(") => {
                let inner = self.expression(Binding::Nothing)?;
                self.close()?;
                inner
            }
            Number(number) => Tree::Number(number),
            Name(name) => Tree::named(name, self.arguments(Vec::new())?)?,
            sign @ Sign(_) => return Err(format!("a number or a name is missing before {sign}; {HINT}")),
        };
        loop {
            tree = match *self.0 {
                [Sign("²"), ..] => {
                    self.0 = &self.0[1..];
                    tree.unary(|number| number * number)
                }
                // A method, as in `dx.max(dy)`.
                [Sign("."), Name(name), ..] => {
                    self.0 = &self.0[2..];
                    Tree::named(name, self.arguments(vec![tree])?)?
                }
                _ => return Ok(tree),
            };
        }
    }

    /// Adds those in the brackets that come next, if any do.
    fn arguments(&mut self, mut arguments: Vec<Tree>) -> Result<Vec<Tree>, String> {
        if self.skip("(") && !self.skip(")") {
            arguments.push(self.expression(Binding::Nothing)?);
            while self.skip(",") {
                arguments.push(self.expression(Binding::Nothing)?);
            }
            self.close()?;
        }
        Ok(arguments)
    }

    fn close(&mut self) -> Result<(), String> {
        match (self.skip(")"), self.0) {
            (true, _) => Ok(()),
            (false, []) => Err("the formula is unfinished: a `(` is never closed".into()),
            (false, _) => Err(self.missing_operator()),
        }
    }

    fn missing_operator(&self) -> String {
        format!("an operator is missing before {}; {HINT}", self.0[0])
    }

    fn next(&mut self) -> Result<Token<'a>, String> {
        self.0.split_off_first().copied().ok_or_else(|| format!("the formula is unfinished; {HINT}"))
    }

    fn skip(&mut self, sign: &str) -> bool {
        let is_next = self.0.first() == Some(&Sign(sign));
        self.0 = &self.0[usize::from(is_next)..];
        is_next
    }
}
