//! How much of the window the world gets, and what is drawn in it.

use bevy_egui::egui::Rect;

use super::*;
use crate::app::common::layout::Chrome;
use crate::app::view::pictures::Pictures;

impl Player {
    /// The share of the window in which `view` shows, and no card covers it.
    fn share_of(&self, view: &str) -> f32 {
        // The harness keeps a margin for itself.
        let window = self.window.ctx.content_rect().shrink(8.0);
        let view = self.window.get_by_label(view).rect();
        let cards = self.window.query_all_by_label_contains(" card");
        let covered = cards.map(|card| card.rect().intersect(view)).filter(Rect::is_positive);
        (view.intersect(window).area() - covered.map(|card| card.area()).sum::<f32>()) / window.area()
    }
}

#[test]
fn the_world_starts_with_three_quarters_of_the_window_and_a_key_gives_it_all() {
    for name in ["wilds", "savanna", "sharks", "doodlebugs", "reef", "wolf-sheep"] {
        let mut player = Player::new_to(name, "");
        assert!(player.share_of("world") >= 0.75, "{name}: {}", player.share_of("world"));
        assert!(player.window.get_by_label("Start").rect().bottom() < 720.0);
        assert!(player.press(Key::U).share_of("world") > 0.96, "{name}");
        assert!(!player.has("Start"), "{name}");
    }
}

#[test]
fn on_a_phone_or_a_tablet_the_world_gets_most_of_the_screen_and_the_controls_a_sheet() {
    let mut player = Player::at("wilds", SMALL);
    player.get_mut::<Chrome>().is_touch_screen = true;
    for size in [[390.0, 844.0], [844.0, 390.0], [820.0, 1180.0], [1180.0, 820.0]] {
        player.window.set_size(size.into());
        assert!(player.settle().share_of("world") >= 0.6, "{size:?}: {}", player.share_of("world"));
        assert!(!player.has("Start"));
        assert!(!player.click("⏶ Controls").click("Start").has("Start"));
        player.order(Order::Pause(true));
    }
}

#[test]
fn pictures_give_way_to_dots_by_zoom_alone() {
    let crowd = "species.cow.initial=9000 species.cow.cap=9000 species.grass.initial=0";
    let mut player = Player::at("savanna", crowd);
    player.press(Key::W).window.run_steps(60);
    let middle = player.get::<Camera>().centre;
    let standing = |player: &mut Player, zoom| {
        player.get_mut::<Camera>().jump_to(middle, zoom);
        let pictures = player.settle().get::<Pictures>();
        pictures.back_to_front().count() - pictures.flat.len() - pictures.above.len()
    };
    assert!(standing(&mut player, 9.0) > 4000);
    assert!(standing(&mut player, 1.5) < 1000);
}
