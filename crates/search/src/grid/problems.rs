//! The Moving AI benchmarks' `.scen` format: queries on one map.

use std::path::Path;

use super::lines::{Line, MapError, last_line, lines, read_file};
use super::{Cell, Size};

const FIELDS: &str =
    "expected bucket, map, width, height, start x, start y, goal x, goal y and perhaps length";

/// One query of a `.scen` file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Problem {
    pub line: usize,
    pub from: Cell,
    pub to: Cell,
    /// The shortest length, in cells, if the file gives one.
    pub published: Option<f64>,
}

impl Problem {
    /// Whether what a search found is what was published, if anything was. Some files give only two
    /// decimals, and some write 0 for no path.
    pub fn is_matched_by(self, length: Option<f64>) -> Option<bool> {
        let published = self.published?;
        Some(
            length.map_or(published <= 0.0 && self.from != self.to, |length| {
                (length - published).abs() <= 0.0051
            }),
        )
    }
}

/// Reads a `.scen` file of queries on a map of `size`. The error names the file.
pub fn read_problems(path: &Path, size: Size) -> Result<Vec<Problem>, String> {
    read_file(path, |text| parse_problems(text, size))
}

pub fn parse_problems(text: &str, size: Size) -> Result<Vec<Problem>, MapError> {
    let mut lines = lines(text);
    let header = lines.next().unwrap_or(last_line(text));
    let version =
        header.text.to_lowercase().strip_prefix("version").and_then(|rest| rest.trim().parse().ok());
    if version != Some(1.0) {
        return Err(header.error("a .scen file begins with `version 1`"));
    }
    let mut first: Option<(String, usize)> = None;
    let problem = |line: Line| {
        let (map, numbers) = fields(line)?;
        let (first_map, count) = first.get_or_insert_with(|| (map.clone(), numbers.len()));
        if !map.eq_ignore_ascii_case(first_map) {
            let both = format!("this query is on `{map}`, and the first on `{first_map}`");
            return Err(line.error(format!("{both}; give the queries of one map at a time")));
        }
        if numbers.len() != *count {
            return Err(line.error(format!(
                "{} numbers follow the map's name, but the first query has {count}",
                numbers.len()
            )));
        }
        parse_problem(line, &numbers, size)
    };
    lines.map(problem).collect()
}

/// The map's name, which may hold spaces, and the numbers after it.
fn fields(line: Line<'_>) -> Result<(String, Vec<&str>), MapError> {
    let is_tabbed = line.text.matches('\t').count() >= 7;
    let fields = line.text.split(|letter: char| letter == '\t' || !is_tabbed && letter.is_whitespace());
    let mut fields: Vec<&str> =
        fields.map(str::trim).filter(|field| !field.is_empty()).skip(1).take(64).collect();
    let count = fields.iter().skip(1).rev().take_while(|field| field.parse::<f64>().is_ok()).count();
    let numbers = fields.split_off(fields.len() - count);
    if matches!(count, 6 | 7) { Ok((fields.join(" "), numbers)) } else { Err(line.error(FIELDS)) }
}

fn parse_problem(line: Line, numbers: &[&str], size: Size) -> Result<Problem, MapError> {
    let pair = |at: usize| numbers[at].parse().ok().zip(numbers[at + 1].parse().ok());
    if pair(0) != Some((size.width.into(), size.height.into())) {
        return Err(line.error(format!(
            "this query is for a map of {}×{}, but the map is {size}",
            numbers[0], numbers[1]
        )));
    }
    let cell = |at| {
        let (x, y) = pair(at).ok_or_else(|| line.error(FIELDS))?;
        size.cell_at(x, y).ok_or_else(|| line.error(size.off_the_map(format!("{x},{y}"))))
    };
    let length = |text: &&str| {
        let length = text.parse().ok().filter(|cells: &f64| cells.is_finite());
        length.ok_or_else(|| line.error(format!("the length `{text}` is not a number")))
    };
    Ok(Problem {
        line: line.number,
        from: cell(2)?,
        to: cell(4)?,
        published: numbers.get(6).map(length).transpose()?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(rows: &str) -> Result<Vec<Problem>, MapError> {
        parse_problems(&format!("Version 1.0\r\n{rows}"), Size::new(3, 2))
    }

    #[test]
    fn queries_are_read_with_tabs_spaces_and_blank_lines_and_with_no_lengths() {
        let first = Problem { line: 2, from: Cell::new(0, 0), to: Cell::new(2, 1), published: Some(2.41) };
        let problems =
            read("0\tmy maps/a.map\t3\t2\t0\t0\t2\t1\t2.41\r\n\r\n1 my maps/a.map 3 2 1 1 2 0 2\n\n")
                .unwrap();
        assert_eq!((problems[0], problems[1].line), (first, 4));
        assert_eq!(read("0\tlevel 2\t3\t2\t0\t0\t2\t1").unwrap(), [Problem { published: None, ..first }]);
    }

    #[test]
    fn a_row_that_is_not_for_this_map_or_has_shifted_is_refused_with_its_line() {
        for (row, expected) in [
            ("0 a 2 3 0 0 1 1 1", "line 3: this query is for a map of 2×3, but the map is 3×2"),
            ("0 b 3 2 0 0 1 1 1", "line 3: this query is on `b`, and the first on `a`"),
            ("0 a 3 2 0 0 1 1", "line 3: 6 numbers follow"),
            ("0 a 3 2 0 0 0 1 1 1", "line 3: expected bucket"),
            ("0 a 3 2 0 0 1 1 1 easy", "line 3: expected bucket"),
            ("0 a 3 2 0 0 3 1 1", "line 3: 3,1 is off the map"),
            ("0 a 3 2 0 0 1 1 NaN", "line 3: the length `NaN`"),
        ] {
            let message = read(&format!("0 a 3 2 0 0 1 1 1\n{row}")).unwrap_err().to_string();
            assert!(message.starts_with(expected), "{message}");
        }
    }
}
