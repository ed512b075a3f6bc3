//! A game as a site runs it: clocks, takebacks, players, and a log that only grows.

use std::time::Duration;

use go_gtp::board::Color::{Black, White};
use go_gtp::board::{Color, Move};
use go_gtp::game::{
    Entry, Event, Game, GameError, LogError, Phase, Player, Settings, TimeControl,
    TimeControlError, Timestamp,
};
use go_gtp::sgf::Record;
use proptest::prelude::*;

use crate::game::{any_event, assert_only_the_waiting_colour_can_act};
use crate::helpers::{seeded, size};

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn second(count: u64) -> Timestamp {
    Timestamp::from_millis(1000 * count)
}

fn timed(control: TimeControl) -> Game {
    let mut game = Game::new(Settings::new(size(9)));
    game.at(second(0)).start_clocks(control).unwrap();
    game
}

/// Plays each move at its second.
fn play_at(game: &mut Game, moves: &[(u64, &str)]) {
    for &(time, choice) in moves {
        let color = game.turn();
        let choice = choice.parse().unwrap();
        game.at(second(time)).play(color, choice).unwrap();
    }
}

fn wait(game: &Game) -> (Color, Timestamp) {
    (game.waiting_for().unwrap(), game.deadline().unwrap())
}

#[test]
fn only_the_player_who_is_waited_for_times_out_and_only_at_the_deadline() {
    let mut game = timed(TimeControl::absolute(seconds(60)));
    play_at(&mut game, &[(10, "E5")]);
    assert_eq!(wait(&game), (White, second(70)));

    let just_before = Timestamp::from_millis(69_999);
    assert_eq!(game.enforce_deadline(just_before), None);
    let early = game.at(just_before).time_out(White);
    assert_eq!(early, Err(GameError::HasTimeLeft(White)));
    let other = game.at(second(500)).time_out(Black);
    assert_eq!(other, Err(GameError::HasTimeLeft(Black)));

    assert_eq!(game.enforce_deadline(second(70)), Some(White));
    assert_eq!(game.result().unwrap().short_form(), "B+T");
    assert_eq!((game.waiting_for(), game.deadline()), (None, None));
}

#[test]
fn a_fallen_flag_is_not_saved_by_a_move_a_takeback_or_a_resignation() {
    let mut game = timed(TimeControl::absolute(seconds(60)));
    play_at(&mut game, &[(10, "E5")]);
    let refusal = Err(GameError::OutOfTime(White));
    assert_eq!(game.at(second(70)).play(White, Move::Pass), refusal);
    assert_eq!(game.at(second(70)).take_back(1), refusal);
    assert_eq!(game.at(second(70)).resign(Black), refusal);
    assert_eq!(game.at(second(70)).abandon(), Ok(()));
}

#[test]
fn each_step_of_the_marking_has_its_own_time_and_the_clocks_stand_still() {
    let mut control = TimeControl::absolute(seconds(60));
    control.marking = Some(seconds(100));
    let mut game = timed(control);
    play_at(&mut game, &[(50, "E5"), (51, "pass"), (59, "pass")]);
    assert_eq!(wait(&game), (White, second(159)));

    let stone = "E5".parse().unwrap();
    game.at(second(150)).toggle_dead(White, stone).unwrap();
    assert_eq!(wait(&game), (White, second(159)));
    game.at(second(158)).done(White).unwrap();
    assert_eq!(wait(&game), (Black, second(258)));
    game.at(second(250)).dispute(Black).unwrap();
    assert_eq!(wait(&game), (White, second(309)));
    assert_eq!(game.clocks(second(251)).unwrap().black.main(), seconds(2));
}

#[test]
fn filling_the_log_does_not_save_a_player_from_the_clock() {
    let mut game = timed(TimeControl::absolute(seconds(60)));
    play_at(&mut game, &[(1, "pass"), (2, "pass")]);
    let point = "E5".parse().unwrap();
    let refusal = loop {
        if let Err(refusal) = game.at(second(3)).toggle_seki(Black, point) {
            break refusal;
        }
    };
    assert!(matches!(refusal, GameError::TooLong(_)));
    assert_eq!(game.enforce_deadline(second(500)), Some(Black));
}

#[test]
fn a_takeback_is_logged_and_restores_both_clocks() {
    let mut game = timed(TimeControl::fischer(seconds(60), seconds(5)));
    play_at(&mut game, &[(10, "E5"), (12, "C3")]);
    let clocks_then = game.clocks(second(12));
    play_at(&mut game, &[(40, "G7"), (45, "C7")]);
    let log_then = game.log().to_vec();

    let moves = game.moves_back_to(Black).unwrap();
    game.at(second(50)).take_back(moves).unwrap();
    assert_eq!(game.moves().count(), 2);
    assert_eq!(game.clocks(second(50)), clocks_then);
    assert_eq!(wait(&game), (Black, second(105)));
    assert_eq!(game.log()[..5], log_then);
    assert_eq!(game.log()[5].event, Event::TakeBack { moves: 2 });
}

#[test]
fn a_takeback_past_the_start_of_the_clocks_leaves_them_running() {
    let mut game = Game::default();
    game.play(Black, "D4".parse().unwrap()).unwrap();
    let control = TimeControl::absolute(seconds(60));
    game.at(second(5)).start_clocks(control).unwrap();
    game.at(second(20)).undo().unwrap();
    assert_eq!(wait(&game), (Black, second(80)));
}

#[test]
fn an_action_without_its_time_or_before_the_last_is_refused() {
    let mut game = timed(TimeControl::absolute(seconds(60)));
    play_at(&mut game, &[(10, "E5")]);
    assert_eq!(game.play(White, Move::Pass), Err(GameError::NeedsTime));
    let mut copy = game.at(second(11)).clone();
    assert_eq!(copy.play(White, Move::Pass), Err(GameError::NeedsTime));
    assert_eq!(
        game.at(second(9)).play(White, Move::Pass),
        Err(GameError::TimeRunsBackwards(second(10)))
    );
}

#[test]
fn a_time_control_that_cannot_be_played_is_refused() {
    use TimeControlError::{Count, NoTime, TooLong};
    for (control, cause) in [
        (TimeControl::absolute(Duration::from_micros(5)), NoTime),
        (TimeControl::fischer(seconds(0), seconds(5)), NoTime),
        (TimeControl::byo_yomi(seconds(9), seconds(5), 0), Count),
        (TimeControl::absolute(Duration::MAX), TooLong),
    ] {
        let refusal = Game::default().at(second(0)).start_clocks(control);
        assert_eq!(refusal, Err(cause.into()));
    }
    let control = TimeControl::absolute(seconds(60));
    let twice = timed(control).at(second(1)).start_clocks(control);
    assert_eq!(twice, Err(GameError::ClocksRunning));
}

fn sample() -> Game {
    let mut game = Game::new(Settings::new(size(9)));
    game.set_player(Black, Player::new("Ann [x]", "12k"))
        .unwrap();
    game.set_player(White, Player::new("李", "")).unwrap();
    let control = TimeControl::byo_yomi(seconds(60), seconds(30), 3);
    game.at(second(0)).start_clocks(control).unwrap();
    let first_move = "E5".parse().unwrap();
    let soon = Timestamp::from_millis(2500);
    game.at(soon).play(Black, first_move).unwrap();
    play_at(&mut game, &[(5, "A1")]);
    game.at(second(10)).take_back(1).unwrap();
    play_at(&mut game, &[(105, "C3")]);
    game.enforce_deadline(second(300)).unwrap();
    game
}

#[test]
fn a_log_of_format_4_is_as_stored() {
    let stored = include_str!("../data/log-format-4.json");
    let game = Game::from_json(stored).unwrap();
    assert_eq!(game, sample());
    assert_eq!(game.log(), sample().log());
    let as_data = |json: &str| serde_json::from_str::<serde_json::Value>(json).unwrap();
    assert_eq!(as_data(&sample().to_json()), as_data(stored));
}

#[test]
fn the_players_and_the_clocks_reach_the_record() {
    let sgf = Record::from_game(&sample()).to_string().replace('\n', "");
    for expected in [
        r"PB[Ann [x\]]BR[12k]PW[李]TM[60]OT[3x30 byo-yomi]RE[W+T]",
        ";B[ee]BL[57.5];W[cg]WL[30]OW[2])",
    ] {
        assert!(sgf.contains(expected), "{sgf}");
    }
    let record = Record::parse(sgf.as_bytes()).unwrap();
    let resumed = record.resume(Settings::default()).unwrap();
    assert_eq!(resumed.player(Black), sample().player(Black));
}

#[test]
fn an_unknown_key_is_kept_or_refused() {
    let log = sample().to_json();
    let with_hosts_key = log.replacen('{', r#"{"room":{"id":7},"#, 1);
    let written_back = Game::from_json(&with_hosts_key).unwrap().to_json();
    assert!(written_back.ends_with(r#","room":{"id":7}}"#));

    let mut abandoned = timed(TimeControl::absolute(seconds(60)));
    abandoned.at(second(1)).abandon().unwrap();
    for log in [log, abandoned.to_json()] {
        for (brace, _) in log.match_indices('{').skip(1) {
            let (before, after) = log.split_at(brace + 1);
            let refusal = Game::from_json(&format!(r#"{before}"chat":1,{after}"#));
            let names_key = matches!(&refusal, Err(LogError::Malformed(m)) if m.contains("chat"));
            assert!(names_key, "{before}: {refusal:?}");
        }
    }
}

#[test]
fn a_log_with_a_late_move_is_refused() {
    let log = sample().to_json().replace("105000", "205000");
    let cause = GameError::OutOfTime(White);
    let refusal = LogError::Illegal { number: 7, cause };
    assert_eq!(Game::from_json(&log), Err(refusal));
}

fn any_control() -> impl Strategy<Value = TimeControl> {
    let time = || (20..400_u64).prop_map(seconds);
    prop_oneof![
        time().prop_map(TimeControl::absolute),
        (time(), 1..4_u32).prop_map(|(t, count)| TimeControl::byo_yomi(t, seconds(9), count)),
        (time(), 1..9_u32).prop_map(|(t, count)| TimeControl::canadian(t, seconds(40), count)),
        time().prop_map(|main| TimeControl::fischer(main, seconds(3))),
    ]
}

/// An event, and the milliseconds since the one before.
fn any_step() -> impl Strategy<Value = (Event, u64)> {
    let takeback = (0..4_usize).prop_map(|moves| Event::TakeBack { moves });
    let event = prop_oneof![20 => any_event(), 1 => takeback];
    let delay = prop_oneof![200 => 0..1500_u64, 1 => 0..60_000_u64];
    (event, delay)
}

fn assert_one_player_is_waited_for_until_a_deadline(game: &Game) {
    let (waited_for, deadline) = wait(game);
    assert!(Some(deadline) > game.latest_time());
    let last_moment = Timestamp::from_millis(deadline.as_millis() - 1);
    assert_only_the_waiting_colour_can_act(game, Some(last_moment));
    for color in Color::BOTH {
        let times_out = |time| game.clone().at(time).time_out(color).is_ok();
        assert!(!times_out(last_moment));
        assert_eq!(times_out(deadline), color == waited_for);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_unfinished_state_waits_for_exactly_one_player_until_a_deadline(
        control in any_control(),
        steps in prop::collection::vec(any_step(), 0..250),
    ) {
        let mut game = Game::new(Settings::new(size(4)));
        let mut now = second(1_000_000);
        game.at(now).start_clocks(control).unwrap();
        for (event, delay) in steps {
            now = now.after(Duration::from_millis(delay));
            let mut expected_log = game.log().to_vec();
            let entry = Entry { event, time: Some(now) };
            if game.append(entry.clone()).is_ok() {
                expected_log.push(entry);
            }
            prop_assert_eq!(game.log(), expected_log);
            game.enforce_deadline(now);
            if game.phase() == Phase::Over {
                break;
            }
            assert_one_player_is_waited_for_until_a_deadline(&game);
        }

        let replayed = Game::from_json(&game.to_json()).unwrap();
        prop_assert_eq!(replayed.log(), game.log());
        prop_assert_eq!(replayed.deadline(), game.deadline());
        prop_assert_eq!(replayed.clocks(now), game.clocks(now));
        let never_taken_back = Game::replay(game.settings(), game.events().to_vec()).unwrap();
        prop_assert_eq!(never_taken_back.board(), game.board());
    }
}
