//! The menu: a card for each thing that a person might come for, and under them every built-in world.

mod pictures;
mod stages;
mod worlds;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{
    Button, Label, Layout, Modal, Rect, Response, RichText, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    UiBuilder, Vec2, WidgetInfo, WidgetType, vec2,
};
use ecosphere_base::IN_BROWSER;
use ecosphere_sim::game::campaign::{LANDS, LIVES, Stage};

use self::pictures::Diorama;
use crate::app::art::atlas::Atlas;
use crate::app::common::layout::{Chrome, LayOut, Place, Root, from_the_right};
use crate::app::common::picker::{FilePurpose, Picker};
use crate::app::common::preferences::Preferences;
use crate::app::common::screen::Screen;
use crate::app::common::side_panel::OpenMenu;
use crate::app::common::{focus, theme};
use crate::app::driver::Orders;
use crate::app::lab::state::Lab;
use crate::app::play::challenges;
use crate::app::play::form::Form;
use crate::app::stream::switching::{GoOnAir, SettingsChanged, StreamSettings};
use crate::link::Link;

/// Points.
const CARD_WIDTH: f32 = 264.0;
const GAP: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    let open = |mut gallery: ResMut<Gallery>| *gallery = Gallery::Cards;
    app.init_resource::<Gallery>()
        .add_systems(Update, open.run_if(on_message::<OpenMenu>))
        .add_systems(LayOut, show.in_set(Place::Dialogs).run_if(not(resource_equals(Gallery::Closed))));
}

#[derive(Resource, Clone, Copy, Default, PartialEq)]
enum Gallery {
    #[default]
    Closed,
    Cards,
    /// The challenges behind the card in this place.
    Stages(usize),
    Worlds,
}

struct Card {
    title: &'static str,
    words: &'static str,
    picture: &'static Diorama,
    door: Door,
}

/// Where a card leads.
#[derive(Clone, Copy)]
enum Door {
    World(&'static str),
    Challenges(&'static [Stage]),
    TodaysLand,
    Export,
    Lessons,
    Rehearsal,
}

const CARDS: [Card; 6] = [
    Card {
        title: "Watch the wilds",
        words: "Set the counts of grass, cows and tigers, and see their fate.",
        picture: &pictures::WILDS,
        door: Door::World("wilds"),
    },
    Card {
        title: "A tiger's life",
        words: "Be one tiger or one cow. Hunt or hide, raise young, and go on as them.",
        picture: &pictures::HUNT,
        door: Door::Challenges(LIVES),
    },
    Card {
        title: "The keeper",
        words: "Ten lands to rescue with a few coins, and a new one every day.",
        picture: &pictures::ISLAND,
        door: Door::Challenges(LANDS),
    },
    Card {
        title: "Learn A*",
        words: "Short lessons in how a tiger finds its way, one step at a time.",
        picture: &pictures::SEARCH,
        door: Door::Lessons,
    },
    Card {
        title: "Build a mind",
        words: "Make a better hunter from a few choices, and try it in the arena.",
        picture: &pictures::ARENA,
        door: Door::World("arena"),
    },
    // A page cannot stream.
    if IN_BROWSER {
        Card {
            title: "Watch them evolve",
            words: "Slow cows are caught and slow tigers starve, so both get faster.",
            picture: &pictures::HERD,
            door: Door::World("arms-race"),
        }
    } else {
        Card {
            title: "Put on a show",
            words: "Rehearse a live stream, in which viewers adopt animals and bet on them.",
            picture: &pictures::HERD,
            door: Door::Rehearsal,
        }
    },
];

#[derive(SystemParam)]
struct Doors<'w> {
    preferences: ResMut<'w, Preferences>,
    chrome: ResMut<'w, Chrome>,
    picker: ResMut<'w, Picker>,
    orders: Orders<'w>,
    lab: ResMut<'w, Lab>,
    screen: ResMut<'w, NextState<Screen>>,
    stream: ResMut<'w, StreamSettings>,
    stream_changes: MessageWriter<'w, SettingsChanged>,
    go_on_air: MessageWriter<'w, GoOnAir>,
}

fn show(root: Res<Root>, atlas: Res<Atlas>, form: Res<Form>, mut gallery: ResMut<Gallery>, mut doors: Doors) {
    let room = (root.ctx().content_rect().size() - vec2(44.0, 100.0)).max(Vec2::splat(40.0));
    let width = room.x.min(3.0 * CARD_WIDTH + 2.0 * GAP);
    let modal = Modal::new("menu".into()).frame(theme::card().inner_margin(14)).show(root.ctx(), |ui| {
        ui.set_width(width);
        ui.horizontal(|ui| heading(ui, &mut gallery));
        let scroll = ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y);
        let page = |ui: &mut Ui| match *gallery {
            Gallery::Worlds => worlds::show(ui, &form.name, &doors.preferences).map(Door::World),
            Gallery::Stages(card) if let Door::Challenges(stages) = CARDS[card].door => {
                stages::show(ui, stages, &doors.preferences)
            }
            _ => cards(ui, &atlas, &doors.preferences),
        };
        let chosen = scroll.show(ui, |ui| {
            let chosen = page(ui);
            focus::keep_in_view(ui);
            chosen
        });
        chosen.inner
    });
    if modal.should_close() {
        *gallery = Gallery::Closed;
    }
    if let Some(door) = modal.inner {
        *gallery = doors.go_through(door);
    }
}

fn heading(ui: &mut Ui, gallery: &mut Gallery) {
    if *gallery != Gallery::Cards && theme::named(ui.button("⏴"), "Back to the cards").clicked() {
        *gallery = Gallery::Cards;
    }
    let title = if let Gallery::Stages(card) = *gallery { CARDS[card].title } else { "Ecosphere" };
    ui.label(RichText::new(title).size(24.0).color(theme::GOLD));
    from_the_right(ui, |ui| {
        if theme::named(ui.button("×"), "Close the menu").clicked() {
            *gallery = Gallery::Closed;
        }
        let has_worlds = *gallery == Gallery::Worlds;
        let more = ui.add(Button::new("More").selected(has_worlds));
        if more.on_hover_text("The classic worlds, and every other").clicked() {
            *gallery = if has_worlds { Gallery::Cards } else { Gallery::Worlds };
        }
    });
}

/// Returns the door of the one that was clicked.
fn cards(ui: &mut Ui, atlas: &Atlas, preferences: &Preferences) -> Option<Door> {
    let columns = if ui.available_width() > 2.2 * CARD_WIDTH { 3 } else { 2 };
    let width = (ui.available_width() + GAP) / columns as f32 - GAP;
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    let mut chosen = None;
    for row in CARDS.chunks(columns) {
        ui.horizontal(|ui| {
            for card in row {
                if card.show(ui, width.max(20.0), atlas, preferences).clicked() {
                    chosen = Some(card.door);
                }
            }
        });
    }
    chosen
}

impl Card {
    fn show(&self, ui: &mut Ui, width: f32, atlas: &Atlas, preferences: &Preferences) -> Response {
        let picture_height = width * Diorama::HEIGHT / Diorama::WIDTH;
        let words_height = if width < 0.85 * CARD_WIDTH { 100.0 } else { 78.0 };
        let (place, response) =
            ui.allocate_exact_size(vec2(width, picture_height + words_height), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, self.title));
        let (picture, words) = place.split_top_bottom_at_y(place.top() + picture_height);
        ui.painter().rect_filled(place, 0.0, theme::WELL);
        self.picture.paint(&ui.painter_at(picture), picture, atlas);
        self.write(ui, words.shrink2(vec2(10.0, 6.0)), preferences);

        // The first hides the picture's square corners.
        ui.painter().rect_stroke(place, 10.0, Stroke::new(5.0, theme::PANEL), StrokeKind::Outside);
        let is_lit = response.hovered() || response.has_focus();
        let rim = if is_lit { Stroke::new(2.5, theme::GOLD) } else { Stroke::new(1.0, theme::LINE) };
        ui.painter().rect_stroke(place, 10.0, rim, StrokeKind::Middle);
        response
    }

    fn write(&self, ui: &mut Ui, place: Rect, preferences: &Preferences) {
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(place).layout(Layout::default()));
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(self.title).size(17.0).color(theme::GOLD));
            if let Door::Challenges(stages) = self.door {
                let medals = stages.iter().filter_map(|stage| challenges::best_medal(stage, preferences));
                let stars: usize = medals.map(|medal| medal as usize + 1).sum();
                ui.label(theme::note(format!("★ {stars} of {}", 3 * stages.len())));
            }
        });
        ui.add(Label::new(RichText::new(self.words).size(13.0)).wrap());
    }
}

impl Doors<'_> {
    /// Returns what is then on show.
    fn go_through(&mut self, door: Door) -> Gallery {
        self.chrome.is_sheet_up = false;
        NextState::set_if_neq(&mut self.screen, Screen::World);
        match door {
            Door::World(name) => self.open(name),
            Door::Challenges(stages) => {
                let leads_there =
                    |card: &Card| matches!(card.door, Door::Challenges(own) if own[0].name == stages[0].name);
                return CARDS.iter().position(leads_there).map_or(Gallery::Cards, Gallery::Stages);
            }
            Door::TodaysLand => self.open(&challenges::todays_land()),
            Door::Export => {
                self.picker.ask(FilePurpose::Export {
                    name: "medals.csv",
                    text: challenges::export(&self.preferences),
                });
            }
            Door::Lessons => {
                self.lab.follow(Link::Lesson(0));
                self.screen.set(Screen::Lab);
            }
            Door::Rehearsal => {
                self.open("wilds");
                // The streamer's settings are among them.
                self.preferences.options = true;
                self.stream.is_rehearsal = true;
                self.stream_changes.write(SettingsChanged);
                self.go_on_air.write_default();
            }
        }
        Gallery::Closed
    }

    fn open(&mut self, name: &str) {
        self.orders.write_batch(challenges::open(name));
    }
}
