//! The lab by keys alone, as a screen reader meets it, and the contrast of its text.

use bevy_egui::egui::accesskit::{Action, Live};
use bevy_egui::egui::{Color32, Shape};
use ecosphere_search::grid::Cell;
use ecosphere_search::lab::{Placement, palette};

use super::*;
use crate::app::art::sketch::colour;

impl Player {
    fn focus(&self) -> Option<String> {
        self.window.query_all_by(|node| node.is_focused()).next()?.accesskit_node().label()
    }

    #[track_caller]
    pub(super) fn tab_to(&mut self, label: &str) -> &mut Self {
        for _ in 0..150 {
            self.window.key_press(Key::Tab);
            self.window.run_steps(2);
            if self.focus().as_deref() == Some(label) {
                self.window.run_steps(8);
                return self;
            }
        }
        panic!("Tab never reaches {label}");
    }

    fn keys(&mut self, keys: &[Key]) -> &mut Self {
        keys.iter().for_each(|&key| _ = self.press(key));
        self.solved()
    }

    /// What a screen reader reads out as it changes.
    fn hears(&self, words: &str) -> bool {
        let mut live = self.window.query_all_by(|node| node.live() == Live::Polite);
        live.any(|node| node.accesskit_node().value().is_some_and(|text| text.contains(words)))
    }
}

#[test]
fn keys_alone_draw_and_move_the_ends_goals_and_landmarks() {
    use Key::{A, ArrowDown, ArrowRight, Enter, F, G, L, S};
    let mut player = Player::in_the_lab();
    let start = player.question().ends[0];
    let beside = |dx, dy| Cell::new(start.x + dx, start.y + dy);
    assert!(player.tab_to("pane 2").hears("the start"));
    assert!(player.keys(&[ArrowRight, Enter]).hears("blocked"));
    assert!(!player.question().terrain.is_open(beside(1, 0)));
    player.keys(&[ArrowDown, S, ArrowDown, G, ArrowDown, A]);
    assert_eq!(player.question().ends, [beside(1, 1), beside(1, 2)]);
    assert_eq!(player.question().more_goals, [beside(1, 3)]);

    player.keys(&[A]).pick("heuristic", "landmarks").keys(&[F, L]);
    let landmarks = player.question().panes[1].landmarks.clone();
    assert!(matches!(landmarks, Some(Placement::ByHand(cells)) if cells.contains(&beside(1, 3))));
    assert_eq!(player.press(Key::Escape).screen(), Screen::Lab);
}

#[test]
fn keys_alone_work_a_button_a_slider_and_a_menu() {
    let mut player = Player::in_the_lab();
    assert_eq!(player.tab_to("Add").press(Key::Space).question().panes.len(), 3);
    player.tab_to("algorithm").press(Key::Enter).tab_to("Greedy best-first").press(Key::Enter);
    assert!(player.solved().sees("Greedy, octile"));
    assert!(
        player.tab_to("weight slider").keys(&[Key::ArrowRight; 3]).question().panes[2].options.weight > 1.0
    );
}

#[test]
fn tab_reaches_every_control_which_has_a_name_and_is_then_in_view_with_a_ring() {
    let mut world = Player::at("wilds", SMALL);
    world.click("Files");
    for mut player in [Player::in_the_lab(), world] {
        player.window.set_size(vec2(1280.0, 520.0));
        player.settle();
        let can_be_worked = |node: &egui_kittest::kittest::AccessKitNode| {
            node.data().supports_action(Action::Focus) && !node.is_disabled()
        };
        let mut unreached: Vec<_> =
            player.window.query_all_by(can_be_worked).map(|node| node.accesskit_node().id()).collect();
        assert!(unreached.len() > 30);
        for _ in 0..unreached.len() + 20 {
            player.window.key_press(Key::Tab);
            player.window.run_steps(12);
            let Some(control) =
                player.window.query_all_by(|node| node.is_focused() && !node.is_root()).next()
            else {
                continue;
            };
            let name = control.accesskit_node().label().unwrap_or_default();
            assert!(!name.is_empty(), "{:?} at {:?}", control.accesskit_node().role(), control.rect());
            assert!(player.window.ctx.content_rect().contains(control.rect().center()), "{name}");
            let is_its_ring = |shape: &Shape| matches!(shape, Shape::Rect(ring) if ring.stroke.color == Color32::WHITE && ring.rect.intersects(control.rect()));
            assert!(
                player.window.output().shapes.iter().any(|painted| is_its_ring(&painted.shape)),
                "{name}"
            );
            unreached.retain(|&id| id != control.accesskit_node().id());
        }
        assert_eq!(unreached, []);
    }
}

#[test]
fn a_screen_reader_hears_each_step_and_the_result() {
    let mut player = Player::in_the_lab();
    let start = player.question().ends[0];
    assert!(player.press(Key::Home).hears(&format!("Only the start, {start}, is open")));
    assert!(player.press(Key::Period).hears(&format!("Step 1 closes {start}: f 0.00")));
    assert!(player.press(Key::Period).hears("is not the goal"));
    assert!(player.press(Key::Period).hears(&format!("From {start} it opens")));
    assert!(player.press(Key::End).hears("after 540 nodes. It turns at"));
    assert!(player.on_a_phone().hears("after 540 nodes"));
}

fn contrast(one: Color32, other: Color32) -> f32 {
    let [one, other] = [one, other].map(|colour| theme::luminance(colour) + 0.05);
    one.max(other) / one.min(other)
}

#[test]
fn text_has_the_contrast_that_wcag_aa_asks_for() {
    let visuals = Player::in_the_lab().window.ctx.global_style().visuals.clone();
    let buttons = [visuals.widgets.inactive, visuals.widgets.hovered, visuals.widgets.active]
        .map(|state| state.bg_fill);
    let mut pairs = vec![(theme::TEXT, visuals.selection.bg_fill), (theme::INK, theme::GOLD)];
    for ground in [theme::PANEL, theme::WELL, theme::HAZE].into_iter().chain(buttons) {
        let inks = [theme::TEXT, theme::MUTED, theme::GOLD, theme::SILVER, theme::BRONZE, theme::ERROR];
        pairs.extend(inks.map(|ink| (ink, ground)));
    }
    pairs.extend(
        [palette::START, palette::GOAL, palette::LANDMARK].map(|mark| (Color32::WHITE, colour(mark))),
    );
    pairs.extend((0..=255).map(Color32::from_gray).map(|ground| (theme::ink_on(ground), ground)));
    for (ink, ground) in pairs {
        assert!(contrast(ink, ground) >= 4.5, "{ink:?} on {ground:?}: {}", contrast(ink, ground));
    }
}
