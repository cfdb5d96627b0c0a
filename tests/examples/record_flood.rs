//! Records the Flood's pinned games into a folder: `record_flood FOLDER`.
//!
//! Do it only after raising `Replay::RULES_VERSION`. It will not overwrite a version's games.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use naqbu_bot::{Skill, play_flood};
use naqbu_rules::{Boon, Class, Replay};

fn main() -> io::Result<()> {
    let folder = std::env::args_os().nth(1).map(PathBuf::from);
    let folder = folder.ok_or_else(|| io::Error::other("usage: record_flood FOLDER"))?;
    fs::create_dir_all(&folder)?;
    let mut file = File::create_new(folder.join(format!("rules-{}.txt", Replay::RULES_VERSION)))?;
    // Keeps each game that adds a boon or a class's win, until there is none to add.
    let (mut boons, mut classes) = (Boon::ALL.to_vec(), Class::ALL.to_vec());
    for seed in (0..=u64::MAX).rev() {
        let class = Class::ALL[(seed % 2) as usize];
        let (game, recording) = play_flood(seed, class, Skill::ALL[(seed % 3) as usize]);
        let flood = game.flood().ok_or_else(|| io::Error::other("not a game of the Flood"))?;
        let wanted = boons.len() + classes.len();
        boons.retain(|boon| !flood.boons().contains(boon));
        classes.retain(|&unbeaten| unbeaten != class || !flood.result().won);
        if boons.len() + classes.len() < wanted {
            let hex = recording.to_bytes().into_iter().map(|byte| format!("{byte:02x}"));
            writeln!(file, "{:?}\n{}", flood.result(), String::from_iter(hex))?;
        }
        if boons.is_empty() && classes.is_empty() {
            break;
        }
    }
    Ok(())
}
