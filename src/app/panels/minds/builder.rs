//! Building a mind with no code, from a few choices.

use bevy_egui::egui::{CollapsingHeader, ComboBox, Label, Ui, vec2};
use ecosphere_sim::minds::arena::Design;
use ecosphere_sim::model::Kind;
use ecosphere_sim::settings::Section;

use crate::app::common::side_panel::Fields;
use crate::app::common::theme;
use crate::app::panels::{field, settings};
use crate::app::play::form::Form;

/// Points.
const VERB_WIDTH: f32 = 52.0;

/// A setting as the start of a sentence, and each of its values as an end.
struct Choice {
    name: &'static str,
    verb: &'static str,
    endings: [(&'static str, &'static str); 3],
}

const CHOICES: [Choice; 4] = [
    Choice {
        name: "tactics.chases",
        verb: "Chase",
        endings: [
            ("nearest", "the nearest"),
            ("easiest", "the easiest to reach"),
            ("unclaimed", "one that is nobody else's"),
        ],
    },
    Choice {
        name: "tactics.pounces",
        verb: "Pounce",
        endings: [
            ("in-range", "from close by"),
            ("on-sight", "on sight"),
            ("when-sure", "when my breath will last"),
        ],
    },
    Choice {
        name: "tactics.looks",
        verb: "If lost,",
        endings: [
            ("last-seen", "look where it was"),
            ("ahead", "look where it was going"),
            ("new-ground", "look on new ground"),
        ],
    },
    Choice {
        name: "tactics.heads",
        verb: "Go",
        endings: [
            ("by-search", "by A*, always"),
            ("straight", "straight, if that is clear"),
            ("to-cut-off", "to cut it off, if that is clear"),
        ],
    },
];

pub(super) fn show(ui: &mut Ui, form: &mut Form, fields: &mut Fields, kind: &Kind, hunts: bool) {
    ui.spacing_mut().item_spacing.y = 3.0;
    for choice in CHOICES.iter().filter(|_| hunts) {
        let key = kind.key(choice.name);
        ui.horizontal(|ui| choice.show(ui, form, &key));
        fields.insert(key);
    }
    let all = || kind.sections.iter().flat_map(Section::keyed);
    let formula = Some(kind.key("search.formula")).filter(|key| form.original().value(key).is_some());
    let first = ["tactics.hides", "search.heuristic", "search.weight"].map(|name| kind.key(name));
    let first: Vec<String> = first.into_iter().chain(formula).collect();
    settings::rows(ui, form, fields, all().filter(|(key, _)| first.contains(key)));
    CollapsingHeader::new(theme::note("More of the search")).show_unindented(ui, |ui| {
        settings::rows(ui, form, fields, all().filter(|(key, _)| key.starts_with(&kind.key("search."))));
    });
}

/// Returns the mind, once the player asks to try it.
pub(super) fn try_button(ui: &mut Ui, form: &Form, kind: &Kind) -> Option<Design> {
    let button = theme::primary("Try it in the arena").min_size(vec2(ui.available_width(), 26.0));
    let button = ui.add_enabled(form.error().is_none(), button);
    let is_asked = button
        .on_hover_text("Play it against the built-in minds, on every land, with the same body")
        .clicked();
    form.scenario().filter(|_| is_asked).map(|scenario| Design::of(scenario, kind))
}

impl Choice {
    fn show(&self, ui: &mut Ui, form: &mut Form, key: &str) {
        let setting = form.setting(key).expect("every animal has tactics");
        let value = form.value(key, setting);
        let is_chosen = |name: &str| {
            value
                .as_ref()
                .and_then(|value| value.as_str())
                .is_some_and(|own| own.trim().eq_ignore_ascii_case(name))
        };
        let verb = ui.add(Label::new(self.verb)).on_hover_ui(|ui| field::tooltip(ui, form, key, setting));
        ui.add_space((VERB_WIDTH - verb.rect.width()).max(0.0));
        let current = self.endings.iter().find(|(name, _)| is_chosen(name)).map_or("", |(_, ending)| ending);
        let opened = ComboBox::from_id_salt(key).selected_text(current).width(ui.available_width()).show_ui(
            ui,
            |ui| {
                for (name, ending) in self.endings {
                    if ui.selectable_label(is_chosen(name), ending).clicked() {
                        form.set(key, Some(name.into()));
                    }
                }
            },
        );
        ui.ctx().accesskit_node_builder(opened.response.id, |node| node.set_label(key));
    }
}

#[cfg(test)]
mod tests {
    use ecosphere_sim::minds::arena;
    use ecosphere_sim::settings::Allowed;

    use super::*;

    #[test]
    fn every_value_of_each_choice_has_its_words() {
        let arena = arena::built_in();
        for choice in CHOICES {
            let setting = arena.setting(&format!("species.tiger.{}", choice.name)).unwrap();
            let Allowed::Choice(values) = setting.allowed else { panic!("{} is no choice", choice.name) };
            assert_eq!(choice.endings.map(|(value, _)| value), values);
        }
    }
}
