//! The real window. These need Xvfb, xdotool, ImageMagick and a Vulkan driver, so plain `cargo test`
//! leaves them out: `cargo test --test window -- --ignored` runs them.

mod desktop;
mod reader;
mod sound;
mod steering;

use desktop::Desktop;

const DRY_SAVANNA: &str = "play savanna --seed 1 --set world.water=0 --set world.rock=0";

fn stdout(desktop: &Desktop, arguments: &str) -> String {
    String::from_utf8(desktop.ecosphere(arguments).output().unwrap().stdout).unwrap()
}

fn wait_for_tick(desktop: &Desktop, tick: u64) {
    desktop.wait("the world to move on", |desktop| (desktop.tick() >= tick).then_some(()));
}

#[test]
#[ignore = "needs Xvfb"]
fn typing_a_count_and_pressing_start_restarts_the_world_with_it() {
    let mut desktop = Desktop::new();
    wait_for_tick(desktop.open("--seed 1"), 5);
    desktop
        .click("species.cow.initial")
        .xdotool("key ctrl+a")
        .xdotool("type 77")
        .read("Waiting for Start: cow count");
    desktop.click("Start").click("⏸ Pause").find("▶ Play");
    let tick = desktop.tick();
    desktop.quit();

    // The world in the window is the one that the command line gives for that count.
    let expected = stdout(
        &desktop,
        &format!("run --seed 1 --set species.cow.initial=77 --ticks {tick} --creatures run.csv"),
    );
    let shown = stdout(&desktop, "run --resume last.ecosave --ticks 0 --creatures window.csv");
    assert_eq!(shown.lines().last(), expected.lines().last());
    assert!(
        std::fs::read(desktop.file("run.csv")).unwrap() == std::fs::read(desktop.file("window.csv")).unwrap()
    );

    desktop.open("").click("Continue it").read("Loaded");
    assert_eq!(desktop.find("species.cow.initial").value, "77");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_creature_is_inspected_by_clicking_it() {
    let mut desktop = Desktop::new();
    desktop.open("play doodlebugs --set species.ant.initial=400 --set species.doodlebug.initial=0");
    let [x, y] = desktop.find("world").middle();
    desktop.point([x + 10, y + 10]).xdotool("click 1").read("Trying one random direction");
    desktop.click("Follow").xdotool("key Escape");
    desktop.wait("the inspector to close", |desktop| {
        desktop.controls().iter().all(|each| each.label != "Follow").then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn painted_water_shows_on_the_screen_until_it_is_undone() {
    let mut desktop = Desktop::new();
    let [x, y] = desktop
        .open(&format!("{DRY_SAVANNA} --set species.cow.initial=0 --set species.tiger.initial=0"))
        .find("world")
        .middle();
    let wait_for_blue = |wanted: bool| {
        desktop.wait("the ground's colour", |desktop| {
            let colour = desktop.colour_at([x, y]);
            (colour[1] > 80 && (colour[2] > colour[0]) == wanted).then_some(())
        });
    };
    wait_for_blue(false);
    desktop.click("Tools").click("Paint water").drag([x - 120, y], [x + 120, y]);
    wait_for_blue(true);
    desktop.xdotool("key ctrl+z");
    wait_for_blue(false);
}

#[test]
#[ignore = "needs Xvfb"]
fn it_rewinds_saves_and_loads() {
    let mut desktop = Desktop::new();
    wait_for_tick(desktop.open(DRY_SAVANNA), 100);
    desktop.xdotool("key space").find("▶ Play");
    let timeline = desktop.find("timeline");
    let end = desktop.tick();
    let [x, y] = timeline.middle();
    desktop.drag([timeline.edges[2] - 8, y], [x, y]);
    let rewound = desktop
        .wait("the rewind", |desktop| Some(desktop.tick()).filter(|tick| tick.abs_diff(end / 2) < end / 10));

    desktop.xdotool("key ctrl+s").read("Saved");
    let saved = stdout(&desktop, "run --resume quick.ecosave --ticks 0");
    let unbroken = stdout(&desktop, &format!("{} --ticks {rewound}", DRY_SAVANNA.replace("play", "run")));
    assert_eq!(saved.lines().last(), unbroken.lines().last());

    wait_for_tick(desktop.xdotool("key space"), rewound + 10);
    desktop.xdotool("key ctrl+l").read("Loaded");
    desktop.wait("the load", |desktop| (desktop.tick() == rewound).then_some(()));
    desktop.xdotool("key F12").read("ecosphere-1.png");
    assert!(std::fs::read(desktop.file("ecosphere-1.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_world_goes_on_while_the_window_is_tiny_or_hidden() {
    let mut desktop = Desktop::new();
    let before = desktop.open(DRY_SAVANNA).tick();
    desktop
        .on_window("windowsize %1 1 1")
        .on_window("windowunmap %1")
        .on_window("windowmap %1")
        .on_window("windowsize %1 1280 720");
    wait_for_tick(&desktop, before + 20);
    desktop.on_window("windowfocus %1");
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_gpu_it_says_so_and_points_to_run() {
    let desktop = Desktop::new();
    let output = desktop
        .ecosphere("--seed 1")
        .env("VK_ICD_FILENAMES", "none")
        .env("WGPU_BACKEND", "vulkan")
        .output()
        .unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.contains("no usable GPU (install a Vulkan driver"), "{message}");
    assert!(message.contains("`ecosphere run"), "{message}");
    assert!(!message.contains("panic"), "{message}");
    assert_eq!(output.status.code(), Some(1));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_live_chase_leads_into_the_lab_and_back() {
    let mut desktop = Desktop::new();
    desktop.open("play maze --seed 1").click("Show me a chase").find("Why this path?");
    // While the world runs, the inspector's rows come and go, and move its button.
    desktop.xdotool("key space").find("▶ Play");
    let found = desktop.click("Why this path?").read(" expanded ");
    desktop.read("This is that very search.");
    // The lab's own table shows the same number of nodes.
    desktop.find(found.split(' ').next().unwrap());
    let paused_at = desktop.click("Back to the world").tick();
    wait_for_tick(desktop.click("▶ Play"), paused_at + 5);
    desktop.find("Follow");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_stream_names_an_animal_from_standard_input_and_keeps_it_after_a_crash() {
    let mut desktop = Desktop::new();
    let has_ann = |desktop: &Desktop| {
        std::fs::read_to_string(desktop.file("obs/state.json")).ok().filter(|state| state.contains("\"Ann\""))
    };
    desktop.open("stream --seed 1 --chat-stdin --overlay-dir obs").tell("Ann: !tiger").read("Ann");
    desktop.wait("the overlay", has_ann);
    desktop.wait("the autosave", |desktop| {
        let saved = std::fs::read(desktop.file("stream.autosave")).ok()?;
        String::from_utf8_lossy(&saved).contains("\"Ann\"").then_some(())
    });
    desktop.kill();

    std::fs::remove_dir_all(desktop.file("obs")).unwrap();
    desktop.open("stream --seed 1 --overlay-dir obs").wait("the overlay again", has_ann);
    desktop.xdotool("key Escape").find("Stop streaming");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_signal_saves_the_world_and_ends_the_game_quietly() {
    for signal in ["INT", "TERM"] {
        let mut desktop = Desktop::new();
        wait_for_tick(desktop.open("play doodlebugs --set restock=true"), 2);
        let seen = desktop.tick();
        assert_eq!(desktop.signal(signal), Some(0));
        let saved = stdout(&desktop, "run --resume last.ecosave --ticks 0");
        assert!(saved.lines().last().unwrap().split(',').next().unwrap().parse::<u64>().unwrap() >= seen);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_stream_takes_its_size_under_a_window_manager_and_a_second_one_is_refused() {
    let mut desktop = Desktop::new();
    desktop.start_window_manager();
    for _ in 0..3 {
        desktop.open("stream doodlebugs --size 640x400");
        desktop.wait("the size", |desktop| (desktop.find("world").edges == [0, 0, 640, 400]).then_some(()));
        let second = desktop.ecosphere("stream").output().unwrap();
        assert_eq!(second.status.code(), Some(1));
        assert!(String::from_utf8(second.stderr).unwrap().contains("another stream"));
        assert_eq!(desktop.signal("TERM"), Some(0));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_desk_is_a_second_window_that_leaves_the_show_clean() {
    let mut desktop = Desktop::new();
    desktop.open("stream wilds --seed 1 --rehearse").read("Rehearsal");
    desktop.xdotool("key F2").xdotool("search --sync --name desk$ windowmove %1 900 0");
    assert!(desktop.controls().iter().all(|each| each.label != "Stop streaming"));
    assert_eq!(desktop.signal("TERM"), Some(0));
}
