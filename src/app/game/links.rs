//! Making a link to what is on show, and following one.

use bevy_egui::egui::{self, Event};

use super::Game;
use crate::link::{self, Link};
use crate::study::{Lesson, Question};

impl Game {
    /// To the lab's question, or to the start of what the panel shows, unless that has an error.
    pub fn link(&self) -> Option<Link> {
        if !self.lab.is_open {
            let scenario = self.form.scenario()?.clone();
            return Some(Link::World { name: self.form.name.clone(), scenario });
        }
        let is_on_show = |lesson| self.lab.lesson.is_some() && Question::of(lesson) == self.lab.question;
        let lesson = Lesson::all().iter().position(is_on_show);
        Some(lesson.map_or_else(|| Link::Lab(self.lab.question.clone()), Link::Lesson))
    }

    pub fn share_link(&mut self) {
        match self.link().map(|link| link.to_string()) {
            Some(link) if link.len() > link::LONGEST => self.complain("This map is too large for a link."),
            Some(link) => self.requests.share = Some(link),
            None => self.complain("The settings have an error, so there is no link to them."),
        }
    }

    /// After a bad link, everything is as it was.
    pub fn follow_link(&mut self, address: &str) {
        match address.parse() {
            Ok(Link::World { name, scenario }) => {
                self.offer = None;
                self.close_lab();
                return self.switch_to(&name, scenario);
            }
            Ok(Link::Lab(question)) => self.lab.pose(question),
            Ok(Link::Lesson(place)) => self.lab.begin_lesson(&Lesson::all()[place]),
            Err(cause) => return self.complain(format!("That link cannot be opened: {cause}")),
        }
        self.lab.open_first(None);
        self.pause(true);
    }

    /// So that a link to the browser's game serves on the desktop too.
    pub fn follow_pasted_link(&mut self, context: &egui::Context) {
        let link = |event: &Event| match event {
            Event::Paste(text) if text.split_once('#').is_some_and(|(_, pairs)| pairs.contains('=')) => {
                Some(text.clone())
            }
            _ => None,
        };
        let pasted = context.input(|input| input.events.iter().find_map(link));
        if let Some(address) = pasted.filter(|_| !context.text_edit_focused()) {
            self.follow_link(&address);
        }
    }
}
