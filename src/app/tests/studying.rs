//! The lab's own maps, heuristics and exercises.

use ecosphere_search::grid::{Cell, Surface};
use ecosphere_search::lab::{Placement, Tier, Verdict};

use super::*;

impl Player {
    fn open_in_lab(&mut self, name: &str, text: &str) -> &mut Self {
        let file = self.home().join(name);
        std::fs::write(&file, text).unwrap();
        self.pick_file(FilePurpose::OpenInLab, file).solved()
    }

    fn drag_cells(&mut self, from: (u16, u16), to: (u16, u16)) -> &mut Self {
        let [from, to] = [from, to].map(|(x, y)| self.spot(x, y));
        self.drag(from, to).solved()
    }

    fn verdict(&mut self) -> Verdict {
        self.until(|player| player.get::<Lab>().verdict().is_some()).get::<Lab>().verdict().unwrap().clone()
    }
}

#[test]
fn a_maze_opens_with_its_ends_and_a_grid_of_digits_asks_what_they_mean() {
    let mut player = Player::in_the_lab();
    assert_eq!(player.open_in_lab("maze.txt", "%%%%%\n%P .%\n%%%%%").outcome(0).length, Ok(2.0));
    assert!(player.open_in_lab("grid.csv", "7,2,3\n0,0,0").sees("What do the symbols mean?"));
    player.pick_from("meaning of 7", "the start").pick_from("meaning of 3", "the goal").click("Open the map");
    assert!(player.solved().sees("3.00 (2.00)") && !player.sees("What do the symbols mean?"));
}

#[test]
fn a_cost_is_painted_and_one_below_one_is_said_to_make_octile_overestimate() {
    let mut player = Player::in_the_lab();
    player.pick("algorithm", "A*").click("Cost").type_in("cost to draw", "0.25").press(Key::Enter);
    let terrain = &player.drag_cells((2, 2), (6, 2)).get::<Lab>().question.terrain;
    assert_eq!(terrain.surface(Cell::new(4, 2)), Surface::costing(0.25));
    assert!(player.sees("Some cells cost less than 1"));
    assert!(!player.click("Undo").solved().get::<Lab>().question.terrain.has_prices());
}

#[test]
fn each_baseline_has_its_own_pseudocode() {
    let mut player = Player::in_the_lab();
    assert!(player.pick("algorithm", "Breadth-first").sees("close the front node"));
    assert!(
        player.pick("algorithm", "Depth-first").sees("close the top node") && player.sees("promises nothing")
    );
}

#[test]
fn an_admissible_formula_that_missed_is_explained_and_reopening_mends_it() {
    let mut player = Player::in_the_lab();
    player.pick("lesson", "8. Admissible is not enough").press(Key::End);
    assert!(player.sees("on this map, yes, but not consistent") && player.sees("reopened)"));
    player.click("Worst step: from 1,1 to 1,2 the estimate falls by 15.00, but the step costs only 1.00.");
    assert!(player.get::<Lab>().shows_heat);
    assert_eq!(player.click("Reopen closed nodes").outcome(0), player.outcome(1));
}

#[test]
fn a_landmark_is_dragged_with_undo() {
    let mut player = Player::in_the_lab();
    player.pick("lesson", "9. Landmarks").drag_cells((15, 0), (29, 17));
    assert_eq!(player.outcome(2), player.outcome(1));
    assert_eq!(player.click("Undo").outcome(2), player.outcome(0));
    player.click("Maze").solved();
    assert!(
        player.get::<Lab>().question.panes[2].landmarks == Some(Placement::Automatic(1))
            && player.sees("Set-up took")
    );
}

#[test]
fn a_walk_in_fog_is_stepped_a_search_or_a_step_at_a_time() {
    let mut player = Player::in_the_lab();
    assert!(!player.pick("lesson", "10. A heuristic that learns").sees("877"));
    assert!(player.press(Key::ArrowRight).sees("Its searches") && player.sees("A* from here to the goal"));
    assert!(player.press(Key::End).sees("877 in 21 searches"));
}

#[test]
fn the_panes_are_compared_by_weight_over_generated_maps() {
    let mut player = Player::in_the_lab();
    player
        .click("Compare all")
        .click("The panes")
        .type_in("weights", "1 2")
        .pick_from("maps", "on generated maps: rooms");
    player.until(|player| player.sees("1000 queries that have a path on 5 maps"));
    assert!(player.sees("A*, octile × 2") && player.sees("This heuristic overestimates at this weight"));
}

#[test]
fn an_exercise_gives_a_counterexample_then_a_medal_and_keeps_it() {
    let mut player = Player::in_the_lab();
    let question = player.pick("lesson", "A better guess").get::<Lab>().question.clone();
    assert!(player.verdict().tier().is_none() && player.sees("Not there yet"));
    assert!(player.drag_cells((0, 0), (9, 9)).get::<Lab>().question == question);
    assert!(matches!(player.type_in("formula", "dx + dy").verdict(), Verdict::Broken(_)));
    assert!(
        player.sees("Not admissible: with the goal at") && player.click("Show me").get::<Lab>().shows_heat
    );
    assert_eq!(player.type_in("formula", "hypot(dx, dy)").verdict().tier(), Some(Tier::Silver));
    player.type_in("formula", "dy").verdict();

    let mut player = player.come_back();
    assert_eq!(player.press(Key::L).verdict().tier(), None);
    assert!(player.sees("A*, dy"));
    assert_eq!(player.click("Back to my silver answer").verdict().tier(), Some(Tier::Silver));
    assert!(player.pick("lesson", "A better guess · silver").sees("A*, hypot(dx, dy)"));
}

#[test]
fn a_teachers_exercise_opens_from_its_file_and_a_drawn_map_is_marked() {
    let mut player = Player::in_the_lab();
    let rows = ".......\n.S...G.\n.......";
    let text = format!(
        "title = 'Mine'\ntask = 'Make work.'\nanswer = 'map'\ntiers = [6, 30, 40]\n[[map]]\nrows = '''\n{rows}'''"
    );
    assert!(player.open_in_lab("mine.toml", &text).verdict().tier().is_none() && player.sees("Make work."));
    assert_eq!(player.drag_cells((3, 1), (3, 2)).verdict().tier(), Some(Tier::Bronze));
    assert!(player.click("Leave").get::<Lab>().attempt.is_none());
    assert_eq!(player.click("Undo").verdict().tier(), Some(Tier::Bronze));
}

#[test]
fn a_pane_is_released_into_the_wilds_unless_no_tiger_could_search_so() {
    let mut player = Player::in_the_lab();
    assert_eq!(
        player.pick("algorithm", "Breadth-first").click("Release into the wilds").screen(),
        Screen::Lab
    );
    player.pick("algorithm", "A*").pick("heuristic", "a formula").type_in("formula", "dx + dy");
    assert_eq!(player.click("Release into the wilds").screen(), Screen::World);
    assert_eq!(player.running("species.rival_tiger.search.formula"), "\"dx + dy\"");
    assert!(player.has("End the duel") && player.has("species.rival_tiger.search.formula"));
}
