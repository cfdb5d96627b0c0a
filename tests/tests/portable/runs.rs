//! The same seed and commands give the same run as the first release did. The records are built in,
//! so that this test needs no files when it runs under an emulator.

use naqbu_tests::runs::replay;

/// The first line that differs is at most 200 commands after the cause.
fn assert_replays(record: &str) {
    let replayed = replay(record);
    for (number, (now, released)) in (1..).zip(replayed.lines().zip(record.lines())) {
        assert_eq!(now, released, "the run has gone another way by line {number}");
    }
    assert_eq!(replayed.lines().count(), record.lines().count());
}

macro_rules! catalogue {
    ($($test:ident: $file:literal,)*) => {
        $(#[test]
        fn $test() {
            assert_replays(include_str!(concat!("../../fixtures/runs/", $file, ".txt")));
        })*
    };
}

catalogue! {
    warrior_0: "warrior-0",
    warrior_1: "warrior-1",
    warrior_2: "warrior-2",
    warrior_3: "warrior-3",
    warrior_4: "warrior-4",
    warrior_5: "warrior-5",
    warrior_7: "warrior-7",
    warrior_largest_seed: "warrior-18446744073709551615",
    asipu_0: "asipu-0",
    asipu_1: "asipu-1",
    asipu_2: "asipu-2",
    asipu_3: "asipu-3",
    asipu_4: "asipu-4",
    asipu_5: "asipu-5",
    asipu_7: "asipu-7",
    asipu_largest_seed: "asipu-18446744073709551615",
}

#[test]
fn one_more_turn_shows_at_the_next_check() {
    let record = include_str!("../../fixtures/runs/warrior-7.txt");
    let altered = replay(&record.replacen('\n', "\nwait ", 1));
    let first_check =
        |text: &str| text.lines().find(|line| line.starts_with("check:")).map(str::to_owned);
    assert_ne!(first_check(&altered), first_check(record));
}
