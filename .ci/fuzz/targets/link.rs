//! An address.

#![no_main]

use ecosphere::internals::Link;

libfuzzer_sys::fuzz_target!(|input: &str| check(input));

fn check(text: &str) {
    let Ok(link) = text.parse::<Link>() else { return };
    let written = link.to_string();
    assert_eq!(written.parse().map(|link: Link| link.to_string()), Ok(written));
    if let Link::Lab(question) = link {
        question.panes.iter().for_each(|pane| drop(pane.on(&question.terrain).trace(question.ends)));
    }
}
