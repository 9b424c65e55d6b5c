//! The lab's panes, map and results.

use bevy_egui::egui::Rect;
use ecosphere_search::grid::Cell;
use ecosphere_search::lab::Question;
use ecosphere_search::search::Outcome;

use super::*;
use crate::app::lab::playback::Playback;
use crate::app::lab::solver::{PaneResult, Solver};
use crate::app::lab::viewing::Viewing;

impl Player {
    pub(super) fn in_the_lab() -> Self {
        let mut player = Self::at("doodlebugs", "");
        player.click("A* lab").solved();
        player
    }

    pub(super) fn solved(&mut self) -> &mut Self {
        self.until(|player| player.get::<Solver>().has_solved(player.get::<Lab>()))
    }

    pub(super) fn result(&mut self, pane: usize) -> &PaneResult {
        self.solved();
        self.get::<Solver>().result_for(self.get::<Lab>(), pane).unwrap()
    }

    pub(super) fn outcome(&mut self, pane: usize) -> Outcome {
        self.result(pane).trace.outcome
    }

    pub(super) fn question(&self) -> Question {
        self.get::<Lab>().question.clone()
    }

    pub(super) fn pick(&mut self, menu: &str, entry: &str) -> &mut Self {
        self.pick_from(menu, entry).solved()
    }

    /// In the last pane, where the shared camera was left.
    pub(super) fn spot(&mut self, x: u16, y: u16) -> Pos2 {
        let middle = ecosphere_sim::model::scene::middle(Cell::new(x, y));
        self.get::<Viewing>().camera.screen_from_world(middle.into())
    }

    pub(super) fn drag_cells(&mut self, from: (u16, u16), to: (u16, u16)) -> &mut Self {
        let from = self.spot(from.0, from.1);
        let to = self.spot(to.0, to.1);
        self.drag(from, to).solved()
    }

    fn texts(&self) -> Vec<String> {
        self.window.query_all_by_role(Role::Label).filter_map(|node| node.accesskit_node().value()).collect()
    }

    /// Of the first label that holds these words.
    #[track_caller]
    fn place_of_words(&self, words: &str) -> Rect {
        let mut labels = self.window.query_all_by_role(Role::Label);
        let label =
            labels.find(|node| node.accesskit_node().value().is_some_and(|text| text.contains(words)));
        label.expect("the words are shown").rect()
    }
}

#[test]
fn walls_are_drawn_and_erased_and_the_ends_dragged_with_undo() {
    let mut player = Player::in_the_lab();
    let first = player.outcome(1).length;
    assert_eq!(player.drag_cells((18, 7), (18, 13)).outcome(1).length, Ok(15.0));
    assert_eq!(player.drag_cells((25, 10), (14, 10)).outcome(1).length, Ok(4.0));
    assert_eq!(player.click("Undo").click("Undo").outcome(1).length, first);
    assert!(player.drag_cells((18, 0), (18, 20)).sees("the goal is walled off"));
}

#[test]
fn stepping_back_and_forth_gives_the_same_states() {
    let mut player = Player::in_the_lab();
    player.press(Key::Home);
    let forwards: Vec<_> = (0..12).map(|_| player.press(Key::ArrowRight).texts()).collect();
    let mut backwards: Vec<_> = (0..11).map(|_| player.press(Key::ArrowLeft).texts()).collect();
    backwards.reverse();
    assert_eq!(forwards[..11], backwards);
    assert_ne!(forwards[2], forwards[5]);
}

#[test]
fn a_lesson_holds_its_answer_back_until_it_has_been_played() {
    let mut player = Player::in_the_lab();
    player.pick("lesson", "6. A depth limit gives up");
    assert!(player.sees("Does it hunt?"));
    assert!(!player.sees("gives up after"));
    assert!(!player.sees("the depth limit stopped"));
    player.click("▶ Play").until(|player| !player.get::<Playback>().is_playing);
    assert!(player.sees("gives up after"));
    assert!(player.sees("the depth limit stopped the search"));
}

#[test]
fn manhattan_is_marked_not_admissible_with_its_excess() {
    let mut player = Player::in_the_lab();
    player.pick("lesson", "3. Manhattan overestimates").press(Key::End).click("Heat map");
    assert!(player.sees("+0.69 (2.6%)"));
    assert!(player.texts().contains(&"no".into()));
}

#[test]
fn a_formula_is_judged_on_this_map_and_a_bad_one_gets_a_message() {
    let mut player = Player::in_the_lab();
    player.click("Add").pick("algorithm", "A*").pick("heuristic", "a formula");
    assert!(player.sees("no: too high at"));
    assert!(player.type_in("formula", "max(dx, dy)").solved().sees("on this map, yes, and consistent"));
    assert!(player.type_in("formula", "dx + dz").sees("dz is unknown"));
    player.type_in("formula", "dx").pick("algorithm", "Jump point search");
    assert_eq!(player.outcome(2).length, player.outcome(0).length);
}

#[test]
fn every_generated_map_has_a_path_between_its_ends() {
    let mut player = Player::in_the_lab();
    for kind in ["Empty", "Scatter", "Rooms", "Maze"] {
        assert!(player.click(kind).outcome(0).length.is_ok());
    }
}

#[test]
fn why_this_path_opens_the_animals_own_search_and_one_click_goes_back() {
    let mut player = Player::at("maze", "");
    player
        .step(40)
        .click("Show me a chase")
        .until(|player| player.get::<Focus>().portrait.as_ref().is_some_and(|each| each.search.is_some()));
    player.order(Order::Pause(true));
    let search = player.settle().get::<Focus>().portrait.clone().unwrap().search.unwrap();
    assert_eq!(search.expanded.len() as u32, search.outcome.expanded);
    assert_eq!(player.click("Why this path?").outcome(0), search.outcome);
    assert!(player.sees("This is that very search."));
    assert!(player.click("Back to the world").sees("Offspring"));
}

#[test]
fn the_world_waits_behind_the_lab_and_goes_on_as_it_was() {
    let mut player = Player::at("doodlebugs", "restock=true");
    player.order(Order::Pace(Speed::Doublings(6))).press(Key::Space).until(|player| player.frame().tick > 0);
    let tick = player.press(Key::L).frame().tick;
    assert_eq!(player.click("Maze").solved().frame().tick, tick);
    player.press(Key::Escape).until(|player| player.frame().tick > tick);
    assert!(player.press(Key::Space).press(Key::L).press(Key::Escape).frame().is_paused);
}

#[test]
fn the_duel_opens_on_its_table_of_searches() {
    let mut player = Player::at("heuristic-duel", "");
    assert!(player.step(5).sees("Nodes a search"));
    assert!(player.sees("zero"));
}

#[test]
fn thicket_is_drawn_and_costed_and_jump_point_search_refuses_it() {
    let mut player = Player::in_the_lab();
    assert!(!player.sees("Thicket cost"));
    let trace = &player.click("Thicket").drag_cells((13, 0), (13, 20)).result(1).trace;
    assert!(trace.cost > trace.outcome.length.unwrap() + 3.99);
    assert!(player.sees("Thicket cost"));
    assert!(player.pick("algorithm", "Jump point search").sees("needs every cell to cost the same"));
}

#[test]
fn a_click_that_chooses_a_pane_draws_nothing_and_a_drag_takes_the_nearer_end() {
    let mut player = Player::in_the_lab();
    let before = player.question();
    assert!(player.drag_cells((2, 2), (2, 2)).question() == before);
    assert_eq!(player.get::<Lab>().focused, 1);
    player.drag_cells((25, 10), (11, 10)).drag_cells((11, 10), (11, 15));
    assert_eq!(player.question().ends, [Cell::new(10, 10), Cell::new(11, 15)]);
}

#[test]
fn no_verdict_outlives_its_question() {
    let mut player = Player::in_the_lab();
    assert!(player.pick("lesson", "6. A depth limit gives up").press(Key::End).sees("gives up after"));
    assert!(!player.pick("heuristic", "a formula").sees("gives up after"));
    assert!(player.type_in("formula", "dx").solved().sees("on this map"));
    assert!(!player.type_in("formula", "dx +").solved().sees("on this map"));
    assert!(player.sees("The formula has an error"));
    assert!(player.window.get_by_label("Compare all").accesskit_node().is_disabled());
}

#[test]
fn typed_numbers_are_used_and_named_wherever_their_results_are() {
    let mut player = Player::in_the_lab();
    player
        .click("Choose pane 2")
        .pick("heuristic", "a formula")
        .type_in("formula", "max(dx, dy) + 0.4 * min(dx, dy)");
    player.click("Choose pane 1").pick("algorithm", "A*").type_in("weight", "0.707");
    player.type_in("depth limit", "18,5").press(Key::Enter);
    assert_eq!(player.question().panes[0].options.depth_limit, Some(18.5));
    assert!(player.type_in("depth limit", "2,500").press(Key::Enter).sees("could be 2.500 or 2500"));
    player.type_in("depth limit", "2500").press(Key::Enter);
    assert!(player.solved().sees("A*, octile × 0.707, depth limit 2500"));
    player.click("Compare all").until(|player| player.sees("depth limit 2500, over"));
    assert!(player.sees("max(dx, dy) + 0.4 * min(dx, dy)"));
}

#[test]
fn the_map_stays_still_during_a_drag_that_makes_the_table_grow() {
    let mut player = Player::in_the_lab();
    let [top, bottom] = [(18, 0), (18, 20)].map(|(x, y)| player.spot(x, y));
    player.window.hover_at(top);
    player.window.drag_at(top);
    player.window.hover_at(bottom);
    player.until(|player| player.sees("the goal is walled off")).window.run_steps(20);
    assert!(player.spot(18, 20).distance(bottom) < 0.5);
    player.window.drop_at(bottom);
    assert!(player.settle().spot(18, 20).distance(bottom) > 2.0);
}

#[test]
fn the_legend_the_table_and_the_menu_fit_a_laptops_window() {
    let mut player = Player::in_the_lab();
    player.pick("lesson", "10. A heuristic that learns").press(Key::End);
    player.click("Add").pick("algorithm", "Greedy best-first").pick("heuristic", "a formula");
    player.type_in("formula", "max(dx, dy) + 0.41421 * min(dx, dy) + 0.00001 * abs(dx - dy)");
    player.type_in("budget", "100000").click("Wilds").solved();
    let window = player.window.ctx.content_rect();
    for words in ["raised h", "Depth", "promises nothing"] {
        assert!(window.contains_rect(player.place_of_words(words)), "{words}");
    }
    assert!(player.place_of_words("raised h").top() > player.window.get_by_label("Undo").rect().bottom());

    let last_exercise = &ecosphere_search::lab::Exercise::all().last().unwrap().title;
    let entry = player.click("lesson").window.get_by_label(last_exercise).rect().center();
    assert_eq!(&player.drag(entry, entry).get::<Lab>().name(), last_exercise);
}

#[test]
fn on_a_phone_a_lessons_question_is_whole_with_the_sheet_up_or_down() {
    let mut player = Player::in_the_lab();
    player.pick("lesson", "8. Admissible is not enough").window.set_size(vec2(390.0, 844.0));
    let question = &player.get::<Lab>().lesson.unwrap().question;
    let window = player.settle().window.ctx.content_rect();
    assert!(window.contains_rect(player.place_of_words(question)));
    assert!(window.contains_rect(player.click("⏶ Controls").place_of_words(question)));
}
