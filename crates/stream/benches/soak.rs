//! Eight hours of a stream, fast-forwarded, with made-up chat that adopts, nudges, votes and bets. Prints the memory
//! in use each hour. It reads `/proc`, so it needs Linux.
//!
//! `cargo bench -p ecosphere-stream --bench soak`

use std::error::Error;

use ecosphere_sim::Scenario;
use ecosphere_stream::show::{DryRun, Ending, Stage};

const TICKS_AN_HOUR: u64 = 20 * 3600;
const MESSAGES: [&str; 16] = [
    "!cow",
    "!tiger",
    "!join",
    "!me",
    "!mind scout",
    "!mind hider",
    "!run",
    "!hunt",
    "!1",
    "2",
    "!drought",
    "!bet a 50",
    "!bet b all",
    "!points",
    "!stats",
    "what a chase",
];

fn main() -> Result<(), Box<dyn Error>> {
    let home = tempfile::tempdir()?;
    let mut stream = DryRun::new(&Scenario::load("savanna")?.with([("seed", "1")])?, home.path());
    let mut by_hour = Vec::new();
    let mut settled = 0;
    let mut void = 0;
    let mut last_ending = None;
    let mut replays = 0;
    println!("hour season viewers named settled void replays resident_MiB");
    for tick in 1..=8 * TICKS_AN_HOUR {
        // Four messages a second, from a crowd that keeps turning over, and a raid every 20 minutes.
        let messages = if tick % 24_000 < 20 { 250 } else { u64::from(tick % 5 == 0) };
        for message in 0..messages {
            let draw = (tick * 250 + message).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
            stream.say(&format!("viewer{}: {}", tick / 20 + draw / 16 % 3000, MESSAGES[draw as usize % 16]));
        }
        stream.tick();
        // A result is on the screen for longer than this.
        if tick % 100 == 0 {
            let status = stream.status();
            let ending = status
                .question
                .and_then(|each| if let Stage::Over(how) = each.stage { Some(how) } else { None });
            match (std::mem::replace(&mut last_ending, ending), ending) {
                (None, Some(Ending::Settled(_))) => settled += 1,
                (None, Some(Ending::Void(_))) => void += 1,
                _ => {}
            }
            replays = status.replay.map_or(replays, |latest| latest.replay.number);
        }
        if tick % TICKS_AN_HOUR == 0 {
            let hour = tick / TICKS_AN_HOUR;
            let status = stream.status();
            let resident = resident_mebibytes()?;
            let season = status.season;
            let viewers = status.viewers.len();
            let named = status.named.len();
            println!(
                "{hour:4} {season:6} {viewers:7} {named:5} {settled:7} {void:4} {replays:7} {resident:12.1}"
            );
            by_hour.push(resident);
        }
    }
    println!("the eighth hour against the second: {:.2}× the memory", by_hour[7] / by_hour[1]);
    Ok(())
}

fn resident_mebibytes() -> Result<f64, Box<dyn Error>> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).ok_or("no VmRSS")?;
    Ok(line.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0)
}
