//! The few things that a message can ask for, however it is typed.

use ecosphere_sim::minds::{Mind, Nudge};

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Nothing, but it shows that the viewer is there.
    Chatter,
    /// Any other word after a `!`. It may be a species, or an event on the ballot.
    Word(String),
    /// For any animal.
    Join,
    Visit,
    /// `None` if it names no mind.
    Mind(Option<Mind>),
    Nudge(Nudge),
    Help,
    Stats,
    Points,
    /// An option, counted from 0.
    Vote(usize),
    /// The answer's number or its first word. `None` if the bet cannot be read.
    Bet(Option<(String, Stake)>),
    /// A moderator has banned the viewer, or timed them out.
    Ban,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stake {
    Points(u64),
    /// Of what the viewer can stake.
    Percent(u64),
}

impl Request {
    /// `message` is in lower case.
    pub(super) fn read(message: &str) -> Self {
        // Twitch begins a reply with the name that it answers.
        let is_preamble = |word: &&str| word.starts_with('@') || *word == "/me";
        let words = message.split_whitespace().skip_while(is_preamble);
        let words: Vec<&str> = words.map(|word| word.trim_end_matches(['!', '?', '.', ','])).collect();
        let (command, rest) = match words[..] {
            [first, ref rest @ ..] if let Some(command) = first.strip_prefix('!') => (command, rest),
            [only] => return Self::vote(only).unwrap_or(Self::Chatter),
            _ => return Self::Chatter,
        };
        match (command, rest) {
            ("join", []) => Self::Join,
            ("me", _) => Self::Visit,
            ("help" | "commands", _) => Self::Help,
            ("mind" | "minds", words) => Self::Mind(words.join("-").parse().ok()),
            ("hide", _) => Self::Nudge(Nudge::Hide),
            ("run", _) => Self::Nudge(Nudge::Run),
            ("hunt", _) => Self::Nudge(Nudge::Hunt),
            ("stats", _) => Self::Stats,
            ("points", _) => Self::Points,
            ("bet", [answer]) => Self::Bet(Some(((*answer).into(), Stake::USUAL))),
            ("bet", [answer, stake, ..]) => {
                Self::Bet(Stake::read(stake).map(|stake| ((*answer).into(), stake)))
            }
            ("bet", []) => Self::Bet(None),
            ("vote" | "join", &[word, ..]) | (word, _) => {
                Self::vote(word).unwrap_or_else(|| Self::Word(word.trim_start_matches('!').into()))
            }
        }
    }

    fn vote(word: &str) -> Option<Self> {
        ["1", "2", "3"]
            .iter()
            .position(|&number| number == word.trim_start_matches(['#', '!']))
            .map(Self::Vote)
    }
}

impl Stake {
    /// For a bet that names none.
    const USUAL: Self = Self::Points(50);

    fn read(word: &str) -> Option<Self> {
        let number = |text: &str| text.replace(',', "").parse().ok().filter(|&number| number > 0);
        match (word, word.strip_suffix('%')) {
            ("all", _) => Some(Self::Percent(100)),
            ("half", _) => Some(Self::Percent(50)),
            (_, Some(share)) => number(share).filter(|&share| share <= 100).map(Self::Percent),
            _ => number(word).map(Self::Points),
        }
    }
}

#[cfg(test)]
mod tests {
    use web_time::Instant;

    use super::*;
    use crate::chat::ChatCommand;

    fn read(message: &str) -> Request {
        ChatCommand::new("ann", "Ann", message, Instant::now()).unwrap().request
    }

    #[test]
    fn a_vote_counts_however_it_is_typed_but_talk_of_a_number_does_not() {
        let votes =
            ["2", "!2", " 2!! ", "#2", "!vote 2", "!Vote !2", "@Bob !2", "@Bob 2", "2 \u{e0000}", "!2 go"];
        for message in votes.into_iter().chain(["\u{1}ACTION !2\u{1}", "/me !2"]) {
            assert_eq!(read(message), Request::Vote(1), "{message:?}");
        }
        for message in ["2 cows died", "22", "4", "", "!", "@Bob", "nice !2", "vote 2"] {
            assert_eq!(read(message), Request::Chatter, "{message:?}");
        }
    }

    #[test]
    fn a_word_may_follow_join_or_vote() {
        for message in ["!Drought", "!vote drought", "!join DROUGHT", "!drought, please"] {
            assert_eq!(read(message), Request::Word("drought".into()), "{message:?}");
        }
    }

    #[test]
    fn a_bet_has_an_answer_and_a_stake() {
        for (message, answer, stake) in [
            ("!bet 1 50", "1", Stake::Points(50)),
            ("!BET  Yes 1,000 points", "yes", Stake::Points(1000)),
            ("!bet 2", "2", Stake::USUAL),
            ("!bet 2 all in", "2", Stake::Percent(100)),
            ("!bet 2 25%", "2", Stake::Percent(25)),
        ] {
            assert_eq!(read(message), Request::Bet(Some((answer.into(), stake))), "{message}");
        }
        for stake in ["-5", "0", "1.5", "lots", "200%", &"9".repeat(30)] {
            assert_eq!(read(&format!("!bet 1 {stake}")), Request::Bet(None), "{stake}");
        }
    }
}
