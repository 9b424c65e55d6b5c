//! A keeper's coins, and the powers that they buy.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Button, Color32, Key, Label, RichText, Ui};
use ecosphere_sim::model::Power;
use ecosphere_sim::scenario::Challenge;
use ecosphere_sim::simulation::WorldEvent;

use crate::app::art::atlas::Sprite;
use crate::app::art::looks::Shown;
use crate::app::common::layout::{Chrome, Edge, LayOut, Place, Root};
use crate::app::common::screen::Screen;
use crate::app::common::theme;
use crate::app::view::brush::{Brush, Tool};

const KEYS: [Key; 8] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8];
const WATER: Color32 = Color32::from_rgb(0x5c, 0xb4, 0xdc);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        LayOut,
        show.in_set(Place::AboveBottom).after(super::transport_bar::show).run_if(in_state(Screen::World)),
    );
}

fn show(mut root: ResMut<Root>, shown: Shown, chrome: Res<Chrome>, mut brush: ResMut<Brush>) {
    let frame = &shown.frame;
    let Some(challenge) = frame.scenario.challenge().filter(|challenge| challenge.budget > 0) else { return };
    if frame.challenge.verdict.is_some() {
        brush.tool = Tool::Inspect;
        return;
    }
    let coins = challenge.budget.saturating_sub(frame.challenge.spent());
    let is_in_time = frame.tick < challenge.hands_off_at();
    let is_allowed = |power: Power| is_in_time && power.cost() <= coins && !frame.challenge.is_a_replay;
    let pressed =
        KEYS.map(|key| !root.ctx().text_edit_focused() && root.input(|input| input.key_pressed(key)));
    if matches!(brush.tool, Tool::Use(power) if !is_allowed(power)) {
        brush.tool = Tool::Inspect;
    }
    let place = root.float("powers", Align2::LEFT_BOTTOM, |ui| {
        ui.spacing_mut().interact_size.y = 30.0;
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.horizontal_wrapped(|ui| {
            let unit = if coins == 1 { "coin" } else { "coins" };
            ui.label(RichText::new(format!("{coins} {unit}")).size(17.0).color(theme::GOLD));
            for (power, is_pressed) in challenge.offered().zip(pressed) {
                let is_held = brush.tool == Tool::Use(power);
                let is_clicked = button(ui, &shown, power, is_allowed(power), is_held);
                if is_clicked || is_pressed && is_allowed(power) {
                    brush.tool = if is_held { Tool::Inspect } else { Tool::Use(power) };
                }
            }
        });
        ui.add(Label::new(theme::note(guidance(&shown, challenge, brush.tool, &chrome))).wrap());
    });
    root.give_up(Edge::Bottom, place);
}

fn button(ui: &mut Ui, shown: &Shown, power: Power, is_allowed: bool, is_held: bool) -> bool {
    let Look { name, icon, effect } = Look::of(power, shown);
    let price = RichText::new("●".repeat(power.cost() as usize)).color(theme::GOLD);
    let button = Button::new((shown.atlas.image(icon, 22.0), name.as_str(), price)).selected(is_held);
    let response = ui.add_enabled(is_allowed, button);
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(name));
    response.on_hover_text(effect).clicked()
}

fn guidance(shown: &Shown, challenge: &Challenge, tool: Tool, chrome: &Chrome) -> String {
    let frame = &shown.frame;
    let how = if chrome.is_touch_screen {
        "Touch the spot."
    } else {
        "Click the spot, or use the arrows and Enter."
    };
    let keys = if chrome.is_touch_screen { "" } else { ", or press its number" };
    match tool {
        _ if frame.challenge.is_a_replay => "This is a replay, so the powers use themselves.".into(),
        _ if frame.tick >= challenge.hands_off_at() => {
            "Hands off: the land must now stand on its own.".into()
        }
        _ if frame.challenge.spent() >= challenge.budget => "Your coins are spent. Let the world run.".into(),
        Tool::Use(power) => format!("{} {how}", Look::of(power, shown).effect),
        _ => format!(
            "Pick a power{keys}. They work until {}, and while paused.",
            frame.clock(challenge.hands_off_at())
        ),
    }
}

struct Look {
    name: String,
    icon: (Sprite, Color32),
    effect: String,
}

impl Look {
    fn of(power: Power, Shown { frame, looks, .. }: &Shown) -> Self {
        let [(prey, prey_icon), (hunters, hunter_icon)] =
            [WorldEvent::Herd, WorldEvent::Hunters].map(|event| match event.species(&frame.scenario) {
                Some(species) => {
                    (frame.scenario.kinds()[species.index()].many(), looks[species.index()].icon())
                }
                None => ("animals".into(), (Sprite::DISC, Color32::WHITE)),
            });
        let faded = |(sprite, tint)| (sprite, theme::fade(tint, 0.5));
        let (name, icon, effect) = match power {
            Power::Rain => (
                "Rain".into(),
                (Sprite::DROP, WATER),
                "Plants come up on the bare ground in the ring.".into(),
            ),
            Power::Herd => (format!("Bring {prey}"), prey_icon, format!("{} {prey} arrive.", Power::HERD)),
            Power::Hunters => {
                (format!("Bring {hunters}"), hunter_icon, format!("{} {hunters} arrive.", Power::HUNTERS))
            }
            Power::MovePrey => {
                (format!("Take {prey}"), faded(prey_icon), format!("The {prey} in the ring are taken away."))
            }
            Power::MoveHunters => (
                format!("Take {hunters}"),
                faded(hunter_icon),
                format!("The {hunters} in the ring are taken away."),
            ),
            Power::Thicket => (
                "Thicket".into(),
                (Sprite::bush(0), Color32::WHITE),
                "It hides animals, and slows them.".into(),
            ),
            Power::Wall => (
                "Wall".into(),
                (Sprite::rock(0), Color32::WHITE),
                "A ring of rock, which no animal can cross.".into(),
            ),
            Power::Well => {
                ("Well".into(), (Sprite::DISC, WATER), "A waterhole, at which animals can drink.".into())
            }
        };
        Self { name, icon, effect }
    }
}
