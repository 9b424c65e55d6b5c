use crate::desktop::Desktop;

/// A cow that stands still, due east of the player's tiger.
const PADDOCK: &str = "
seed = 1
challenge = { ticks = 3000, steer = 'tiger', meals = 1 }
world = { width = 20, height = 11, water = 0, rock = 0 }
species.grass.initial = 0
species.cow = { initial = 1, walk_speed = 0, run_speed = 0, burst_speed = 0, start_column = 10, start_row = 5 }
species.tiger = { initial = 1, start_column = 4, start_row = 5 }
";

#[test]
#[ignore = "needs Xvfb"]
fn a_tiger_is_steered_to_a_catch_by_key_and_by_pointer() {
    let mut desktop = Desktop::new();
    std::fs::write(desktop.file("paddock.toml"), PADDOCK).unwrap();
    desktop.open("play paddock.toml").read("Goal: make a catch");
    desktop.xdotool("keydown Right").read("Challenge won");
    desktop.xdotool("keyup Right").read("A*'s way");

    desktop.click("Try again").read("Goal: make a catch");
    // The map lies in the middle of what the cards leave.
    let [_, top] = desktop.find("goal card").middle();
    let [x, bottom] = desktop.find("helm card").middle();
    desktop.point([x + 120, (top + bottom) / 2]).xdotool("click 1").read("Challenge won");
}
