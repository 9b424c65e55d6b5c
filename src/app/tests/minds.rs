use super::*;

#[test]
fn a_mind_changes_live_and_the_players_own_unfolds_its_settings() {
    let mut player = Player::at("wilds", SMALL);
    player.step(2).pick_from("tiger mind", "Short-sighted");
    assert_eq!(player.frame().tick, 2);
    assert_eq!(player.running("species.tiger.search.depth_limit"), "9.0");
    player.pick_from("tiger mind", "Dijkstra");
    assert!(player.sees("looks everywhere first"));
    assert_eq!(player.running("species.tiger.search.depth_limit"), "100.0");
    player
        .pick_from("tiger mind", "Build your own")
        .type_in("species.tiger.search.weight", "2")
        .press(Key::Enter);
    assert_eq!(player.running("species.tiger.search.weight"), "2.0");
}

#[test]
fn a_duel_keeps_score_until_a_mind_changes_and_can_be_ended() {
    let mut player = Player::at("wilds", SMALL);
    player.click("Duel").press(Key::Space).step(100);
    assert_eq!(player.first_counts()[2..], [3, 3]);
    assert!(player.sees("Luck could explain this"));
    assert!(!player.sees("over 0:00"));
    assert!(player.pick_from("rival_tiger mind", "Greedy").sees("over 0:00"));
    assert_eq!(player.click("End the duel").first_counts()[2..], [6]);
}

#[test]
fn a_duel_has_a_winner_and_is_repeated_over_seeds_with_one_click() {
    let mut player = Player::at("wilds", SMALL);
    player.click("Duel").order(Order::Pause(true)).settle();
    let doomed = player.frame().scenario.with([("species.rival_tiger.lifespan", "10")]).unwrap();
    player.order(Order::Open { name: "wilds".into(), scenario: doomed }).order(Order::Pause(true)).step(20);
    assert!(player.sees("Octile A* wins, 3 to 0"));
    assert!(!player.has("Keep watching"));
    player.click("Repeat on 10 seeds").until(|player| player.sees("won 10 of 10"));
    assert!(player.sees("only 1 time in 512"));
    assert_eq!(player.click("Play seed 4").running("seed"), "4");
}

#[test]
fn a_duels_score_is_on_a_phones_screen_and_outlasts_a_load() {
    let mut player = Player::at("wilds", SMALL);
    player.click("Duel").order(Order::Pause(true)).step(60);
    assert!(player.has("score card"));
    let score = format!("over {}", player.frame().clock(player.frame().tick));
    assert!(player.on_a_phone().has("score card"));
    assert!(player.sees(&score));

    let save = player.home().join("duel.ecosave");
    player.order(Order::Save(save.clone())).choose("doodlebugs").settle();
    assert!(!player.has("score card"));
    assert!(player.pick_file(FilePurpose::Open, save).sees(&score));
}

#[test]
fn a_duel_needs_two_hunters() {
    let mut player = Player::at("wilds", &format!("{SMALL} species.tiger.initial=1"));
    assert!(player.click("Duel").sees("duel needs a tiger for each side"));
    assert!(player.frame().duel.is_none());
}

#[test]
fn the_wilds_open_on_a_chase_whose_end_is_explained_and_leads_to_the_lab() {
    let mut player = Player::at("wilds", SMALL);
    player.step(2);
    assert!(player.get::<Focus>().chase(player.frame()).is_some());
    assert!(!player.sees("Last path"));
    while player.frame().sightings.ended_chase.is_none() {
        player.step(20);
    }
    assert!(player.has("chase card"));
    assert!(!player.sees("the tiger ran "));
    let outcome = player.click("Why this path?").outcome(0);
    assert!(player.sees("the tiger ran "));
    let lab = player.get::<Lab>();
    assert!(player.sees(&format!("expanded {} nodes", outcome.expanded)));
    assert_eq!(
        lab.question.panes[0].options.ground_costs.marsh.to_string(),
        player.running("species.tiger.ground_cost.marsh")
    );
}

#[test]
fn painting_marsh_where_it_costs_nothing_says_so() {
    let free = "species.cow.ground_cost.marsh=1 species.tiger.ground_cost.marsh=1";
    assert!(Player::at("savanna", free).with_tools().click("Paint marsh").sees("marsh slows nobody yet"));
    assert!(!Player::at("wilds", SMALL).with_tools().click("Paint marsh").sees("slows nobody"));
}
