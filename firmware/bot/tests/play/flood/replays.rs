//! Good replays give their game's result, and bad ones are refused.

use crc::{CRC_32_ISO_HDLC, Crc};
use naqbu_bot::{Skill, play_flood};
use naqbu_rules::{BadReplay, BoonSlot, Class, FloodCommand, FloodResult, Game, Replay, replay};

use super::{Dice, accepts, class_for};
use crate::count;

const HEADER: usize = 17;

fn check(bytes: &[u8]) -> Result<FloodResult, BadReplay> {
    replay(&Replay::read(bytes)?)
}

fn short_game() -> Replay {
    play_flood(3, Class::Warrior, Skill::Masher).1
}

fn recorded(commands: impl IntoIterator<Item = FloodCommand>) -> Replay {
    let mut replay = Replay::new(3, Class::Warrior);
    commands.into_iter().for_each(|command| replay.record(command));
    replay
}

/// The bytes with their checksum made right again.
fn repaired(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len().saturating_sub(4));
    bytes.extend(Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&bytes).to_le_bytes());
    bytes
}

#[test]
fn a_replay_gives_its_games_result() {
    for seed in 0..count(6, 600) {
        let (game, recording) = play_flood(seed, class_for(seed), Skill::ALL[seed as usize % 3]);
        let bytes = recording.to_bytes();
        assert!(bytes.len() < 3 * 1024);
        assert_eq!(Replay::read(&bytes).as_ref(), Ok(&recording));
        assert_eq!(check(&bytes), Ok(game.flood().unwrap().result()));
    }
}

#[test]
fn refused_inputs_change_nothing_so_a_replay_can_leave_them_out() {
    for seed in 0..count(20, 2000) {
        let (mut game, mut dice) = (Game::new_flood(seed, class_for(seed)), Dice(seed));
        let (mut recording, mut accepted) = (Replay::new(seed, class_for(seed)), Vec::new());
        while !game.flood().unwrap().is_result_final() {
            let is_idle = game.flood().unwrap().ticks() % 100 > 60;
            let command =
                if is_idle || dice.below(3) == 0 { FloodCommand::Tick } else { dice.input() };
            if accepts(&mut game, command) {
                recording.record(command);
                accepted.push(command);
            }
        }
        assert!(recording.commands().eq(accepted));
        assert_eq!(check(&recording.to_bytes()), Ok(game.flood().unwrap().result()));
    }
}

#[test]
fn any_changed_bit_or_cut_is_refused() {
    let bytes = short_game().to_bytes();
    for index in 0..bytes.len() {
        let expected = if index < 4 { BadReplay::NotAReplay } else { BadReplay::Damaged };
        assert_eq!(Replay::read(&bytes[..index]), Err(expected));
        for bit in 0..8 {
            let mut changed = bytes.clone();
            changed[index] ^= 1 << bit;
            assert_eq!(Replay::read(&changed), Err(expected));
        }
    }
}

#[test]
fn each_kind_of_bad_replay_is_named() {
    let game = short_game();
    let with_byte = |index: usize, byte| {
        let mut bytes = game.to_bytes().to_vec();
        bytes[index] = byte;
        check(&repaired(bytes))
    };
    assert_eq!(check(&vec![0; Replay::MOST_BYTES + 1]), Err(BadReplay::TooLarge));
    assert_eq!(with_byte(5, 0xff), Err(BadReplay::OtherVersion));
    assert_eq!(with_byte(14, 2), Err(BadReplay::Damaged), "no such class");
    assert_eq!(with_byte(HEADER, 0x1f), Err(BadReplay::Damaged), "ticks spelled the long way");

    let all = Vec::from_iter(game.commands());
    let cases = [
        (all[..all.len() - 1].to_vec(), BadReplay::Unfinished),
        ([&all[..], &[FloodCommand::Tick]].concat(), BadReplay::PastTheEnd),
        (
            all.iter().copied().filter(|&input| input != FloodCommand::Tick).collect(),
            BadReplay::TooFast,
        ),
        (vec![FloodCommand::Choose(BoonSlot::First)], BadReplay::Impossible),
        (vec![FloodCommand::Tick; 300_000], BadReplay::PastTheEnd),
    ];
    for (commands, reason) in cases {
        assert_eq!(check(&recorded(commands).to_bytes()), Err(reason));
    }
}

#[test]
fn a_continue_is_not_recorded() {
    let game = short_game();
    let later = [FloodCommand::PlayOn, FloodCommand::Tick, FloodCommand::Act];
    assert_eq!(recorded(game.commands().chain(later)), game);
}

#[test]
fn fuzzed_replays_with_good_checksums_never_panic() {
    let originals = Skill::ALL.map(|skill| play_flood(5, Class::Asipu, skill).1.to_bytes());
    let (mut dice, mut played) = (Dice(1), 0);
    let rounds = count(600, 100_000);
    for _ in 0..rounds {
        let mut bytes = originals[dice.below(3)].to_vec();
        for _ in 0..=dice.below(4) {
            let (at, byte) = (dice.below(bytes.len()), dice.below(256) as u8);
            match dice.below(8) {
                0 => bytes.truncate(at + 1),
                1 => bytes.insert(at, byte),
                2 => bytes.extend((0..dice.below(17_000)).map(|_| byte)),
                3 => bytes[at % HEADER] = byte,
                _ => bytes[at] = byte,
            }
        }
        if bytes.len() >= HEADER + 4 && dice.below(4) > 0 {
            let entries = (bytes.len() - HEADER - 4) as u16;
            bytes[HEADER - 2..HEADER].copy_from_slice(&entries.to_le_bytes());
        }
        let bytes = repaired(bytes);
        if let Ok(read) = Replay::read(&bytes) {
            assert_eq!(recorded_again(&read), bytes, "a game has one spelling");
            _ = replay(&read);
            played += 1;
        }
    }
    assert!(played > rounds / 4, "only {played} got past the reader");
}

fn recorded_again(replay: &Replay) -> Vec<u8> {
    let mut again = Replay::new(replay.seed(), replay.class());
    replay.commands().for_each(|command| again.record(command));
    again.to_bytes().to_vec()
}
