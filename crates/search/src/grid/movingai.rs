//! The Moving AI benchmark formats: `.map` for terrain and `.scen` for queries.

use std::path::Path;

use ecosphere_base::files;

use super::{Cell, Ground, Size, Terrain};

/// What is wrong with a map or a list of queries, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct MapError {
    line: usize,
    message: String,
}

/// A line with something on it, and its number from 1.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    fn error(self, message: impl Into<String>) -> MapError {
        MapError { line: self.number, message: message.into() }
    }
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let numbered = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    numbered.map(|(number, text)| Line { number, text: text.trim() }).filter(|line| !line.text.is_empty())
}

fn last_line(text: &str) -> Line<'_> {
    lines(text).last().unwrap_or(Line { number: 1, text: "" })
}

fn read_file<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, MapError>) -> Result<T, String> {
    let text = files::read_text(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    parse(&text).map_err(|error| format!("{}, {error}", path.display()))
}

impl Terrain {
    /// Reads a Moving AI `.map` file: `type octile`, `height H`, `width W`, `map`, then H rows.
    pub fn from_map(text: &str) -> Result<Self, MapError> {
        const HEADER: &str = "a map begins with `type octile`, `height H`, `width W` and `map`";
        let mut lines = lines(text);
        let (mut width, mut height) = (None, None);
        loop {
            let line = lines.next().ok_or_else(|| last_line(text).error(format!("cut off: {HEADER}")))?;
            let words: Vec<String> = line.text.split_whitespace().take(3).map(str::to_lowercase).collect();
            match (&words.iter().map(String::as_str).collect::<Vec<_>>()[..], width.zip(height)) {
                (["type", "octile"], _) => {}
                (["width", value], _) => width = Some(side(line, "width", value)?),
                (["height", value], _) => height = Some(side(line, "height", value)?),
                (["map"], Some((width, height))) => return read_rows(text, lines, Size::new(width, height)),
                _ => return Err(line.error(HEADER)),
            }
        }
    }

    /// Reads the rows of a map without its header. `.`, `G` and `S` are open, `W` is water, and
    /// `@`, `O` and `T` are rock. `M` for marsh and `F` for thicket are this game's own.
    pub fn from_rows(text: &str) -> Result<Self, MapError> {
        let first = lines(text).next().ok_or_else(|| last_line(text).error("the map has no rows"))?;
        let width = side(first, "width", &first.text.chars().count().to_string())?;
        let height = side(first, "height", &lines(text).count().to_string())?;
        read_rows(text, lines(text), Size::new(width, height))
    }

    /// The map as a Moving AI `.map` file.
    pub fn to_map(&self) -> String {
        let Size { width, height } = self.size();
        format!("type octile\nheight {height}\nwidth {width}\nmap\n{}", self.to_rows())
    }
}

#[doc(hidden)]
impl Terrain {
    /// Reads the `.map` file at `path`. The error names the file.
    pub fn read(path: &Path) -> Result<Self, String> {
        read_file(path, Self::from_map)
    }

    pub fn to_rows(&self) -> String {
        let mut rows = String::new();
        for cell in self.size().cells() {
            rows.push(match self.at(cell) {
                Ground::Open => '.',
                Ground::Water => 'W',
                Ground::Rock => '@',
                Ground::Marsh => 'M',
                Ground::Thicket => 'F',
            });
            if cell.x + 1 == self.size().width {
                rows.push('\n');
            }
        }
        rows
    }
}

fn side(line: Line, name: &str, value: &str) -> Result<u16, MapError> {
    value.parse().ok().filter(|side| (1..=Size::MAX_SIDE).contains(side)).ok_or_else(|| {
        line.error(format!("the {name} is {value}, but must be a whole number from 1 to {}", Size::MAX_SIDE))
    })
}

fn read_rows<'a>(
    text: &str,
    mut rows: impl Iterator<Item = Line<'a>>,
    size: Size,
) -> Result<Terrain, MapError> {
    let mut cells = Vec::new();
    for rows_read in 0..size.height {
        let row = rows.next().ok_or_else(|| {
            last_line(text).error(format!("the map is cut off after {rows_read} of its {} rows", size.height))
        })?;
        let length = row.text.chars().count();
        if length != usize::from(size.width) {
            return Err(row.error(format!("this row has {length} cells, but the width is {}", size.width)));
        }
        for symbol in row.text.chars() {
            cells.push(match symbol.to_ascii_uppercase() {
                '.' | 'G' | 'S' => Ground::Open,
                'W' => Ground::Water,
                '@' | 'O' | 'T' => Ground::Rock,
                'M' => Ground::Marsh,
                'F' => Ground::Thicket,
                _ => {
                    return Err(row.error(format!("{symbol:?} is no kind of cell; use . G S W @ O T M or F")));
                }
            });
        }
    }
    match rows.next() {
        Some(extra) => Err(extra.error(format!("there are more rows than the height, {}", size.height))),
        None => Ok(Terrain::from_fn(size, |cell| cells[size.index(cell)])),
    }
}

/// One query of a `.scen` file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Problem {
    pub from: Cell,
    pub to: Cell,
    /// The shortest length that the file gives, in cells.
    pub published: f64,
}

impl Problem {
    /// Whether `length` is the published one. Some files give only two decimals.
    pub fn is_solved_by(self, length: f64) -> bool {
        (length - self.published).abs() <= 0.0051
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
    lines.map(|line| parse_problem(line, size)).collect()
}

fn parse_problem(line: Line, size: Size) -> Result<Problem, MapError> {
    // Counted from the end, since the map's name may hold spaces.
    let fields: Vec<&str> = line.text.split_whitespace().collect();
    let [_bucket, _name, .., _width, _height, from_x, from_y, to_x, to_y, length] = fields[..] else {
        return Err(
            line.error("expected bucket, map, width, height, start x, start y, goal x, goal y, length")
        );
    };
    let cell = |x: &str, y: &str| {
        let cell = x.parse().ok().zip(y.parse().ok()).and_then(|(x, y)| size.cell_at(x, y));
        cell.ok_or_else(|| line.error(size.off_the_map(format!("{x},{y}"))))
    };
    let published = length.parse().ok().filter(|cells: &f64| cells.is_finite());
    let published = published.ok_or_else(|| line.error(format!("the length `{length}` is not a number")))?;
    Ok(Problem { from: cell(from_x, from_y)?, to: cell(to_x, to_y)?, published })
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.@M\nW.F\n";

    #[test]
    fn a_map_is_written_as_it_was_read() {
        assert_eq!(Terrain::from_map(MAP).unwrap().to_map(), MAP);
    }

    #[test]
    fn a_map_as_people_save_it_reads_like_a_clean_one() {
        let messy = "\u{feff}Type  Octile\r\nWIDTH\t3\r\n\r\nheight 2 \r\nMap\r\ngtm \r\n\r\nwSf";
        assert_eq!(Terrain::from_map(messy), Terrain::from_map(MAP));
    }

    #[test]
    fn a_bad_map_is_refused_with_its_line_and_cause() {
        for (text, expected) in [
            ("", "line 1: cut off"),
            (&MAP[..MAP.len() - 4], "line 5: the map is cut off after 1 of its 2 rows"),
            (&MAP[..MAP.len() - 2], "line 6: this row has 2 cells"),
            (&format!("{MAP}..."), "line 7: there are more rows"),
            (&MAP.replace('@', "?"), "line 5: '?' is no kind of cell"),
            (
                &MAP.replace('2', "4097"),
                "line 2: the height is 4097, but must be a whole number from 1 to 4096",
            ),
            (&MAP.replace("width 3\n", ""), "line 3: a map begins with"),
        ] {
            let message = Terrain::from_map(text).unwrap_err().to_string();
            assert!(message.starts_with(expected), "{message}");
        }
    }

    #[test]
    fn queries_are_read_with_tabs_spaces_and_blank_lines() {
        let text = "Version 1.0\r\n0\tmy maps/a.map\t3\t2\t0\t0\t2\t1\t2.41\r\n\r\n1 a 3 2 1 1 2 0 2\n\n";
        let problems = parse_problems(text, Size::new(3, 2)).unwrap();
        assert_eq!(problems[0], Problem { from: Cell::new(0, 0), to: Cell::new(2, 1), published: 2.41 });
        assert_eq!(problems.len(), 2);
        let error = parse_problems(text, Size::new(2, 2)).unwrap_err();
        assert_eq!(error.to_string(), "line 2: 2,1 is off the map, which is 2×2");
        assert!(parse_problems(&text.replace("2.41", "NaN"), Size::new(3, 2)).is_err());
    }
}
