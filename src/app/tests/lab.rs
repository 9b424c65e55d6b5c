use ecosphere_search::grid::Cell;
use ecosphere_search::search::Outcome;

use super::*;

impl Player {
    pub(super) fn in_the_lab() -> Self {
        let mut player = Self::at("savanna", "");
        player.click("A* lab").solved();
        player
    }

    pub(super) fn solved(&mut self) -> &mut Self {
        self.until(|player| player.get::<Lab>().is_solved())
    }

    pub(super) fn outcome(&mut self, pane: usize) -> Outcome {
        self.solved().get::<Lab>().solution.as_ref().unwrap().panes[pane].trace.outcome
    }

    pub(super) fn pick(&mut self, menu: &str, entry: &str) -> &mut Self {
        self.pick_from(menu, entry).solved()
    }

    /// In the last pane, where the shared camera was left.
    pub(super) fn spot(&mut self, x: u16, y: u16) -> Pos2 {
        self.get::<Lab>()
            .camera
            .screen_from_world(ecosphere_sim::model::scene::middle(Cell::new(x, y)).into())
    }

    fn texts(&self) -> Vec<String> {
        self.window.query_all_by_role(Role::Label).filter_map(|node| node.accesskit_node().value()).collect()
    }
}

#[test]
fn walls_are_drawn_and_erased_and_the_ends_dragged_with_undo() {
    let mut player = Player::in_the_lab();
    let (first, [wall_top, sky, wall_bottom, goal, near]) = (
        player.outcome(1).length,
        [(18, 7), (18, 0), (18, 13), (25, 10), (14, 10)].map(|(x, y)| player.spot(x, y)),
    );
    assert_eq!(player.drag(wall_top, wall_bottom).outcome(1).length, Ok(15.0));
    assert_eq!(player.drag(goal, near).outcome(1).length, Ok(4.0));
    assert_eq!(player.click("Undo").click("Undo").outcome(1).length, first);
    let floor = player.spot(18, 20);
    assert!(player.drag(sky, floor).solved().sees("the goal is walled off"));
}

#[test]
fn stepping_back_and_forth_gives_the_same_states() {
    let mut player = Player::in_the_lab();
    player.press(Key::Home);
    let forwards: Vec<_> = (0..12).map(|_| player.press(Key::ArrowRight).texts()).collect();
    let backwards: Vec<_> = (0..11).map(|_| player.press(Key::ArrowLeft).texts()).collect();
    assert!(forwards[..11].iter().rev().eq(&backwards) && forwards[2] != forwards[5]);
}

#[test]
fn a_lesson_holds_its_answer_back_until_it_has_been_played() {
    let mut player = Player::in_the_lab();
    player.pick("lesson", "6. A depth limit gives up");
    assert!(
        player.sees("Does it hunt?")
            && !player.sees("gives up after")
            && !player.sees("the depth limit stopped")
    );
    player.click("▶ Play").until(|player| !player.get::<Lab>().playback.is_playing);
    assert!(player.sees("gives up after") && player.sees("the depth limit stopped the search"));
}

#[test]
fn manhattan_is_marked_not_admissible_with_its_excess() {
    let mut player = Player::in_the_lab();
    player.pick("lesson", "3. Manhattan overestimates").press(Key::End).click("Heat map");
    assert!(player.sees("+0.69 (2.6%)") && player.texts().contains(&"no".into()));
}

#[test]
fn a_formula_is_judged_on_this_map_and_a_bad_one_gets_a_message() {
    let mut player = Player::in_the_lab();
    player.click("Add").pick("algorithm", "A*").pick("heuristic", "a formula");
    assert!(player.sees("no: too high at"));
    assert!(player.type_in("formula", "max(dx, dy)").solved().sees("on this map, yes"));
    assert!(player.type_in("formula", "dx + dz").sees("dz is unknown"));
    assert_eq!(player.pick("algorithm", "Jump point search").outcome(2).length, player.outcome(0).length);
}

#[test]
fn a_map_and_its_queries_open_and_are_compared() {
    let mut player = Player::in_the_lab();
    let [map, scen] = ["a.map", "a.scen"].map(|name| player.home().join(name));
    std::fs::write(&map, "type octile\nheight 1\nwidth 5\nmap\n.....").unwrap();
    std::fs::write(&scen, "version 1\n0 a 5 1 0 0 3 0 3\n0 a 5 1 4 0 0 0 4").unwrap();
    [map, scen].into_iter().for_each(|file| _ = player.pick_file(FilePurpose::OpenInLab, file));
    assert_eq!(player.outcome(0).length, Ok(3.0));
    player.click("Compare all");
    while !player.settle().sees("over 2 queries") {}
    assert!(player.sees("3.5000"));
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
    assert!(player.step(5).sees("Nodes a search") && player.sees("zero"));
}

#[test]
fn thicket_is_drawn_and_costed_and_jump_point_search_refuses_it() {
    let mut player = Player::in_the_lab();
    let [top, bottom] = [(13, 0), (13, 20)].map(|(x, y)| player.spot(x, y));
    assert!(!player.sees("Thicket cost"));
    player.click("Thicket").drag(top, bottom).solved();
    let trace = &player.get::<Lab>().solution.as_ref().unwrap().panes[1].trace;
    assert!(trace.cost > trace.outcome.length.unwrap() + 3.99 && player.sees("Thicket cost"));
    assert!(player.pick("algorithm", "Jump point search").sees("needs every cell to cost the same"));
}

#[test]
fn undo_brings_back_the_panes_that_a_lesson_replaced_and_a_formula_keeps_its_text() {
    let mut player = Player::in_the_lab();
    player.pick("algorithm", "A*").pick("heuristic", "a formula").type_in("formula", "dx / 7");
    player.pick("heuristic", "zero").pick("heuristic", "a formula");
    let mine = player.get::<Lab>().question.clone();
    assert!(player.sees("dx / 7") && !player.pick("lesson", "3. Manhattan overestimates").sees("dx / 7"));
    assert!(player.click("Undo").get::<Lab>().question == mine && player.sees("dx / 7"));
}

#[test]
fn a_click_that_chooses_a_pane_draws_nothing_and_a_drag_takes_the_nearer_end() {
    let mut player = Player::in_the_lab();
    let (before, [corner, goal, beside, below]) = (
        player.get::<Lab>().question.clone(),
        [(2, 2), (25, 10), (11, 10), (11, 15)].map(|(x, y)| player.spot(x, y)),
    );
    assert!(player.drag(corner, corner).get::<Lab>().question == before && player.get::<Lab>().focused == 1);
    let ends = player.drag(goal, beside).drag(beside, below).get::<Lab>().question.ends;
    assert_eq!(ends, [Cell::new(10, 10), Cell::new(11, 15)]);
}

#[test]
fn no_verdict_outlives_its_question() {
    let mut player = Player::in_the_lab();
    assert!(player.pick("lesson", "6. A depth limit gives up").press(Key::End).sees("gives up after"));
    assert!(!player.pick("heuristic", "a formula").sees("gives up after"));
    assert!(player.type_in("formula", "dx").solved().sees("on this map"));
    assert!(
        !player.type_in("formula", "dx +").solved().sees("on this map")
            && player.sees("The formula has an error")
    );
    assert!(player.window.get_by_label("Compare all").accesskit_node().is_disabled());
}

#[test]
fn typed_numbers_are_used_and_named_wherever_their_results_are() {
    let mut player = Player::in_the_lab();
    let corner = player.spot(2, 2);
    player
        .drag(corner, corner)
        .pick("heuristic", "a formula")
        .type_in("formula", "max(dx, dy) + 0.4 * min(dx, dy)");
    player.window.get_by_role_and_label(Role::Button, "1").click();
    let weight = player.settle().pick("algorithm", "A*").window.get_all_by_role(Role::SpinButton).next();
    weight.unwrap().focus();
    player.settle().window.event(Event::Text("0.707".into()));
    player.settle().type_in("depth limit", "2500").press(Key::Enter);
    assert!(player.solved().sees("A*, octile × 0.707, depth limit 2500"));
    player.click("Compare all");
    while !player.settle().sees("depth limit 2500, over") {}
    assert!(player.sees("max(dx, dy) + 0.4 * min(dx, dy)"));
}
