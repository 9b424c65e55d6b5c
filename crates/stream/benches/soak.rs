//! Eight hours of a stream, fast-forwarded, with made-up chat. Prints the memory in use each hour.
//! It reads `/proc`, so it needs Linux.
//!
//! `cargo bench -p ecosphere-stream --bench soak`

use std::error::Error;

use ecosphere_sim::Scenario;
use ecosphere_stream::show::Rehearsal;

const TICKS_AN_HOUR: u64 = 20 * 3600;
const MESSAGES: [&str; 8] = ["!cow", "!tiger", "!me", "!1", "!2", "!3", "!cow", "what a chase"];

fn main() -> Result<(), Box<dyn Error>> {
    let home = tempfile::tempdir()?;
    let mut stream = Rehearsal::new(&Scenario::load("savanna")?.with([("seed", "1")])?, home.path());
    let mut by_hour = Vec::new();
    println!("hour season viewers named resident_MiB");
    for tick in 1..=8 * TICKS_AN_HOUR {
        // Four messages a second, from a crowd that keeps turning over, and a raid every 20 minutes.
        let messages = if tick % 24_000 < 20 { 250 } else { u64::from(tick % 5 == 0) };
        for message in 0..messages {
            let draw = (tick * 250 + message).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
            stream.say(&format!("viewer{}: {}", tick / 20 + draw / 8 % 3000, MESSAGES[draw as usize % 8]));
        }
        stream.tick();
        if tick % TICKS_AN_HOUR == 0 {
            let ((season, viewers, named), resident) = (stream.census(), resident_mebibytes()?);
            println!("{:4} {season:6} {viewers:7} {named:5} {resident:12.1}", tick / TICKS_AN_HOUR);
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
