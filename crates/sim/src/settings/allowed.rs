//! What values a setting takes.

use std::fmt;

use ecosphere_base::wording::{count, nearest};
use ecosphere_search::lab::Formula;
use toml::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Allowed {
    /// A whole number between these two, inclusive.
    Whole(i64, i64),
    /// Any number between these two, inclusive.
    Number(f64, f64),
    Switch,
    Choice(&'static [&'static str]),
    /// Of a species, say, in which capitals make no difference.
    Name,
    /// A list of names, such as species.
    Names,
    Colour,
    /// One character that can be seen.
    Symbol,
    /// A heuristic, as the lab takes it.
    Formula,
    Text,
}

impl Allowed {
    /// The value in its standard form, or what is wrong with it. Text is taken for any kind of
    /// value, since that is what the command line and the panel's fields hold.
    pub fn accept(self, value: &Value) -> Result<Value, String> {
        let text = match value {
            Value::String(text) => text.trim().to_owned(),
            other => other.to_string(),
        };
        let accepted = match self {
            Self::Whole(low, high) => whole(&text).filter(|n| (low..=high).contains(n)).map(Value::from),
            Self::Number(low, high) => number(&text).filter(|n| (low..=high).contains(n)).map(Value::from),
            Self::Switch => text.to_lowercase().parse::<bool>().ok().map(Value::from),
            Self::Choice(names) => {
                names.iter().find(|name| name.eq_ignore_ascii_case(&text)).map(|&name| name.into())
            }
            Self::Name => (!value.is_array()).then(|| text.to_lowercase().into()),
            Self::Names => names(value).map(Value::from),
            Self::Colour => Self::rgb(&text).map(|_| text.to_lowercase().into()),
            Self::Symbol => {
                text.parse::<char>().ok().filter(|symbol| !symbol.is_control()).map(|_| text.clone().into())
            }
            Self::Formula => {
                let formula: Formula = text.parse().map_err(|why| format!("must be {self}: {why}"))?;
                if formula.needs_several_goals() {
                    return Err(format!("must be {self}: an animal has only one goal at a time"));
                }
                Some(formula.text().into())
            }
            Self::Text => (!value.is_array()).then(|| text.clone().into()),
        };
        accepted.ok_or_else(|| {
            let shown: String = text.chars().take(40).flat_map(char::escape_debug).collect();
            let slip =
                if let Self::Choice(names) = self { nearest(&text, names.iter().copied()) } else { None };
            let hint = slip.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
            format!("must be {self}, not `{shown}`{hint}")
        })
    }

    /// The red, green and blue of `#rrggbb`.
    pub fn rgb(text: &str) -> Option<[u8; 3]> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'))?;
        let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some([red, green, blue])
    }
}

fn number(text: &str) -> Option<f64> {
    text.replace('_', "").parse().ok()
}

fn whole(text: &str) -> Option<i64> {
    // `15,000` is how the game itself prints a count.
    let ungrouped = text.replace(',', "").parse::<u32>().ok().filter(|&number| count(number) == text);
    // `15.000` is fifteen to some writers and fifteen thousand to others.
    let is_ambiguous = text.ends_with(".000");
    let exact = |number: &f64| number.fract() == 0.0 && number.abs() < 1e15 && !is_ambiguous;
    ungrouped
        .map(i64::from)
        .or(text.parse().ok())
        .or_else(|| number(text).filter(exact).map(|number| number as i64))
}

fn names(value: &Value) -> Option<Vec<String>> {
    let names: Vec<&str> = match value {
        Value::Array(items) => items.iter().map(Value::as_str).collect::<Option<_>>()?,
        Value::String(text) => text.trim().trim_matches(['[', ']']).split(',').collect(),
        _ => return None,
    };
    Some(names.iter().map(|name| name.trim().to_lowercase()).filter(|name| !name.is_empty()).collect())
}

impl fmt::Display for Allowed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole(low, high) => write!(formatter, "a whole number from {low} to {high}"),
            Self::Number(low, high) => write!(formatter, "a number from {low} to {high}"),
            Self::Switch => write!(formatter, "true or false"),
            Self::Choice(names) => write!(formatter, "one of {}", names.join(", ")),
            Self::Names => write!(formatter, "a list of names"),
            Self::Colour => write!(formatter, "a colour such as \"#e69f00\""),
            Self::Symbol => write!(formatter, "one character"),
            Self::Formula => write!(formatter, "a formula in dx and dy"),
            Self::Name => write!(formatter, "a name"),
            Self::Text => write!(formatter, "text"),
        }
    }
}
