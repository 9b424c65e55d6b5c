//! Duels in the wilds against octile tigers, for each rival mind: who takes the land, and whether the meals are ever
//! said to differ by more than luck.
//!
//! `cargo bench -p ecosphere-sim --bench duels -- [--first-seed N] [--seeds N] [MIND]...`

use std::error::Error;

use clap::Parser;
use ecosphere_base::wording::Named;
use ecosphere_sim::minds::duel::{self, DuelEnd};
use ecosphere_sim::minds::{Mind, Side};
use ecosphere_sim::{Game, Scenario};

/// Ticks between looks at the score: a second at normal speed.
const LOOK_EVERY: u64 = 20;

#[derive(Parser)]
struct Arguments {
    #[arg(long, default_value = "80001")]
    first_seed: u64,
    #[arg(long, default_value = "20")]
    seeds: u64,
    /// The rivals [default: all]
    minds: Vec<Mind>,
    /// Passed by Cargo
    #[arg(long, hide = true)]
    bench: bool,
}

struct Played {
    end: DuelEnd,
    /// The side that was first said to eat more.
    first_call: Option<usize>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { first_seed, seeds, minds, .. } = Arguments::parse();
    println!("Each pair is for octile, and for the rival.");
    println!(
        "{:14} {:>6} {:>12} {:>16} {:>12}",
        "rival", "duels", "ends 3 to 1", "said to eat more", "median end"
    );
    let all = Mind::ALL.iter().copied().filter(|mind| mind.side() == Side::Tiger).collect();
    for mind in if minds.is_empty() { all } else { minds } {
        let played: Vec<Played> =
            (first_seed..first_seed + seeds).map(|seed| play(mind, seed)).collect::<Result<_, _>>()?;
        let pair = |test: fn(&Played, usize) -> bool| {
            let [octile, rival] = [0, 1].map(|side| played.iter().filter(|each| test(each, side)).count());
            format!("{octile}, {rival}")
        };
        let routs = pair(|Played { end, .. }, side| {
            end.alive[side] > 0 && end.alive[side] >= 3 * end.alive[1 - side]
        });
        let calls = pair(|played, side| played.first_call == Some(side));
        let mut ticks: Vec<u64> = played.iter().map(|each| each.end.tick).collect();
        ticks.sort_unstable();
        println!("{:14} {seeds:6} {routs:>12} {calls:>16} {:12}", mind.name(), ticks[ticks.len() / 2]);
    }
    Ok(())
}

fn play(mind: Mind, seed: u64) -> Result<Played, Box<dyn Error>> {
    let wilds = Scenario::load("wilds")?.with([("seed", seed.to_string())])?;
    let (_, tiger) = duel::hunters(&wilds)[0];
    let mut game = Game::new(&duel::begin(&wilds, tiger, mind)?)?;
    let mut first_call = None;
    loop {
        (0..LOOK_EVERY).try_for_each(|_| game.step())?;
        let score = game.duel().ok_or("there is no duel")?;
        first_call = first_call.or(score.lead.map(|lead| lead.side));
        if let Some(end) = score.end {
            return Ok(Played { end, first_call });
        }
    }
}
