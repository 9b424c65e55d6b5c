//! Keeps `docs/settings.md` the same as the declarations. `UPDATE_DOCS=1 cargo test` rewrites it.

use std::fmt::Write;

use super::{Challenge, General};
use crate::Scenario;
use crate::settings::{Effect, Group, Section};
use crate::sim::{Look, Role};
use crate::worlds;

const INTRODUCTION: &str = "# Settings

Every scenario key, generated from the code. [Scenarios](scenarios.md) describes the files that hold them, and
`rules`, `base`, `world.map` and `world.drawing`. A *live* setting can change in the window while the world runs.
A default is what a key is when no scenario sets it: `ecosphere scenario NAME` prints a scenario's own values.
";

fn table(page: &mut String, title: &str, sections: &[Section], strip: &str) {
    writeln!(page, "\n{title}\n\n| Key | Meaning | Allowed | Default | Live |\n|---|---|---|---|---|")
        .unwrap();
    for (key, setting) in sections.iter().flat_map(Section::keyed) {
        let default = setting.default.map_or("required".into(), |default| {
            default().map_or("unset".into(), |value| format!("`{value}`"))
        });
        let (key, live) =
            (key.trim_start_matches(strip), if setting.effect == Effect::Live { "yes" } else { "" });
        writeln!(page, "| `{key}` | {} | {} | {default} | {live} |", setting.help, setting.allowed).unwrap();
    }
}

#[test]
fn the_settings_reference_matches_the_declarations() {
    let mut page = INTRODUCTION.to_owned();
    table(
        &mut page,
        "## Every world",
        &[General::at(""), Look::at("species.NAME"), Challenge::at("challenge")],
        "",
    );
    for rules in worlds::ALL {
        let scenario = Scenario::load(rules.about().scenario).unwrap();
        let schema = rules.schema(&scenario.setup().values).unwrap();
        let title = format!("## {} (`rules = \"{}\"`)", rules.about().title, rules.about().name);
        if rules.about().has_vitals {
            table(&mut page, &title, &schema.world, "");
            for (role, title) in
                [(Role::Plant, "### Plants (`species.NAME`)"), (Role::Animal, "### Animals (`species.NAME`)")]
            {
                let kind = schema.species.iter().find(|kind| kind.role == role).unwrap();
                table(&mut page, title, &kind.sections, &kind.key(""));
            }
        } else {
            let of_species = schema.species.into_iter().flat_map(|kind| kind.sections);
            table(&mut page, &title, &schema.world.into_iter().chain(of_species).collect::<Vec<_>>(), "");
        }
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/settings.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap().lines().eq(page.lines()),
        "run `UPDATE_DOCS=1 cargo test`"
    );
}
