use naqbu_bot::{Bot, Goal};
use naqbu_rules::{Class, Game, God, InheritanceRules, Start};

/// Enough to win and go some way into the Deep.
const COMMANDS: usize = 16_000;

#[test]
fn no_moment_of_a_heros_run_or_an_heirs_is_an_impossible_score() {
    for seed in 0..crate::count(4, 200) {
        let god = [Some(God::Nidaba), None, Some(God::ALL[seed as usize / 3 % God::COUNT])];
        let class = Class::ALL[seed as usize % 2];
        let mut start = Start { god: god[seed as usize % 3], ..Start::new(seed, class) };
        for heir in 1..=2 {
            let (mut game, mut bot) = (Game::new(start), Bot::new(Goal::Delve));
            for _ in 0..COMMANDS {
                assert_eq!(game.score().check(), Ok(()), "seed {seed}: {:?}", game.score());
                let Some(command) = bot.decide(&game) else { break };
                game.apply(command).unwrap();
            }
            let estate = game.bequeath(InheritanceRules { bank: true, experience_percent: 100 });
            start = estate.heir(seed + 1000 * heir);
        }
    }
}
