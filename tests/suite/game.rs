//! A refereed game: play, marking, the result and the log.

use go_gtp::board::Color::{Black, White};
use go_gtp::board::{ByColor, Color, IllegalMove, Move, Vertex};
use go_gtp::game::{
    Entry, Event, Game, GameError, KoRule, LogError, Phase, ResultKind, Rules, ScoredBy, Settings,
    Timestamp, fixed_handicap,
};
use go_gtp::score::Points;
use go_gtp::sgf::Record;
use proptest::prelude::*;

use crate::helpers::{at, game_from, play, points, seeded, size};

const ENDGAME: &str = "
    . . X O . O .
    O . X O O O O
    O . X O . . .
    . . X O . . .
    . . X O . . .
    . . X O . . .
    . . X O . . .";

fn stopped(change: impl FnOnce(&mut Settings)) -> Game {
    let mut game = game_from(ENDGAME, change);
    play(&mut game, "pass pass");
    game
}

fn agreed(mut game: Game) -> Game {
    game.toggle_dead(Black, at("A6")).unwrap();
    game.done(Black).unwrap();
    game.accept(White).unwrap();
    game
}

#[test]
fn two_passes_stop_play_without_ending_the_game() {
    let mut game = stopped(|_| ());
    assert_eq!(game.phase(), Phase::Marking(Black));
    assert_eq!(game.result(), None);
    assert_eq!(game.play(Black, Move::Pass), Err(GameError::Stopped));
}

#[test]
fn marking_is_sequential() {
    let mut game = stopped(|_| ());
    assert_eq!(
        game.toggle_dead(White, at("A6")),
        Err(GameError::OutOfTurn(Black))
    );
    assert_eq!(game.accept(White), Err(GameError::NotProposed));
    game.done(Black).unwrap();
    assert_eq!(
        game.toggle_dead(Black, at("A6")),
        Err(GameError::AlreadyProposed)
    );
    assert_eq!(game.accept(Black), Err(GameError::OutOfTurn(White)));
}

#[test]
fn a_dead_mark_covers_the_chain_and_is_logged_at_its_canonical_point() {
    let mut game = stopped(|_| ());
    assert_eq!(game.toggle_dead(Black, at("A6")), Ok(true));
    assert_eq!(game.marking().unwrap().dead_points(), points("A5 A6"));
    assert_eq!(
        game.events().last(),
        Some(&Event::ToggleDead {
            color: Black,
            at: at("A5")
        })
    );
    assert_eq!(game.toggle_seki(Black, at("A5")), Ok(true));
    assert_eq!(game.marking().unwrap().dead_points(), []);
}

#[test]
fn a_list_of_stones_is_marked_in_one_call_or_not_at_all() {
    let mut game = stopped(|_| ());
    game.toggle_seki(Black, at("B1")).unwrap();
    for dead in ["A5 A6", "A6"] {
        game.set_marks(Black, &points(dead), &[]).unwrap();
        let marking = game.marking().unwrap();
        assert_eq!(marking.dead_points(), points("A5 A6"));
        assert_eq!(marking.seki_points(), []);
    }

    let log = game.to_json();
    assert!(game.set_marks(Black, &points("C1 D1"), &[]).is_err());
    assert!(game.set_marks(Black, &points("A5"), &points("A6")).is_err());
    let unchanged = game.set_marks(White, &points("A5"), &[]);
    assert_eq!(unchanged, Err(GameError::OutOfTurn(Black)));
    assert_eq!(game.to_json(), log);
}

#[test]
fn the_counted_points_are_those_of_the_result() {
    let game = stopped(|_| ());
    let dead = points("A5 A6");
    let counted = game.points(&dead, &[]);
    assert_eq!(counted.territory.black.len(), 14);
    assert!(counted.territory.black.contains(&at("A5")));
    assert_eq!(counted.territory.white.len(), 17);
    assert_eq!(counted.area.white.len(), 28);
}

#[test]
fn rules_without_a_superko_leave_the_referee_its_own() {
    let ko_under = |rules: Rules| {
        let mut settings = Settings::default();
        settings.set_rule_set(rules.into());
        settings.rule_set().ko
    };
    assert_eq!(ko_under(Rules::Japanese), KoRule::Positional);
    assert_eq!(ko_under(Rules::Aga), KoRule::Situational);
}

#[test]
fn benson_vetoes_a_dead_mark() {
    let mut game = stopped(|_| ());
    assert_eq!(
        game.toggle_dead(Black, at("D1")),
        Err(GameError::UnconditionallyAlive(at("D1")))
    );
    assert_eq!(
        game.toggle_dead(Black, at("B1")),
        Err(GameError::NoStone(at("B1")))
    );
}

#[test]
fn the_result_shows_its_workings() {
    let result = agreed(stopped(|_| ())).result().unwrap();
    let expected = serde_json::json!({
        "result": "score",
        "winner": "white",
        "scored": true,
        "scored_by": "territory",
        "agreed": true,
        "scores": {"black": 14.0, "white": 21.5},
        "territory": {"black": 14, "white": 17},
        "prisoners": {"black": 2, "white": 0},
        "area": {"black": 21, "white": 28},
        "komi": 6.5,
        "compensation": 0.0,
        "dame": 0,
        "margin": 7.5,
        "places": {"black": 2, "white": 1},
        "sentence": "White wins by 7.5 points.",
    });
    assert_eq!(serde_json::to_value(result).unwrap(), expected);
}

#[test]
fn after_three_disputes_the_game_is_counted_by_area_with_every_stone_alive() {
    let mut game = stopped(|_| ());
    for _ in 0..3 {
        game.toggle_dead(Black, at("A6")).unwrap();
        game.done(Black).unwrap();
        game.dispute(White).unwrap();
        assert_eq!(game.phase(), Phase::Play(Black));
        assert_eq!(game.marking(), None);
        play(&mut game, "pass pass");
    }
    let result = game.result().unwrap();
    assert_eq!(result.result, ResultKind::Score);
    assert_eq!(result.scored_by, Some(ScoredBy::Area));
    assert_eq!(
        result.area,
        Some(ByColor {
            black: 7,
            white: 30
        })
    );
    assert!(result.to_string().contains("by area"));
}

#[test]
fn an_integer_komi_allows_a_jigo() {
    let result = agreed(stopped(|settings| settings.komi = Points::from_halves(-2)))
        .result()
        .unwrap();
    assert_eq!(result.winner, None);
    assert_eq!(result.short_form(), "0");
    assert_eq!(result.places, ByColor { black: 1, white: 1 });
}

#[test]
fn area_rules_compensate_white_for_the_handicap() {
    for (rules, compensation) in [(Rules::Chinese, 4), (Rules::Aga, 3), (Rules::NewZealand, 0)] {
        let mut settings = Settings::new(size(9));
        settings.set_rule_set(rules.into());
        settings.komi = Points::ZERO;
        let mut game = Game::new(settings);
        game.place_handicap(&fixed_handicap(size(9), 4).unwrap())
            .unwrap();
        assert_eq!(
            game.count(&[], &[]).margin,
            Some(Points::from(81 - compensation)),
            "{rules}"
        );
    }
}

#[test]
fn the_uncounted_results_have_no_count() {
    for (ending, kind, short_form) in [
        (Event::Resign { color: Black }, ResultKind::Resign, "W+R"),
        (Event::Timeout { color: White }, ResultKind::Timeout, "B+T"),
        (Event::Forfeit { color: White }, ResultKind::Resign, "B+F"),
        (Event::Abandon, ResultKind::Abandoned, "Void"),
    ] {
        let mut game = Game::default();
        game.apply(ending.clone()).unwrap();
        let result = game.result().unwrap();
        assert_eq!(result.result, kind);
        assert_eq!(result.short_form(), short_form);
        assert!(!result.scored);
        assert_eq!(result.margin, None);
        assert_eq!(game.apply(ending), Err(GameError::Over));
    }
}

#[test]
fn the_loser_is_named_when_a_game_is_ended() {
    let sentence_after = |end: fn(&mut Game, Color) -> Result<(), GameError>| {
        let mut game = Game::default();
        end(&mut game, Black).unwrap();
        game.result().unwrap().to_string()
    };
    assert_eq!(sentence_after(Game::resign), "White wins by resignation.");
    assert_eq!(sentence_after(Game::time_out), "White wins on time.");
    assert_eq!(sentence_after(Game::forfeit), "White wins by forfeit.");
}

#[test]
fn superko_refuses_what_simple_ko_allows() {
    let repeat = |ko| {
        let mut settings = Settings::new(size(2));
        settings.set_ko(ko);
        let mut game = Game::new(settings);
        play(&mut game, "A1 B2 B1 A2 A1 B1");
        game.play(Black, at("A1").into())
    };
    assert_eq!(repeat(KoRule::Simple), Ok(()));
    assert_eq!(
        repeat(KoRule::Positional),
        Err(IllegalMove::Superko(at("A1")).into())
    );
    assert_eq!(
        repeat(KoRule::Situational),
        Err(IllegalMove::Superko(at("A1")).into())
    );
}

#[test]
fn only_new_zealand_allows_suicide() {
    let suicide = |rules: Rules| {
        game_from("X . O \n O O O \n . . .", |settings| {
            settings.set_rule_set(rules.into())
        })
        .play(Black, at("B3").into())
    };
    assert_eq!(suicide(Rules::NewZealand), Ok(()));
    assert_eq!(
        suicide(Rules::Chinese),
        Err(IllegalMove::Suicide(at("B3")).into())
    );
}

#[test]
fn a_log_of_format_1_opens() {
    let game = Game::from_json(include_str!("../data/log-format-1.json")).unwrap();
    assert_eq!(game.disputes(), 1);
    assert_eq!(game.handicap(), 2);
    assert_eq!(game.result().unwrap().short_form(), "B+46.5");
}

#[test]
fn a_log_with_an_illegal_event_or_an_unknown_format_is_refused() {
    let log = include_str!("../data/log-format-1.json");
    let cause = IllegalMove::Occupied(at("C3")).into();
    assert_eq!(
        Game::from_json(&log.replacen("\"D4\"", "\"C3\"", 1)),
        Err(LogError::Illegal { number: 3, cause })
    );
    assert_eq!(
        Game::from_json(r#"{"format":5,"other":[]}"#),
        Err(LogError::Format(5))
    );
    assert!(serde_json::from_str::<Game>(&log.replace("\"format\": 1", "\"format\": 5")).is_err());
}

/// Any event for a 4x4 board. Some points are off it, and endings are rare so that games get far.
pub fn any_event() -> impl Strategy<Value = Event> {
    let color = || prop::sample::select(vec![Black, White]);
    let point = || (0..5_usize, 0..4_usize).prop_map(|(x, y)| Vertex::new(x, y).unwrap());
    let ending = prop_oneof![
        color().prop_map(|color| Event::Resign { color }),
        color().prop_map(|color| Event::Timeout { color }),
        Just(Event::Abandon),
    ];
    prop_oneof![
        70 => (color(), point()).prop_map(|(color, at)| Event::Play { color, at: at.into() }),
        40 => color().prop_map(|color| Event::Play { color, at: Move::Pass }),
        25 => (color(), point()).prop_map(|(color, at)| Event::ToggleDead { color, at }),
        15 => (color(), point()).prop_map(|(color, at)| Event::ToggleSeki { color, at }),
        15 => color().prop_map(|color| Event::Done { color }),
        25 => color().prop_map(|color| Event::Dispute { color }),
        9 => color().prop_map(|color| Event::Accept { color }),
        1 => ending,
    ]
}

/// Whether the colour can take the game forward, other than by giving up.
fn can_act(game: &Game, color: Color, time: Option<Timestamp>) -> bool {
    let events = [
        Event::Play {
            color,
            at: Move::Pass,
        },
        Event::Done { color },
        Event::Accept { color },
        Event::Dispute { color },
    ];
    events
        .into_iter()
        .any(|event| game.clone().append(Entry { event, time }).is_ok())
}

fn assert_same_game(game: &Game, expected: &Game) {
    assert_eq!(game, expected);
    assert_eq!(game.board(), expected.board());
    assert_eq!(game.phase(), expected.phase());
    assert_eq!(game.marking(), expected.marking());
}

pub fn assert_only_the_waiting_colour_can_act(game: &Game, time: Option<Timestamp>) {
    for color in Color::BOTH {
        let is_waited_for = [Phase::Play(color), Phase::Marking(color)].contains(&game.phase());
        assert_eq!(can_act(game, color, time), is_waited_for, "{color}");
    }
    assert_eq!(game.result().is_some(), game.phase() == Phase::Over);
}

fn assert_reads_back(game: &Game) {
    let from_log = Game::from_json(&game.to_json()).unwrap();
    assert_same_game(&from_log, game);
    assert_eq!(from_log.result(), game.result());

    let sgf = Record::from_game(game).to_string();
    let record = Record::parse(sgf.as_bytes()).unwrap();
    let from_sgf = record.to_game(Settings::default()).unwrap();
    assert_eq!(from_sgf.board(), game.board());
    assert_eq!(from_sgf.result(), game.result());
    if game.phase() == Phase::Over {
        assert_eq!(from_sgf.marking(), game.marking());
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_actions_leave_a_sound_game(events in prop::collection::vec(any_event(), 0..250)) {
        let mut game = Game::new(Settings::new(size(4)));
        for event in events {
            let before = game.clone();
            if game.apply(event).is_err() {
                assert_same_game(&game, &before);
            }
            assert_only_the_waiting_colour_can_act(&game, None);
        }
        assert_reads_back(&game);

        // No draw is possible at the default komi.
        prop_assert!(game.count(&[], &[]).winner.is_some());
        if let Some(result) = game.result() {
            prop_assert_eq!(result.winner.is_none(), result.result == ResultKind::Abandoned);
        }
    }
}
