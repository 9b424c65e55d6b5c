//! Several goals, any angle and learning, in the lab.

use ecosphere_search::grid::Cell;

use super::*;

#[test]
fn goals_are_added_dragged_and_taken_away_and_last_in_a_link_and_a_visit() {
    let mut player = Player::in_the_lab();
    let to_one = player.outcome(1).length.unwrap();
    player.click("Choose pane 2").click("Goals").drag_cells((2, 2), (2, 2)).drag_cells((27, 2), (27, 2));
    assert_eq!(player.question().more_goals, [Cell::new(2, 2), Cell::new(27, 2)]);
    assert!(player.outcome(1).length.unwrap() > to_one);
    assert_eq!(player.outcome(0).length, player.outcome(1).length);
    assert!(player.sees("goals left"));

    player.drag_cells((2, 2), (2, 2)).click("Walls").drag_cells((27, 2), (27, 4));
    assert_eq!(player.question().more_goals, [Cell::new(27, 4)]);
    let question = player.question();
    let link = player.link();
    assert!(Player::at("doodlebugs", "").paste(&link).question() == question);
    assert!(player.come_back().question() == question);
}

#[test]
fn too_many_dots_are_refused_until_the_tour_is_greedy() {
    let mut player = Player::in_the_lab();
    let file = player.home().join("dots.lay");
    std::fs::write(&file, format!("%P{}%", ".".repeat(30))).unwrap();
    assert!(player.pick_file(FilePurpose::OpenInLab, file).solved().sees("at most 18 goals"));
    assert_eq!(player.pick("algorithm", "Greedy best-first").outcome(0).length, Ok(30.0));
    assert!(player.sees("Greedy tour"));
}

#[test]
fn theta_and_smoothing_are_set_beside_the_path_of_steps() {
    let mut player = Player::in_the_lab();
    let by_steps = player.outcome(0).length.unwrap();
    assert!(player.click("Smooth").outcome(0).length.unwrap() < by_steps);
    assert!(player.pick("algorithm", "Theta*, at any angle").outcome(0).length.unwrap() < by_steps);
    assert!(player.sees(" less ("));
    assert!(player.click("Cut corners").solved().sees("Theta*, euclidean, cutting corners"));
}

#[test]
fn lrta_lists_its_trials_and_can_chase_a_goal_that_moves() {
    let mut player = Player::in_the_lab();
    player.pick("algorithm", "In fog: LRTA*").type_in("trials", "5").press(Key::Enter);
    assert_eq!(player.result(0).trace.work.trials, 5);
    assert!(player.sees("Its trials"));
    let goal = player.question().ends[1];
    assert_ne!(player.pick("goal", "flees").result(0).trace.path.last(), Some(&goal));
    assert_eq!(player.pick("algorithm", "A*").question().panes[0].conflict(), None);
}
