//! Culls, minds and duels on the command line, and what was stored before the wilds were retuned.

use super::*;

const FORMER_WILDS: &str = include_str!("../../crates/sim/scenarios/former/wilds.toml");

#[test]
fn a_cull_takes_a_species_out_after_its_tick_however_it_is_typed() {
    for event in ["cull-tiger", "Cull_Tiger"] {
        let out = shell().ok(&format!("run --seed 1 --ticks 3 --at 2={event}")).out;
        assert!(rows(&out).iter().map(|row| row[3]).eq(["30", "30", "30", "0"]), "{out}");
    }
    assert_eq!(rows(&shell().ok("run reef --seed 1 --ticks 1 --at 0=cull-sea-hare").out)[1][3], "0");
    shell().refuses("run --seed 1 --ticks 3 --at 2=cull-tigers", "did you mean `tiger`?");
}

#[test]
fn a_nudge_changes_a_run_and_one_that_cannot_work_says_why() {
    let creatures_after = |nudges: &str| {
        let shell = shell();
        shell.ok(&format!("run arena --seed 1 --ticks 300 --creatures end.csv{nudges}"));
        shell.read("end.csv")
    };
    let nudges: String = (1..=30).map(|cow| format!(" --at 0=hide-{cow}")).collect();
    assert_ne!(creatures_after(&nudges), creatures_after(""));
    assert!(
        shell().ok("run arena --seed 1 --ticks 3 --at 0=scout-999").err.contains("that animal is not alive")
    );
    shell().refuses("run arena --ticks 3 --at 0=dance-3", "dance");
}

#[test]
fn a_mind_is_its_search_settings() {
    let by_name = shell().ok("run --seed 1 --ticks 300 --mind Tiger=Blind").out;
    assert_eq!(
        by_name,
        shell().ok("run --seed 1 --ticks 300 --set species.tiger.search.ignores_ground=true").out
    );
    assert_ne!(by_name, shell().ok("run --seed 1 --ticks 300").out);
    shell().refuses("run --ticks 1 --mind grass=blind", "cannot give `grass` a mind");
    shell().refuses("run --ticks 1 --mind tiger=gredy", "did you mean `greedy`?");
}

#[test]
fn a_duel_halves_the_tigers_and_says_how_it_stands() {
    let Finished { out, err, .. } =
        shell().ok("run --seed 1 --ticks 1 --set species.tiger.initial=41 --duel dijkstra");
    assert!(out.starts_with("tick,grass,cow,tiger,rival_tiger\n0,4000,220,21,20\n"), "{out}");
    assert!(err.contains("So far Octile A* has 21, and Dijkstra has 20. Luck could explain this"), "{err}");

    let doomed = "run --seed 1 --ticks 20 --duel greedy --set species.rival_tiger.lifespan=9";
    assert!(shell().ok(doomed).err.contains("Octile A* wins, 15 to 0"));
    shell().refuses("run sharks --ticks 1 --duel blind", "needs a world whose hunters search");
    shell().refuses("run heuristic-duel --ticks 1 --duel blind", "has a duel already");
}

#[test]
fn a_sweep_repeats_a_duel_over_seeds() {
    let sweep = "sweep --duel greedy --set species.rival_tiger.lifespan=4 --runs 6 --ticks 5 --out duels";
    let err = shell().ok(sweep).err;
    assert!(
        err.contains("Octile A* won 6 of 6, and Greedy 0. Equal minds would do that only 1 time in 32."),
        "{err}"
    );
}

#[test]
fn a_sweep_that_was_begun_on_the_former_wilds_is_finished_on_them() {
    let shell = shell();
    let options = "--vary species.cow.initial=50,90 --runs 2 --ticks 40 --seed 3";
    let whole =
        shell.write("former.toml", FORMER_WILDS).ok(&format!("sweep former.toml {options} --out whole")).out;
    shell.ok(&format!("sweep former.toml {options} --out half --shard 1/2"));
    let finished = shell.ok(&format!("sweep wilds {options} --out half"));
    assert_eq!(finished.out, whole);
    assert!(finished.err.contains("retuned since the sweep began"));
    shell.refuses(
        &format!("sweep wilds {options} --set species.cow.sight=3 --out half"),
        "another `species.cow.sight`",
    );
}
