//! Describes the controls to the page, which mirrors them in elements that a screen reader can read and click.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_egui::egui::accesskit::{Action, ActionRequest, Node, NodeId, Role, Toggled, TreeId, TreeUpdate};
use bevy_egui::{EguiContext, EguiInput, EguiOutput, egui};
use serde::Serialize;

use crate::app::page;

/// Seconds between descriptions, unless a key has been pressed.
const INTERVAL: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, hear).add_systems(Last, tell);
}

/// As `web/mirror.js` takes it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Control<'a> {
    /// As text, since JavaScript's numbers are too short for it.
    id: String,
    role: &'static str,
    text: &'a str,
    is_live: bool,
    has_focus: bool,
    /// Each without its `aria-`.
    states: Vec<(&'static str, String)>,
}

fn hear(mut input: Single<&mut EguiInput>) {
    if let Some(id) = page::take_click().and_then(|id| id.parse().ok()) {
        for action in [Action::Focus, Action::Click] {
            let request =
                ActionRequest { action, target_tree: TreeId::ROOT, target_node: NodeId(id), data: None };
            input.events.push(egui::Event::AccessKitActionRequest(request));
        }
    }
}

fn tell(egui: Single<(&mut EguiContext, &EguiOutput)>, time: Res<Time<Real>>, mut told_at: Local<f32>) {
    let (mut context, output) = egui.into_inner();
    context.get_mut().enable_accesskit();
    let is_due = time.elapsed_secs() >= *told_at + INTERVAL
        || context.get_mut().input(|input| !input.keys_down.is_empty());
    if let Some(tree) = output.platform_output.accesskit_update.as_ref().filter(|_| is_due) {
        *told_at = time.elapsed_secs();
        page::mirror(&serde_json::to_string(&controls(tree)).expect("it is only text"));
    }
}

/// In the order of reading.
fn controls(update: &TreeUpdate) -> Vec<Control<'_>> {
    let nodes: HashMap<NodeId, &Node> = update.nodes.iter().map(|(id, node)| (*id, node)).collect();
    let mut waiting: Vec<NodeId> = update.tree.iter().map(|tree| tree.root).collect();
    let mut controls = Vec::new();
    while let Some((id, node)) = waiting.pop().and_then(|id| Some((id, *nodes.get(&id)?))) {
        waiting.extend(node.children().iter().rev());
        let Some(role) = role_of(node) else { continue };
        controls.push(Control {
            id: id.0.to_string(),
            role,
            text: node.value().unwrap_or_default(),
            is_live: node.live().is_some(),
            has_focus: id == update.focus,
            states: states_of(node),
        });
    }
    controls
}

/// ARIA's name for it. `None` for what only holds or repeats other nodes.
fn role_of(node: &Node) -> Option<&'static str> {
    Some(match node.role() {
        Role::Label => "paragraph",
        Role::Button => "button",
        Role::Link => "link",
        Role::CheckBox => "checkbox",
        Role::RadioButton => "radio",
        Role::Slider => "slider",
        Role::SpinButton => "spinbutton",
        Role::ComboBox => "combobox",
        Role::TextInput | Role::MultilineTextInput => "textbox",
        Role::ProgressIndicator => "progressbar",
        Role::Canvas => "application",
        Role::TextRun => return None,
        _ => node.label().map(|_| "group")?,
    })
}

fn states_of(node: &Node) -> Vec<(&'static str, String)> {
    let number = |number: Option<f64>| number.map(|number| number.to_string());
    let toggle = if node.role() == Role::Button { "pressed" } else { "checked" };
    let states = [
        ("label", node.label().map(String::from)),
        ("description", node.description().map(String::from)),
        ("disabled", node.is_disabled().then(|| "true".into())),
        (toggle, node.toggled().map(|toggled| (toggled == Toggled::True).to_string())),
        ("valuenow", number(node.numeric_value())),
        ("valuemin", number(node.min_numeric_value())),
        ("valuemax", number(node.max_numeric_value())),
    ];
    states.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}
