//! The engine as a site uses it: one bot for many games, its marks, and the site's stored logs.

use std::collections::HashSet;
use std::time::Duration;

use go_gtp::board::Color::{Black, White};
use go_gtp::board::Move;
use go_gtp::bot::{Bot, Control, Decision, Options, Strength};
use go_gtp::game::{Clock, Game, Player, Settings, TimeControl};
use serde_json::{Value, json};

use crate::folder::Folder;
use crate::helpers::{game_from, play, points, size};

fn bot_of_rank(rank: &str) -> Bot {
    let mut options = Options::default();
    options.strength = Strength::Rank(rank.parse().unwrap());
    options.threads = 1;
    Bot::new(options)
}

fn move_of(bot: &mut Bot, game: &Game) -> Move {
    match bot.choose(game, game.turn()) {
        Decision::Play(choice) => choice,
        Decision::Resign => panic!("the game has hardly begun"),
    }
}

#[test]
fn a_bot_without_a_seed_draws_one_for_each_game_and_keeps_it_within_a_game() {
    let mut bot = bot_of_rank("12k");
    let mut game = Game::new(Settings::new(size(9)));
    let mut seeds = HashSet::new();
    for _ in 0..5 {
        move_of(&mut bot, &game);
        seeds.insert(bot.seed());
    }
    assert!(seeds.len() > 1);

    let seed = bot.seed();
    play(&mut game, "E5 C3");
    move_of(&mut bot, &game);
    assert_eq!(bot.seed(), seed);
}

#[test]
fn a_seed_for_each_game_gives_varied_games_that_can_be_replayed() {
    let mut bot = bot_of_rank("12k");
    let game = Game::new(Settings::new(size(9)));
    let mut first_move = |seed| {
        bot.set_seed(seed);
        move_of(&mut bot, &game)
    };
    let moves: Vec<Move> = (0..30).map(&mut first_move).collect();
    assert!(moves.iter().collect::<HashSet<_>>().len() > 2);
    assert_eq!(first_move(7), moves[7]);
}

fn stopped() -> Game {
    let diagram = "
        . . X O . O .
        O . X O O O O
        O . X O . . .
        X X X O . . .
        . . X O . . .
        X X X O . . .
        . . X O . . .";
    let mut game = game_from(diagram, |_| ());
    play(&mut game, "pass pass");
    game
}

#[test]
fn the_bot_sets_its_marks_in_one_call_and_leaves_them_open() {
    let mut game = stopped();
    bot_of_rank("12k").suggest_marks(&mut game).unwrap();
    let marking = game.marking().unwrap();
    assert_eq!(marking.dead_points(), points("A5 A6"));
    assert!(!marking.proposed());
}

#[test]
fn score_counts_a_stored_log_with_its_players_and_their_marks() {
    let mut game = stopped();
    game.set_player(White, Player::new("Ann", "3k")).unwrap();
    game.set_marks(Black, &points("A5"), &[]).unwrap();
    game.done(Black).and_then(|()| game.accept(White)).unwrap();

    let as_saved_on_windows = format!("\u{feff}{}\r\n", game.to_json());
    let cut_off = &as_saved_on_windows[..120];
    let folder = Folder::with(&[("a.json", &as_saved_on_windows), ("b.json", cut_off)]);
    let count: Value = serde_json::from_str(&folder.run("score a.json --json", "").out).unwrap();
    assert_eq!(count["score"], game.result().unwrap().short_form());
    assert_eq!(count["marked_by"], "record");
    assert!(count["white"].as_str().unwrap().starts_with("Ann"));
    let territory = points("A1 B1 A3 B3 A5 B5 A6 B6 A7 B7");
    assert_eq!(count["points"]["territory"]["black"], json!(territory));

    let refusal = folder.run("score b.json", "").err;
    assert!(refusal.contains("not a game log"), "{refusal}");
}

#[test]
fn a_clock_ends_a_search_that_has_no_other_end() {
    let mut bot = bot_of_rank("12k");
    bot.set_strength(Strength::Visits(u32::MAX));
    let clock = Clock::new(TimeControl::absolute(Duration::from_secs(5)));
    let mut visits = 0;
    let control = Control::new()
        .with_clock(clock)
        .with_progress(|progress| visits = progress.done);
    assert!(bot.choose_with(&Game::default(), Black, control).is_ok());
    assert!(visits < 10_000, "{visits}");
}

#[test]
fn a_rank_whose_deadline_has_passed_still_plays_a_stone_on_another_thread() {
    let mut bot = bot_of_rank("1d");
    let choose = move || {
        let control = Control::new().with_time_limit(Duration::ZERO);
        bot.choose_with(&Game::default(), Black, control)
    };
    let decision = std::thread::spawn(choose).join().unwrap();
    assert!(matches!(decision, Ok(Decision::Play(Move::Play(_)))));
}
