//! The progress bar of a long command.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// It shows only when standard error is a terminal.
pub(super) fn bar(length: u64, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left");
    let bar = ProgressBar::new(length).with_style(style.expect("the template is valid"));
    bar.with_message(unit).with_finish(ProgressFinish::AndClear)
}
