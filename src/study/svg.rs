//! The few SVG elements that the exports need.

use std::fmt::Write;

use super::palette::Rgb;

pub(super) struct Svg(String);

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

impl Svg {
    pub fn new(width: f64, height: f64) -> Self {
        let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
        let mut svg =
            Self(format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {size} font-family=\"sans-serif\">\n"));
        svg.rect([0.0, 0.0], [width, height], [0xff; 3]);
        svg
    }

    pub fn rect(&mut self, [x, y]: [f64; 2], [width, height]: [f64; 2], fill: Rgb) {
        self.element(format_args!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{}" shape-rendering="crispEdges"/>"#, hex(fill)));
    }

    pub fn dot(&mut self, [x, y]: [f64; 2], radius: f64, fill: Rgb) {
        self.element(format_args!(
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{}" stroke="white"/>"#,
            hex(fill)
        ));
    }

    pub fn line(&mut self, points: impl Iterator<Item = [f64; 2]>, width: f64, stroke: Rgb) {
        let points: Vec<String> = points.map(|[x, y]| format!("{x},{y}")).collect();
        let style =
            format!(r#"fill="none" stroke="{}" stroke-width="{width}" stroke-linejoin="round""#, hex(stroke));
        self.element(format_args!(r#"<polyline points="{}" {style}/>"#, points.join(" ")));
    }

    pub fn text(&mut self, [x, y]: [f64; 2], size: f64, words: &str) {
        let words = words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        self.element(format_args!(r#"<text x="{x}" y="{y}" font-size="{size}">{words}</text>"#));
    }

    pub fn finish(self) -> String {
        self.0 + "</svg>\n"
    }

    fn element(&mut self, element: std::fmt::Arguments) {
        writeln!(self.0, "{element}").expect("a string can be written to");
    }
}
