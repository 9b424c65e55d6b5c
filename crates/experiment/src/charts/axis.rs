//! A scale, and the round numbers along it.

pub(crate) struct Axis {
    pub title: String,
    low: f64,
    high: f64,
    pub marks: Vec<(f64, String)>,
}

impl Axis {
    /// Exactly from `low` to `high`.
    pub fn between(title: &str, low: f64, high: f64) -> Self {
        let high = if high > low { high } else { low + 1.0 };
        if high - low < 1e-8 * high.abs().max(1.0) {
            // Round numbers so close together would take more digits than fit, or than there are.
            let marks = [low, high].map(|end| (end, format!("{end:e}"))).into();
            return Self { title: title.into(), low, high, marks };
        }
        let step = round_step(high - low);
        let decimals = (-step.log10().floor()).max(0.0) as usize;
        let numbers = (low / step - 1e-9).ceil() as i64..=(high / step + 1e-9).floor() as i64;
        let mark = |value: f64| match decimals {
            0 if value >= 0.0 => (value, ecosphere_base::wording::count(value as u64)),
            _ => (value, format!("{value:.decimals$}")),
        };
        Self { title: title.into(), low, high, marks: numbers.map(|n| mark(n as f64 * step)).collect() }
    }

    /// From zero to a round number at or above `most`.
    pub fn up_to(title: &str, most: f64) -> Self {
        let most = most.max(4.0);
        Self::between(title, 0.0, (most / round_step(most)).ceil() * round_step(most))
    }

    /// The first name stands at 0, the next at 1, and so on. Of more than `most`, some are left out.
    pub fn names(title: &str, names: &[String], most: usize) -> Self {
        let marks = names.iter().enumerate().step_by(names.len().div_ceil(most).max(1));
        let marks = marks.map(|(place, name)| (place as f64, name.clone())).collect();
        Self { title: title.into(), low: -0.5, high: names.len() as f64 - 0.5, marks }
    }

    /// How far along it a value is, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        if self.high > self.low { (value - self.low) / (self.high - self.low) } else { 0.5 }
    }
}

/// One, two or five times a power of ten, which cuts `span` into at most six parts.
fn round_step(span: f64) -> f64 {
    let unit = 10f64.powf((span / 6.0).log10().floor());
    [1.0, 2.0, 5.0]
        .map(|times| times * unit)
        .into_iter()
        .find(|step| span / step <= 6.0)
        .unwrap_or(10.0 * unit)
}

#[test]
fn marks_are_round_and_reach_both_ends() {
    let labels = |axis: Axis| axis.marks.into_iter().map(|(_, label)| label).collect::<Vec<_>>().join(" ");
    assert_eq!(labels(Axis::between("", 0.2, 0.3)), "0.20 0.22 0.24 0.26 0.28 0.30");
    assert_eq!(labels(Axis::up_to("", 17_300.0)), "0 5,000 10,000 15,000 20,000");
    assert_eq!(labels(Axis::up_to("", 0.0)), "0 1 2 3 4");
    assert_eq!(labels(Axis::between("", 0.0, 5e-324)), "0e0 5e-324");
}
