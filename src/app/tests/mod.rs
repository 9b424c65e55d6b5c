//! The panels, driven through egui with no window or GPU.

mod access;
mod arena;
mod colours;
mod evolving;
mod fates;
mod fitting;
mod forecasting;
mod front_door;
mod keeper;
mod keeping;
mod lab;
mod layers;
mod life;
mod linking;
mod minds;
mod opening;
mod playing;
mod room;
mod sea;
mod sounding;
mod starting;
mod steering;
mod streaming;
mod studying;
mod tabs;
mod telling;
mod touring;
mod undoing;
mod watching;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{Event, Key, Modifiers, Pos2, Ui, UiBuilder, vec2};
use ecosphere_sim::Scenario;
use ecosphere_sim::model::Species;
use ecosphere_sim::testing::start_game;
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use tempfile::TempDir;

use super::common::home::Home;
use super::common::picker::{FilePicked, FilePurpose};
use super::common::preferences::Preferences;
use super::common::screen::Screen;
use super::common::{layout, theme};
use super::driver::{Frame, Order, Speed};
use super::game::{self, Opening};
use super::lab::state::Lab;
use super::panels::tools::Tray;
use super::play::focus::Focus;
use super::play::form::Form;
use super::view::camera::Camera;

const COW: Species = Species(1);
const TIGER: Species = Species(2);
/// The wilds, in little.
const SMALL: &str = "world.width=60 world.height=40 species.grass.initial=1200 species.cow.initial=50 \
    species.tiger.initial=6";

struct Player {
    window: Harness<'static, App>,
    home: TempDir,
}

/// On its way from the harness to the app.
#[derive(Resource)]
struct NextUi(Ui);

#[derive(Resource)]
struct HasQuit;

/// Stands in for the shell.
fn plugin(app: &mut App) {
    let lay_out = |world: &mut World| {
        let NextUi(ui) = world.remove_resource().unwrap();
        layout::lay_out(world, ui);
    };
    let note_exit = |mut commands: Commands| commands.insert_resource(HasQuit);
    app.add_systems(PostStartup, |mut orders: MessageWriter<Order>| _ = orders.write(Order::Pause(true)))
        .add_systems(PostUpdate, lay_out)
        .add_systems(Last, note_exit.run_if(on_message::<AppExit>));
}

fn show(ui: &mut Ui, app: &mut App) {
    let window = ui.new_child(UiBuilder::new());
    match ui.ctx().current_pass_index() {
        0 => app.insert_resource(NextUi(window)).update(),
        _ => layout::lay_out(app.world_mut(), window),
    }
}

impl Player {
    /// At a paused world of a built-in scenario, with seed 1.
    fn at(name: &str, changes: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        std::fs::write(home.path().join("preferences.toml"), "hints_seen = 255\noptions = true").unwrap();
        Self::in_home(home, name, changes, true)
    }

    fn in_home(folder: TempDir, name: &str, changes: &str, is_chosen: bool) -> Self {
        let home = Home::at(folder.path().into());
        Self::with_home(folder, home, name, changes, is_chosen)
    }

    fn with_home(folder: TempDir, home: Home, name: &str, changes: &str, is_chosen: bool) -> Self {
        let opening = Opening { game: start_game(name, changes), name: name.into(), is_chosen };
        let mut app = App::new();
        game::add_to(app.add_plugins((MinimalPlugins, StatesPlugin, plugin)), opening, home);
        let window =
            Harness::builder().with_size(vec2(1280.0, 720.0)).with_step_dt(0.05).build_ui_state(show, app);
        theme::install(&window.ctx);
        let mut player = Self { window, home: folder };
        player.settle();
        player
    }

    fn world(&mut self) -> &mut World {
        self.window.state_mut().world_mut()
    }

    fn get<R: Resource>(&self) -> &R {
        self.window.state().world().resource()
    }

    fn get_mut<R: Resource<Mutability = Mutable>>(&mut self) -> &mut R {
        self.world().resource_mut::<R>().into_inner()
    }

    fn frame(&self) -> &Frame {
        self.get()
    }

    fn screen(&self) -> Screen {
        **self.get::<State<Screen>>()
    }

    fn has_quit(&self) -> bool {
        self.window.state().world().contains_resource::<HasQuit>()
    }

    fn order(&mut self, order: Order) -> &mut Self {
        self.world().write_message(order);
        self
    }

    fn choose(&mut self, name: &str) -> &mut Self {
        self.order(Order::Open { name: name.into(), scenario: Scenario::load(name).unwrap() })
    }

    /// Answers the file dialog.
    fn pick_file(&mut self, purpose: FilePurpose, path: PathBuf) -> &mut Self {
        self.world().write_message(FilePicked { purpose, path });
        self.settle()
    }

    fn home(&self) -> &Path {
        self.home.path()
    }

    /// Shows frames until `is_done`. The deadline only keeps a failure from hanging.
    #[track_caller]
    fn until(&mut self, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !is_done(self) {
            assert!(Instant::now() < deadline, "it never happened");
            self.window.step();
            std::thread::yield_now();
        }
        self.window.run_steps(2);
        self
    }

    /// Waits until the driver has done all that it was told, and the window shows it.
    fn settle(&mut self) -> &mut Self {
        self.window.run_steps(2);
        for _ in 0..2 {
            let speed = self.frame().playback.speed;
            self.order(Order::Pace(speed.shifted(1)));
            self.until(|player| player.frame().playback.speed != speed);
            self.order(Order::Pace(speed));
            self.until(|player| player.frame().playback.speed == speed);
        }
        self
    }

    fn step(&mut self, ticks: u64) -> &mut Self {
        for _ in 0..ticks {
            self.order(Order::Step);
        }
        self.settle()
    }

    #[track_caller]
    fn click(&mut self, label: &str) -> &mut Self {
        self.window.get_by_label(label).scroll_to_me();
        self.window.run_steps(8);
        self.window.get_by_label(label).click();
        self.window.run_steps(8);
        self.settle()
    }

    #[track_caller]
    fn pick_from(&mut self, menu: &str, entry: &str) -> &mut Self {
        self.click(menu).window.get_by_role_and_label(Role::Button, entry).click();
        self.settle()
    }

    /// Replaces a field's text, and presses no key after it.
    #[track_caller]
    fn type_in(&mut self, key: &str, text: &str) -> &mut Self {
        self.window.get_by_label(key).focus();
        self.window.step();
        self.window.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.window.event(Event::Text(text.into()));
        self.settle()
    }

    fn press(&mut self, key: Key) -> &mut Self {
        self.window.key_press(key);
        self.settle()
    }

    fn drag(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.window.hover_at(from);
        self.window.drag_at(from);
        self.window.hover_at(to);
        self.window.drop_at(to);
        self.settle()
    }

    fn sees(&self, words: &str) -> bool {
        self.window
            .query_all_by_role(Role::Label)
            .any(|node| node.accesskit_node().value().is_some_and(|text| text.contains(words)))
    }

    fn has(&self, label: &str) -> bool {
        self.window.query_all_by_label(label).next().is_some()
    }

    fn with_tools(&mut self) -> &mut Self {
        if self.get::<Tray>().is_open { self } else { self.click("Tools") }
    }

    /// The counts with which the running world began.
    fn first_counts(&mut self) -> Vec<u32> {
        self.frame().history.samples()[0].counts.to_vec()
    }

    fn running(&mut self, key: &str) -> String {
        self.frame().scenario.value(key).unwrap().to_string()
    }

    fn close(&mut self) {
        assert_eq!(self.world().run_system_cached(super::keeping::close).unwrap(), Vec::<String>::new());
    }

    /// Quits, and opens the window again as plain `ecosphere` would.
    fn come_back(mut self) -> Self {
        self.close();
        Self::in_home(self.home, "savanna", "", false)
    }
}
