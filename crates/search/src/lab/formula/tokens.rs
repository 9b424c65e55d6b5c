//! A formula as numbers, names and signs, each in one spelling.

use std::fmt;

use super::HINT;

/// Where other languages keep their mathematics.
const LIBRARIES: [&str; 6] = ["math.", "mathf.", "np.", "numpy.", "std::", "f64::"];
/// Each spelling, before any shorter one that it begins with, and the sign that it means.
const SIGNS: &[(&str, &str)] =
    &[("**", "^"), ("<=", "<="), (">=", ">="), ("==", "=="), ("×", "*"), ("·", "*"), ("−", "-"), ("÷", "/")];
const PLAIN_SIGNS: &str = "+-*/%^<>(),.²√";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    Number(f64),
    Name(&'a str),
    Sign(&'a str),
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(formatter, "`{number}`"),
            Self::Name(text) | Self::Sign(text) => write!(formatter, "`{text}`"),
        }
    }
}

/// `text` is in lower case.
pub(super) fn read(mut text: &str) -> Result<Vec<Token<'_>>, String> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start();
        text = LIBRARIES.iter().find_map(|library| text.strip_prefix(library)).unwrap_or(text);
        let Some(first) = text.chars().next() else { return Ok(tokens) };
        let (token, length) = if let Some(number) = number(text) {
            number
        } else if first.is_ascii_alphabetic() {
            let length = text
                .find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
                .unwrap_or(text.len());
            (Token::Name(&text[..length]), length)
        } else if let Some((spelling, sign)) = SIGNS.iter().find(|(spelling, _)| text.starts_with(spelling)) {
            (Token::Sign(sign), spelling.len())
        } else if PLAIN_SIGNS.contains(first) {
            (Token::Sign(&text[..first.len_utf8()]), first.len_utf8())
        } else {
            return Err(format!("{first:?} cannot be in a formula; {HINT}"));
        };
        tokens.push(token);
        text = &text[length..];
    }
}

/// The longest number that `text` begins with, and its length with any `f` that C would put after it.
fn number(text: &str) -> Option<(Token<'_>, usize)> {
    let digits = text.strip_prefix('.').unwrap_or(text);
    let most = text.len() * usize::from(digits.starts_with(|letter: char| letter.is_ascii_digit()));
    let (value, length) =
        (1..=most).rev().find_map(|length| Some((text.get(..length)?.parse().ok()?, length)))?;
    Some((Token::Number(value), length + usize::from(text[length..].starts_with('f'))))
}
