use naqbu_bot::{Bot, Goal};
use naqbu_rules::{Class, Command, Depth, Event, Fate, Game, God, Kit, Start};

/// Several times the longest run.
const MOST_COMMANDS: usize = 60_000;

/// Plays to the end, showing `watch` each command with the game before it.
fn play_out(mut game: Game, mut watch: impl FnMut(&Game, Command)) -> Game {
    let mut bot = Bot::new(Goal::Win);
    for _ in 0..MOST_COMMANDS {
        let Some(command) = bot.decide(&game) else {
            assert_ne!(game.fate(), Fate::Alive, "seed {}: the bot gave up", game.seed());
            return game;
        };
        watch(&game, command);
        assert_eq!(game.apply(command), Ok(()), "seed {}: {command:?}", game.seed());
    }
    panic!("seed {}: stuck at {}", game.seed(), game.depth());
}

#[test]
fn every_class_kit_and_god_is_played_to_an_end_and_aims_only_at_foes() {
    for seed in 0..crate::count(16, 800) {
        let start = Start {
            god: Some(God::ALL[seed as usize / 2 % God::COUNT]),
            kit: if seed % 3 == 0 { Kit::Sling } else { Kit::Standard },
            ..Start::new(seed, Class::ALL[seed as usize % 2])
        };
        play_out(Game::new(start), |game, command| {
            if let Command::Fire(target)
            | Command::Zap { target, .. }
            | Command::Cast { target: Some(target), .. } = command
            {
                assert!(game.creature_at(target).is_some_and(|one| one.foe), "seed {seed}");
            }
        });
    }
}

#[test]
fn a_run_begun_on_any_floor_is_played_to_an_end() {
    for floor in 1..=Depth::BOTTOM.0 {
        let class = Class::ALL[floor as usize % 2];
        let start = Start { floor: Some(Depth(floor)), ..Start::new(floor.into(), class) };
        play_out(Game::new(start), |_, _| {});
    }
}

#[test]
fn one_seed_gives_one_run() {
    let commands = || {
        let mut commands = Vec::new();
        play_out(Game::new(Start::new(3, Class::Asipu)), |_, command| commands.push(command));
        commands
    };
    assert_eq!(commands(), commands());
}

#[test]
fn a_new_bot_can_take_a_run_over() {
    let mut games = Vec::new();
    let mut commands = 0;
    play_out(Game::new(Start::new(1, Class::Warrior)), |game, _| {
        commands += 1;
        games.extend((commands % 1500 == 0).then(|| game.clone()));
    });
    assert!(!games.is_empty());
    for game in games {
        play_out(game, |_, _| {});
    }
}

#[test]
fn each_class_wins_a_run_with_shopping_and_recall() {
    for &class in Class::ALL {
        let won = (0..20).any(|seed| {
            let (mut bought, mut sold, mut recalled) = (false, false, false);
            let game = play_out(Game::new(Start::new(seed, class)), |game, command| {
                bought |= matches!(command, Command::Buy(_));
                sold |= matches!(command, Command::Sell(_) | Command::SellJunk);
                recalled |= game.events().contains(&Event::RecallBegan);
            });
            game.fate() == Fate::Won && bought && sold && recalled
        });
        assert!(won, "{class:?}");
    }
}
