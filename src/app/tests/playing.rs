use itertools::Itertools;

use super::*;

impl Player {
    fn alive(&self, species: Species) -> u32 {
        self.frame().tallies[species.index()].alive
    }

    fn unfold(&mut self, section: &str) -> &mut Self {
        self.window.get_by_role_and_label(Role::Button, section).click_accesskit();
        self.window.run_steps(10);
        self
    }
}

#[test]
fn each_power_changes_the_world_and_a_rewind_takes_it_back() {
    let mut player = Player::at("wilds", SMALL);
    let grass = player.step(2).alive(Species(0));
    let cows = player.alive(COW);
    let water = player.water();
    assert!(player.step(1).with_tools().click("Drought").alive(Species(0)) < grass * 9 / 10);
    assert!(player.click("Rain").alive(Species(0)) > grass);
    assert!(player.click("New herd").alive(COW) > cows);
    assert!(player.click("Flood").water() > water);
    assert_eq!(player.order(Order::Seek(2)).settle().water(), water);
    assert_eq!(player.alive(COW), cows);
}

#[test]
fn a_renamed_favourite_is_listed_saved_and_followed() {
    let mut player = Player::at("savanna", "");
    let id = player.inspect(COW);
    player.type_in("Rename", "Bess").press(Key::Enter).click("Keep as a favourite").press(Key::Escape);
    player.click("Files").click("Quick save").choose("reef").settle();
    assert!(!player.has("Bess"));
    assert_eq!(player.click("Quick load").click("Bess").get::<Focus>().selected(), Some(id));
    assert!(!player.click("Drop Bess").has("Favourites"));
}

#[test]
fn a_button_adds_a_species() {
    let mut player = Player::at("wilds", SMALL);
    let counts = player.click("Species settings").pick_from("Add a species", "A hunter").first_counts();
    assert_eq!(counts.len(), 4, "{counts:?}");
    assert!(counts[3] > 0, "{counts:?}");
}

#[test]
fn a_species_shows_a_handful_of_settings_none_idle_and_none_twice() {
    let mut player = Player::at("wilds", SMALL);
    let keys = |player: &Player| {
        let labels = player.window.query_all_by_label_contains("species.");
        labels.filter_map(|node| node.accesskit_node().label()).collect_vec()
    };
    let folded = keys(player.pick_from("tiger mind", "Build your own")).len();
    assert!(keys(player.unfold("Species settings").unfold("Tiger")).len() <= folded + 6);
    let all = keys(player.unfold("More for tiger"));
    assert!(all.len() > folded + 20, "{all:?}");
    assert!(all.iter().all_unique(), "{all:?}");
    assert!(player.has("species.tiger.pounce_range"));
    assert!(!player.has("species.tiger.flee_distance"));
}

#[test]
fn hints_come_one_at_a_time_and_stay_dismissed() {
    let mut player = Player::in_home(tempfile::tempdir().unwrap(), "wilds", SMALL, true);
    let [start, hint] = ["Start", "Got it"].map(|label| player.window.get_by_label(label).rect());
    assert!(player.sees("This world is running"));
    assert!(start.distance_to_pos(hint.center()) < 100.0);
    assert_eq!(player.press(Key::N).frame().tick, 1, "keys work while a hint shows");
    assert!(player.click("Start").sees("Follow a hunter"));
    assert!(!player.sees("This world is running"));
    assert!(player.click("Got it").sees("Take over an animal"));
    assert!(!player.click("No more hints").has("Got it"));
    assert!(!player.come_back().has("Got it"));
}
