//! A tiger's life.

use ecosphere_sim::model::Spur;

use super::*;

#[test]
fn a_click_on_a_cow_stalks_it_along_a_route_and_shift_or_the_button_sprints() {
    let mut player = Player::new_to("tigers-life", SMALL);
    assert!(player.sees("Move to begin"));
    player.window.run_steps(60);
    let cow = player.first(COW);
    let spot = player.get::<Camera>().screen_from_world(cow.at.into());
    player.drag(spot, spot).order(Order::Pause(true)).step(10);
    assert_eq!(player.frame().reins.quarry, Some(cow.id));
    assert!(!player.frame().scene.portrait.as_ref().unwrap().path.is_empty());
    assert_eq!(player.frame().reins.spur, Spur::Creep);

    assert_eq!(player.click("Sprint").frame().reins.spur, Spur::Sprint);
    assert_eq!(player.click("Sprint").frame().reins.spur, Spur::Creep);
    player.window.event(Event::ModifiersChanged(Modifiers::SHIFT));
    assert_eq!(player.settle().frame().reins.spur, Spur::Sprint);
}

#[test]
fn a_death_waits_with_a_summary_and_the_player_goes_on_as_a_cub() {
    let fertile = "species.tiger.lifespan=300 species.tiger.birth_chance=0.05 species.tiger.cap=40";
    let mut player = Player::new_to("tigers-life", &format!("{SMALL} {fertile}"));
    let first = player.frame().helm.steered();
    player.order(Order::Pace(Speed::Top)).order(Order::Pause(false));
    player.until(|player| player.sees("in your hands"));
    assert!(player.sees("The A* tigers"));
    assert!(player.frame().is_paused);

    let heir = player.frame().helm.steered().unwrap();
    assert_ne!(Some(heir), first);
    let death = player.frame().tick;
    player.window.get_by_label(&format!("Go on as {}", heir.name())).click();
    player.until(|player| player.frame().tick > death);
}
