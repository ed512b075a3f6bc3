//! Analyses and reviews as data: their views, their storage, and the caller's control over them.

use std::time::Duration;

use go_gtp::board::Color::{self, Black, White};
use go_gtp::bot::{
    Analysis, Bot, CancelToken, Cancelled, Control, Decision, Instant, Progress, Strength,
};
use go_gtp::game::{Game, Settings};
use go_gtp::review::{Review, ReviewOptions};
use go_gtp::sgf::Record;
use serde_json::{Value, json};

use crate::helpers::{bot, level, play, size};

/// White's move with index 1 is a blunder.
const SHORT_GAME: &str = "E5 A9 E3 C7";
/// Both players waste moves on the edge.
const SLOPPY_GAME: &str = "E5 A9 J1 E3 A1 J9 C4 G4 J5 A5 G6 E9";
/// Long enough for a rank estimate of each player.
const LONGER_GAME: &str = "E5 C3 G3 C6 E7 D4 E4 D2 E2 C8 D8 C7 D9 C9 D5 C5 E1 D1 E3 D3 D6 B2 D7 B5";

fn reviewer() -> Bot {
    bot(level(10), |_| ())
}

fn game_of(moves: &str) -> Game {
    let mut game = Game::new(Settings::new(size(9)));
    play(&mut game, moves);
    game
}

fn with_visits(visits: u32) -> ReviewOptions {
    let mut options = ReviewOptions::default();
    options.visits = Some(visits);
    options
}

fn review_of_record(sgf: &str) -> Review {
    let record = Record::parse(sgf.as_bytes()).unwrap();
    let game = record.to_game(Settings::default()).unwrap();
    Review::new(&reviewer(), &game, &with_visits(2))
}

fn past_deadline() -> Control<'static> {
    Control::new().with_deadline(Instant::now())
}

#[track_caller]
fn assert_rises_to_its_total(reports: &[Progress]) {
    let total = reports[0].total.unwrap();
    assert!(reports.iter().all(|report| report.total == Some(total)));
    assert!(reports.is_sorted_by_key(|report| report.done));
    assert_eq!(reports.last().unwrap().done, total);
}

#[test]
fn the_other_view_has_the_opposite_figures_for_the_same_moves() {
    let own = reviewer().analyze(&game_of("E5 A9 E3"), White, 40);
    assert_eq!((own.mover, own.view), (White, White));
    assert!(own.lead < -3.0 && own.win_rate < 0.3, "{own:?}");
    assert_eq!(own.clone().seen_by(White), own);

    let other = own.clone().seen_by(Black);
    assert_eq!((other.mover, other.view), (White, Black));
    assert_eq!(other.win_rate, 1.0 - own.win_rate);
    assert_eq!(other.lead, -own.lead);
    assert_eq!(other.utility, -own.utility);
    assert_eq!(other.score_mean, -own.score_mean);
    assert_eq!(other.score_stdev, own.score_stdev);
    assert_eq!(other.ownership[40], -own.ownership[40]);
    assert_eq!(other.raw.win, own.raw.loss);
    assert_eq!(other.raw.lead, -own.raw.lead);
    assert!(own.moves.len() > 1);
    for (theirs, ours) in other.moves.iter().zip(&own.moves) {
        assert_eq!(theirs.variation, ours.variation);
        assert_eq!(theirs.prior, ours.prior);
        assert_eq!(theirs.lead, -ours.lead);
        assert_eq!(theirs.win_rate, 1.0 - ours.win_rate);
        assert_eq!(theirs.win_rate_lcb, 1.0 - ours.win_rate_lcb);
        assert_eq!(theirs.utility_lcb, -ours.utility_lcb);
        assert_eq!(other.loss(theirs), own.loss(ours));
    }
    assert!(own.moves.iter().any(|analyzed| own.loss(analyzed) > 0.0));
}

#[test]
fn a_review_lists_mirror_images_and_an_analysis_does_not() {
    let analysis = reviewer().analyze(&game_of("E5"), White, 30);
    assert!(analysis.moves.iter().all(|one| one.mirror_of.is_none()));

    let review = Review::new(&reviewer(), &game_of("E5"), &with_visits(30));
    let [searched, image, ..] = &review.positions[1].analysis.moves[..] else {
        panic!("{review:?}");
    };
    assert_eq!(image.mirror_of, Some(searched.choice));
    assert_ne!(image.choice, searched.choice);
    assert_eq!(image.variation[0], image.choice);
    assert_eq!(image.lead, searched.lead);
}

#[test]
fn an_analysis_is_stored_and_read_back_unless_it_has_no_move() {
    let analysis = reviewer().analyze(&game_of("E5"), White, 10);
    let text = serde_json::to_string(&analysis).unwrap();
    assert_eq!(serde_json::from_str::<Analysis>(&text).unwrap(), analysis);

    let mut stored: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(stored["view"], "white");
    stored["moves"] = json!([]);
    assert!(serde_json::from_value::<Analysis>(stored).is_err());
}

#[test]
fn an_analysis_reports_its_visits_and_is_the_same_for_being_watched() {
    let game = game_of("E5");
    let mut reports = Vec::new();
    let control = Control::new().with_progress(|progress| reports.push(progress));
    let watched = reviewer().analyze_with(&game, White, 30, control);
    assert_eq!(watched, Ok(reviewer().analyze(&game, White, 30)));
    assert_eq!(reports[0].total, Some(30));
    assert_rises_to_its_total(&reports);
}

#[test]
fn an_analysis_past_its_deadline_still_searches_a_move() {
    let analysis = reviewer().analyze_with(&game_of("E5"), White, u32::MAX, past_deadline());
    let analysis = analysis.unwrap();
    assert_eq!(analysis.visits, 2);
    assert_eq!(analysis.best().visits, 1);
}

#[test]
fn a_cancelled_analysis_searches_no_further_batch() {
    let token = CancelToken::new();
    let mut batches = 0;
    let control = Control::new()
        .with_cancel(token.clone())
        .with_progress(|_| {
            batches += 1;
            token.cancel();
        });
    let outcome = reviewer().analyze_with(&game_of("E5"), White, 1000, control);
    assert_eq!(outcome, Err(Cancelled));
    assert_eq!(batches, 1);
}

#[test]
fn a_review_is_in_blacks_view_and_looks_closest_at_the_mistakes() {
    let mut options = with_visits(4);
    options.color = Some(White);
    options.mistakes = 1;
    let review = Review::new(&reviewer(), &game_of(SHORT_GAME), &options);
    assert_eq!(review.mistakes, [1]);
    assert!(!review.cut_short);

    let [before, after] = [&review.positions[1], &review.positions[2]];
    assert_eq!(
        (before.analysis.mover, before.analysis.view),
        (White, Black)
    );
    assert_eq!((after.analysis.mover, after.analysis.view), (Black, Black));
    assert_eq!(before.analysis.visits, 40);
    assert_eq!(review.positions[0].analysis.visits, 4);
}

#[test]
fn a_mistakes_lines_start_with_their_moves_and_differ_by_its_loss() {
    let review = Review::new(&reviewer(), &game_of(SLOPPY_GAME), &with_visits(2));
    assert!(review.mistakes.len() >= 2);
    for &index in &review.mistakes {
        let (color, played) = review.moves[index];
        let mistake = review.mistake(index).unwrap();
        assert_eq!(mistake.loss, review.loss(index));
        assert_eq!(mistake.played.first(), played);
        assert_eq!(mistake.better.first(), review.positions[index].best());
        let black_gain = mistake.better.black_lead - mistake.played.black_lead;
        let gain = if color == Black {
            black_gain
        } else {
            -black_gain
        };
        assert!((gain - mistake.loss).abs() < 0.01, "{mistake:?}");
        for line in [&mistake.played, &mistake.better] {
            let mut game = Game::new(Settings::new(size(9)));
            let earlier = review.moves[..index].iter().map(|&(_, choice)| choice);
            for choice in earlier.chain(line.moves.iter().copied()) {
                game.play(game.turn(), choice).unwrap();
            }
            assert!(line.moves.len() >= 2);
            assert_eq!(line.ownership.len(), 81);
        }
    }
}

#[test]
fn no_move_loses_more_than_its_players_worst_which_is_always_listed() {
    for (moves, count) in [(SLOPPY_GAME, 2), (SLOPPY_GAME, 10), (LONGER_GAME, 2)] {
        let mut options = with_visits(1);
        options.mistakes = count;
        let review = Review::new(&reviewer(), &game_of(moves), &options);
        assert!(!review.mistakes.is_empty() && review.mistakes.len() <= count);
        for color in Color::BOTH {
            let own = review.mistakes_of(color);
            assert!(own.len() <= count);
            assert!(own.is_sorted_by(|&one, &other| review.loss(one) >= review.loss(other)));
            assert!(own.iter().all(|&index| review.moves[index].0 == color));
            assert!(own.first().is_none_or(|own| review.mistakes.contains(own)));

            let worst = own.first().map_or(0.9, |&index| review.loss(index));
            let mut judged = review.judged_moves(color);
            assert!(judged.all(|index| review.loss(index) <= worst), "{moves}");
        }
    }
}

#[test]
fn a_mean_loss_lets_rises_of_the_lead_cancel_its_falls() {
    let review = Review::new(&reviewer(), &game_of(LONGER_GAME), &with_visits(1));
    // Black's lead falls by 2 with every other move of Black's, and rises by 1 with the rest.
    let mut stored = serde_json::to_value(&review).unwrap();
    let mut lead = 0;
    for index in 0..review.positions.len() {
        stored["positions"][index]["analysis"]["moves"][0]["lead"] = json!(lead);
        lead += [-2, 0, 1, 0][index % 4];
    }
    stored["losses"] = json!([2, 0, 0, 0].repeat(review.moves.len() / 4));
    let noisy: Review = serde_json::from_value(stored).unwrap();
    assert_eq!(noisy.mean_loss(Black, None), Some(0.5));
    assert_eq!(noisy.mean_loss(White, None), Some(0.0));

    let one_move = review_of_record("(;SZ[9];B[ee];W[aa];B[eg])");
    assert_eq!(one_move.mean_loss(White, None), Some(one_move.loss(1)));
}

#[test]
fn only_a_few_of_each_players_mistakes_are_to_study() {
    let review = Review::new(&reviewer(), &game_of(SLOPPY_GAME), &with_visits(2));
    for color in Color::BOTH {
        let count = |indices: &[usize]| {
            let own = indices
                .iter()
                .filter(|&&index| review.moves[index].0 == color);
            own.count()
        };
        let starred = count(&review.to_study);
        assert!((1..=count(&review.mistakes).div_ceil(2)).contains(&starred));
    }
    assert!(
        review
            .to_study
            .iter()
            .all(|one| review.mistakes.contains(one))
    );
}

#[test]
fn a_handicap_written_as_moves_gains_nothing_and_is_not_judged() {
    for (sgf, placing) in [
        ("(;SZ[9]HA[3];B[cc];B[gg];B[cg];W[gc];B[ee])", 3),
        ("(;SZ[9];B[cc];W[];B[gg];W[];B[cg];W[gc];B[ee])", 5),
        ("(;SZ[9]HA[3]AB[cc][gg][cg];W[gc];B[ee])", 0),
    ] {
        let review = review_of_record(sgf);
        let start = review.positions[placing].black_lead();
        assert!(start > 10.0, "{sgf}");
        for index in 0..placing {
            assert_eq!(review.positions[index].black_lead(), start);
            assert!(!review.is_judged(index) && review.loss(index) == 0.0);
        }
        assert!(review.is_judged(placing));
        assert_eq!(review.judged_moves(Black).count(), 1);
    }
}

#[test]
fn a_move_outside_the_reviewed_ones_is_not_judged() {
    let mut options = with_visits(1);
    options.moves = 2..4;
    let review = Review::new(&reviewer(), &game_of(SHORT_GAME), &options);
    assert!(!review.is_judged(1) && review.is_judged(2));
    assert_eq!(review.loss(1), 0.0);
    assert_eq!(review.mistake(1), None);
}

#[test]
fn a_review_that_was_stored_with_only_its_positions_gets_its_losses_and_lines_from_them() {
    let review = Review::new(&reviewer(), &game_of(SHORT_GAME), &with_visits(2));
    let mut stored = serde_json::to_value(&review).unwrap();
    for key in ["network", "details", "placing_moves", "losses", "fates"] {
        stored.as_object_mut().unwrap().remove(key).unwrap();
    }
    let read: Review = serde_json::from_value(stored).unwrap();
    let fall = read.positions[2].black_lead() - read.positions[1].black_lead();
    assert_eq!(read.loss(1), fall);
    assert_eq!(read.mistakes_of(White)[0], 1);
    assert_eq!(read.mistake(1).unwrap().played.first(), read.moves[1].1);
}

#[test]
fn a_move_out_of_turn_or_before_a_set_up_loses_nothing() {
    let loss = |sgf: &str| review_of_record(sgf).loss(1);
    assert!(loss("(;SZ[9];B[ee];W[aa];B[eg])") > 3.0);
    assert_eq!(loss("(;SZ[9];W[ee];W[aa];B[eg])"), 0.0);
    assert_eq!(loss("(;SZ[9];B[ee];W[aa];AB[cc];B[eg])"), 0.0);
}

#[test]
fn a_review_is_stored_and_read_back_unless_its_parts_do_not_fit() {
    let review = Review::new(&reviewer(), &game_of(SHORT_GAME), &with_visits(2));
    let text = serde_json::to_string(&review).unwrap();
    assert_eq!(serde_json::from_str::<Review>(&text).unwrap(), review);

    for (part, value, complaint) in [
        ("/positions", json!([]), "number of moves"),
        ("/edited", json!([false]), "number of moves"),
        ("/reviewed/end", json!(5), "number of moves"),
        ("/reviewed/start", json!(5), "number of moves"),
        ("/losses", json!([0]), "number of moves"),
        ("/details/0/index", json!(4), "has not reviewed"),
        ("/details/0/better/moves", json!([]), "its board"),
        ("/details/0/played/ownership", json!([]), "its board"),
        ("/mistakes", json!([4]), "has not reviewed"),
        ("/to_study", json!([4]), "has not reviewed"),
        ("/moves/0/1", json!("T19"), "its board"),
        ("/positions/0/board/size", json!(13), "its board"),
        ("/positions/0/analysis/ownership", json!([0]), "its board"),
        ("/positions/0/analysis/view", json!("white"), "Black's view"),
        ("/positions/0/analysis/moves", json!([]), "one move"),
        (
            "/positions/0/analysis/moves/0/variation",
            json!(["T19"]),
            "its board",
        ),
    ] {
        let mut stored: Value = serde_json::from_str(&text).unwrap();
        *stored.pointer_mut(part).unwrap() = value;
        let refusal = serde_json::from_value::<Review>(stored).unwrap_err();
        assert!(refusal.to_string().contains(complaint), "{part}: {refusal}");
    }
}

#[test]
fn a_reviews_progress_rises_to_its_total_whatever_is_reviewed() {
    for (moves, reviewed, mistakes) in [
        ("", 0..usize::MAX, 10),
        (SHORT_GAME, 0..usize::MAX, usize::MAX),
        (SHORT_GAME, 0..usize::MAX, 0),
        (SHORT_GAME, 7..9, 10),
        (LONGER_GAME, 3..9, 2),
    ] {
        let mut options = with_visits(1);
        options.moves = reviewed;
        options.mistakes = mistakes;
        let mut reports = Vec::new();
        let control = Control::new().with_progress(|progress| reports.push(progress));
        Review::with_control(&reviewer(), &game_of(moves), &options, control).unwrap();
        assert_rises_to_its_total(&reports);
    }
}

#[test]
fn a_review_stops_at_whichever_report_cancels_it() {
    let bot = reviewer();
    let game = game_of(SHORT_GAME);
    let options = with_visits(2);
    let mut all_reports = 0;
    let control = Control::new().with_progress(|_| all_reports += 1);
    Review::with_control(&bot, &game, &options, control).unwrap();
    // The glance, three looks, the comparison, the ranks and the study each report.
    assert!(all_reports >= 7);

    for last in 1..=all_reports {
        let token = CancelToken::new();
        let mut reports = 0;
        let control = Control::new()
            .with_cancel(token.clone())
            .with_progress(|_| {
                reports += 1;
                if reports == last {
                    token.cancel();
                }
            });
        let outcome = Review::with_control(&bot, &game, &options, control);
        assert_eq!(outcome, Err(Cancelled));
        assert_eq!(reports, last);
    }
}

#[test]
fn a_distant_deadline_changes_nothing() {
    let bot = reviewer();
    let game = game_of(LONGER_GAME);
    let control = Control::new().with_time_limit(Duration::from_secs(1_000_000));
    let review = Review::with_control(&bot, &game, &with_visits(1), control).unwrap();
    assert!(!review.mistakes.is_empty());
    assert_eq!(review, Review::new(&bot, &game, &with_visits(1)));
}

#[test]
fn a_review_past_its_deadline_is_whole_and_says_that_it_was_cut_short() {
    let mut reports = Vec::new();
    let control = Control::new()
        .with_deadline(Instant::now())
        .with_progress(|progress| reports.push(progress));
    let game = game_of(SHORT_GAME);
    let review = Review::with_control(&reviewer(), &game, &with_visits(u32::MAX), control).unwrap();
    assert!(review.cut_short);
    assert_eq!(review.positions.len(), 5);
    assert!(review.positions.iter().all(|one| one.analysis.visits == 1));
    assert_eq!(review.mistakes[0], 1);
    assert_rises_to_its_total(&reports);
}

#[test]
fn a_deadline_ends_a_review_that_would_never_end() {
    let mut by_time = ReviewOptions::default();
    by_time.time = Some(Duration::MAX);
    for options in [with_visits(u32::MAX), by_time] {
        let control = Control::new().with_time_limit(Duration::from_millis(200));
        let review = Review::with_control(&reviewer(), &game_of(SHORT_GAME), &options, control);
        assert!(review.unwrap().cut_short);
    }
}

/// The opening of a game on 19×19 between two bots of one rank.
fn game_at(rank: &str) -> Game {
    let mut player = bot(Strength::Rank(rank.parse().unwrap()), |options| {
        options.resigns = false;
    });
    let mut game = Game::new(Settings::default());
    for _ in 0..180 {
        let Decision::Play(choice) = player.choose(&game, game.turn()) else {
            panic!("the bot does not resign");
        };
        game.play(game.turn(), choice).unwrap();
    }
    game
}

#[test]
fn players_of_25k_and_of_2k_are_told_apart() {
    // The estimate takes in every move, even if none is searched.
    let mut options = ReviewOptions::default();
    options.moves = 0..0;
    let beginners = Review::new(&reviewer(), &game_at("25k"), &options).ranks;
    let club_players = Review::new(&reviewer(), &game_at("2k"), &options).ranks;
    for color in Color::BOTH {
        let beginner = beginners[color].unwrap();
        let club_player = club_players[color].unwrap();
        assert!(
            beginner.strongest < club_player.weakest,
            "{beginner} against {club_player}"
        );
    }
}
