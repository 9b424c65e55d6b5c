//! Viewers' names: the only part of chat that is ever shown.

use std::collections::HashSet;
use std::sync::Arc;

use epaint::text::{FontDefinitions, FontId, Fonts, TextOptions};
use rustrict::{CensorStr, Type};

use super::Login;
use super::command::tidy;

/// Characters.
const LONGEST_SHOWN: usize = 16;

/// Decides how a viewer is shown, if at all.
pub(crate) struct Censor {
    fonts: Fonts,
    /// As [`letters`] gives them.
    words: Vec<String>,
    logins: HashSet<Login>,
}

impl Censor {
    pub fn new(fonts: FontDefinitions) -> Self {
        let fonts = Fonts::new(TextOptions::default(), fonts);
        Self { fonts, words: Vec::new(), logins: HashSet::new() }
    }

    pub fn set_block_list(&mut self, list: &str) {
        let (logins, words): (Vec<_>, Vec<_>) =
            list.lines().map(tidy).partition(|line| line.starts_with('@'));
        self.logins = logins.iter().filter_map(|line| Login::new(&line[1..])).collect();
        self.words = words.iter().map(|word| letters(word)).filter(|word| !word.is_empty()).collect();
    }

    /// Whether the streamer's list forbids the viewer.
    pub fn blocks(&self, login: &Login, name: &str) -> bool {
        let has_a_word = |text: String| self.words.iter().any(|word| text.contains(word));
        // Where a login is only a number, `@` and the name will do.
        let by_name = Login::new(name).filter(|_| login.handle().is_empty());
        [login].into_iter().chain(&by_name).any(|login| self.logins.contains(login))
            || [login.handle(), name].map(letters).into_iter().any(has_a_word)
    }

    pub fn name_to_show(&mut self, login: &Login, name: &str) -> Option<Arc<str>> {
        let is_rude =
            |text: &str| text.is((Type::PROFANE | Type::OFFENSIVE | Type::SEXUAL) & Type::MODERATE_OR_HIGHER);
        if self.blocks(login, name) || is_rude(name) || is_rude(login.handle()) {
            return None;
        }
        let cut = |text: &str| text.chars().take(LONGEST_SHOWN).collect::<String>().trim_end().to_owned();
        let can_be_drawn =
            |text: &String| !text.is_empty() && self.fonts.has_glyphs(&FontId::default(), text);
        // On other services the login is no name, or is in a script that the font lacks.
        let numbered = || format!("viewer {}", crc32fast::hash(login.as_str().as_bytes()) % 10_000);
        Some([name, login.handle()].map(cut).into_iter().find(can_be_drawn).unwrap_or_else(numbered).into())
    }
}

/// Lower-case letters and digits alone, so that `B_a d` matches `bad`.
fn letters(text: &str) -> String {
    text.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(login: &str, name: &str) -> Option<String> {
        let mut censor = Censor::new(FontDefinitions::default());
        censor.set_block_list("\u{feff}Spoiler\r\n\r\n @Pest \r\n---\r\n");
        censor.name_to_show(&Login::new(login)?, &tidy(name)).map(|name| name.to_string())
    }

    #[test]
    fn a_name_is_cut_and_stripped() {
        assert_eq!(shown("zoe", "Zoë").unwrap(), "Zoë");
        assert_eq!(shown("ann", "\u{202e}A\u{200b}n\u{301}\u{301}n\u{7}\u{1b}\r\nLee").unwrap(), "Ann Lee");
        assert_eq!(shown("ann", &"abc".repeat(9999)).unwrap(), "abcabcabcabcabca");
    }

    #[test]
    fn a_name_that_the_font_cannot_draw_falls_back_to_the_login() {
        assert_eq!(shown("tora", "虎の子").unwrap(), "tora");
        assert_eq!(shown("blank", "\u{200b}").unwrap(), "blank");
        assert!(shown("虎の子", "虎の子").unwrap().starts_with("viewer "));
    }

    #[test]
    #[ignore = "needs a font for Chinese, Japanese and Korean, which .ci/run installs"]
    fn east_asian_names_are_kept_where_the_system_has_a_font() {
        let mut censor = Censor::new(crate::fonts::for_names());
        for name in ["小老虎", "虎の子", "호랑이"] {
            assert_eq!(censor.name_to_show(&Login::new("tora").unwrap(), name).as_deref(), Some(name));
        }
    }

    #[test]
    fn a_services_own_number_for_a_viewer_is_neither_judged_nor_shown() {
        assert_eq!(shown("youtube:UCspoilerfuck", "Nice").unwrap(), "Nice");
        assert!(shown("kick:77", "虎の子").unwrap().starts_with("viewer "));
        assert_eq!(shown("kick:77", "Pest"), None);
    }

    #[test]
    fn blocked_and_rude_names_are_refused() {
        for (login, name) in
            [("a", "the_S.P.O.I.L.E.R"), ("spoilers", "Nice"), ("PEST", "Nice"), ("a", "fuck")]
        {
            assert_eq!(shown(login, name), None, "{login} {name}");
        }
        for name in ["pesto", "Grassland", "Cassandra", "Hello"] {
            assert_eq!(shown(name, name).as_deref(), Some(name));
        }
    }
}
