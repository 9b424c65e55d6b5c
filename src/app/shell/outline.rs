//! A text outline of the window, for scripts that drive it from outside.
//!
//! With `ECOSPHERE_OUTLINE` set to a file, each frame replaces that file with a line for every
//! labelled control: the left, top, right and bottom in pixels, then its label and value, between tabs.

use std::io::Write;
use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiOutput};

use crate::files;

pub(super) fn plugin(app: &mut App) {
    if let Some(path) = std::env::var_os("ECOSPHERE_OUTLINE").map(PathBuf::from) {
        app.add_systems(Last, move |egui: Single<(&mut EguiContext, &EguiOutput)>| -> Result {
            let (mut context, output) = egui.into_inner();
            context.get_mut().enable_accesskit();
            let mut file = files::beside(&path)?;
            file.write_all(outline(output).as_bytes())?;
            file.persist(&path)?;
            Ok(())
        });
    }
}

fn outline(output: &EguiOutput) -> String {
    let nodes = output.platform_output.accesskit_update.iter().flat_map(|update| &update.nodes);
    let words = nodes.filter(|(_, node)| node.role() != bevy_egui::egui::accesskit::Role::TextRun);
    let lines = words.filter_map(|(_, node)| {
        let (bounds, label) = (node.bounds()?, node.label().or(node.value())?);
        let edges = [bounds.x0, bounds.y0, bounds.x1, bounds.y1]
            .map(|edge| format!("{:.0}\t", edge * f64::from(output.pixels_per_point)));
        Some(
            format!("{}{}\t{}", edges.concat(), label, node.value().unwrap_or_default()).replace('\n', " ")
                + "\n",
        )
    });
    lines.collect()
}
