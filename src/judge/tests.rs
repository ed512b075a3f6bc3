//! The judge on scripted evaluations, so that each test says what the network believes.

use super::{Effort, Judge, Judgement, count_or_estimate};
use crate::board::{Board, ByColor, Color, PointSet, Suicide, Vertex, join};
use crate::game::{Game, Settings};
use crate::net::Position;
use crate::platform;
use crate::search::{CancelToken, Opinion, Scheduler};
use crate::sgf::Record;

/// A 9×9 board of which Black has the left and White the right, with a white stone at B5.
const INVADED: &str = ". . . . X O . . .
                       . . . . X O . . .
                       . . . . X O . . .
                       . . . . X O . . .
                       . O . . X O . . .
                       . . . . X O . . .
                       . . . . X O . . .
                       . . . . X O . . .
                       . . . . X O . . .";

fn board(diagram: &str) -> Board {
    diagram.parse().unwrap()
}

fn points(names: &str) -> PointSet {
    let parse = |name: &str| name.parse::<Vertex>().unwrap();
    names.split_whitespace().map(parse).collect()
}

/// Columns of a 9×9 board, counted from 0.
fn columns(range: std::ops::Range<usize>) -> PointSet {
    let column = |column| (0..9).map(move |row| Vertex::at(column, row));
    range.flat_map(column).collect()
}

fn owned(black: PointSet, white: PointSet) -> ByColor<PointSet> {
    ByColor { black, white }
}

/// Black owns columns A to E, and White the rest.
fn halves() -> ByColor<PointSet> {
    owned(columns(0..5), columns(5..9))
}

/// The colour that moved first in the survey's search that came to this position.
fn first_mover(position: &Position) -> Color {
    if position.move_number().is_multiple_of(2) {
        position.mover()
    } else {
        position.mover().opponent()
    }
}

/// A network that knows nothing but the points that each colour owns.
fn network(owned: impl Fn(&Position) -> ByColor<PointSet> + Send + 'static) -> Scheduler {
    Scheduler::scripted(move |position| Opinion {
        owned: owned(position),
        ..Opinion::default()
    })
}

/// A network that gives the whole board to one colour.
fn all_for(color: Color) -> Scheduler {
    network(move |position| {
        let mut owned = ByColor::default();
        owned[color] = position.board().points();
        owned
    })
}

/// A network that gives Black the left half, and the right half to whoever moves first.
fn right_side_to_the_first_mover() -> Scheduler {
    network(|position| match first_mover(position) {
        Color::Black => owned(columns(0..9), PointSet::EMPTY),
        Color::White => halves(),
    })
}

/// A network that sees the [`halves`], but leaves the fate of a stone open if White moves first.
fn open_if_white_starts(stone: &str) -> Scheduler {
    let stone = points(stone);
    network(move |position| match first_mover(position) {
        Color::Black => halves(),
        Color::White => owned(columns(0..5) - stone, columns(5..9)),
    })
}

fn judge_with(judge: &mut Judge, network: &Scheduler, board: &Board) -> Judgement {
    judge.judge(network, board, Suicide::Forbidden, Effort::Full, None)
}

fn judge(network: &Scheduler, diagram: &str) -> Judgement {
    judge_with(&mut Judge::default(), network, &board(diagram))
}

fn dead(network: &Scheduler, diagram: &str) -> String {
    join(judge(network, diagram).dead())
}

#[test]
fn a_stone_in_the_open_is_dead_or_alive_as_the_network_says() {
    let judgement = judge(&network(|_| halves()), INVADED);
    assert_eq!(join(judgement.dead()), "B5");
    assert_eq!(join(judgement.seki()), "");
    assert!(judgement.unsettled().is_empty());

    let invasion_lives = network(|_| owned(columns(3..5), columns(0..3) | columns(5..9)));
    assert_eq!(dead(&invasion_lives, INVADED), "");
}

#[test]
fn a_loose_stone_is_dead_if_it_is_lost_on_average() {
    assert_eq!(dead(&open_if_white_starts("B5"), INVADED), "B5");
}

#[test]
fn a_group_with_territory_whose_fate_depends_on_the_first_move_is_alive_but_unsettled() {
    let judgement = judge(&right_side_to_the_first_mover(), INVADED);
    assert_eq!(join(judgement.dead()), "B5");
    assert_eq!(judgement.unsettled(), columns(5..9));
    assert_eq!(judgement.doubtful(Color::White), columns(5..9));
    assert!(judgement.doubtful(Color::Black).is_empty());
}

#[test]
fn bensons_life_overrides_the_network() {
    let two_eyes = ". O . X . X O . .
                    X X X X X X O . .
                    O O O O O O O . .
                    . . . . . . . . .";
    assert_eq!(dead(&all_for(Color::White), two_eyes), "B4");
}

#[test]
fn reading_finds_a_seki_where_the_network_sees_a_dead_group() {
    let seki = ". X X X . O X . .
                O O O O O O X . .
                X X X X X X X X X
                . X . X . X . X .";
    let judgement = judge(&all_for(Color::Black), seki);
    assert_eq!(join(judgement.dead()), "");
    assert_eq!(
        judgement.marks().seki,
        points("B4 C4 D4 F4 A3 B3 C3 D3 E3 F3")
    );
}

#[test]
fn reading_finds_a_dead_group_where_the_network_sees_a_seki() {
    let bulky_five = "X X . O X . . .
                      X X O O X . . .
                      . O O X X . . .
                      O O X X . . . .
                      X X X X X X X X
                      . X . X . X . X";
    let stones = board(bulky_five).stone_sets();
    let judgement = judge(&network(move |_| stones), bulky_five);
    assert_eq!(judgement.marks().dead, stones.white);
    assert_eq!(join(judgement.seki()), "");
}

#[test]
fn a_stone_without_eyes_or_seki_needs_the_network_to_vouch_for_it() {
    let lone_stone = ". X . X . . . . .
                      X X X X . . O . .
                      . . . . . . . . .
                      . . . . . . . . .";
    let stones = board(lone_stone).stone_sets();
    assert_eq!(dead(&network(|_| ByColor::default()), lone_stone), "G3");
    assert_eq!(dead(&network(move |_| stones), lone_stone), "");
}

#[test]
fn a_stone_on_an_open_border_is_spared_unless_it_is_certainly_lost() {
    let open_border = INVADED.replace(". O . . X O", ". . . O . O");
    assert_eq!(dead(&open_if_white_starts("D5"), &open_border), "");
    assert_eq!(dead(&network(|_| halves()), &open_border), "D5");
}

/// A network that takes the stone at B5 to be alive, until it has looked a move ahead.
fn slow_to_see_the_dead_stone() -> Scheduler {
    network(|position| match position.move_number() {
        0 => owned(columns(3..5), columns(0..3) | columns(5..9)),
        _ => halves(),
    })
}

#[test]
fn a_full_judgement_is_remembered() {
    let mut judge = Judge::default();
    let board = board(INVADED);
    let first = judge_with(&mut judge, &network(|_| halves()), &board);
    let unasked = network(|_| panic!("the network is asked again"));
    assert_eq!(judge_with(&mut judge, &unasked, &board), first);
}

#[test]
fn a_judgement_made_during_a_ko_is_not_given_again_after_a_pass() {
    let network = network(|_| ByColor::default());
    let mut board: Board = ". O X O O .
                            O X X O O X
                            O O X O . O
                            O O X O O O
                            . O X O X X
                            O O X X X ."
        .parse()
        .unwrap();
    board.play(Color::Black, "A6".parse().unwrap()).unwrap();
    let mut asked_twice = Judge::default();
    let during_ko = judge_with(&mut asked_twice, &network, &board);

    board.pass();
    let afresh = judge_with(&mut Judge::default(), &network, &board);
    assert_ne!(afresh, during_ko);
    assert_eq!(judge_with(&mut asked_twice, &network, &board), afresh);
}

#[test]
fn a_group_that_is_proved_dead_is_not_unsettled_whatever_the_network_says() {
    let one_eye = ". O . X . X .
                   O O . X X X X
                   . . . X . X .
                   X X X X X X X";
    let judgement = judge(&all_for(Color::White), one_eye);
    assert_eq!(join(judgement.dead()), join(points("A3 B3 B4")));
    assert_eq!(judgement.unsettled(), PointSet::EMPTY);
}

#[test]
fn a_judgement_cut_short_by_cancelling_is_not_remembered() {
    let mut judge = Judge::default();
    let board = board(INVADED);
    let network = slow_to_see_the_dead_stone();
    let token = CancelToken::new();
    token.cancel();

    let cut_short = judge_with(&mut judge, &network.with_cancel(Some(token)), &board);
    assert_eq!(join(cut_short.dead()), "");
    assert_eq!(join(judge_with(&mut judge, &network, &board).dead()), "B5");
}

#[test]
fn a_judgement_cut_short_by_a_deadline_is_not_remembered() {
    let mut judge = Judge::default();
    let board = board(INVADED);
    let network = slow_to_see_the_dead_stone();
    let deadline = Some(platform::now());

    let cut_short = judge.judge(&network, &board, Suicide::Forbidden, Effort::Full, deadline);
    assert_eq!(join(cut_short.dead()), "");
    assert_eq!(join(judge_with(&mut judge, &network, &board).dead()), "B5");
}

/// Black's wall on column E and White's on F. The count is B+2.5.
const CLOSED_BORDER: &str = "AB[ea:ei]AW[fa:fi]";
/// The walls are on D and F, with nine dame between them. The count is W+6.5.
const NINE_DAME: &str = "AB[da:di]AW[fa:fi]";
const TWO_PASSES: &str = ";B[];W[]";

fn game(properties: &str) -> Game {
    let sgf = format!("(;SZ[9]KM[6.5]{properties})");
    let record = Record::parse(sgf.as_bytes()).unwrap();
    record.to_game(Settings::default()).unwrap()
}

/// The result in short form, which is `?` for an unfinished game.
fn result_by(network: &Scheduler, properties: &str) -> String {
    let game = game(properties);
    let judgement = judge_with(&mut Judge::default(), network, game.board());
    count_or_estimate(network, &game, &judgement).short_form()
}

/// The result by a network that gives each colour its half, and expects this lead.
fn result(properties: &str, black_lead: f32) -> String {
    let network = Scheduler::scripted(move |_| Opinion {
        black_lead,
        owned: halves(),
        ..Opinion::default()
    });
    result_by(&network, properties)
}

#[test]
fn a_game_with_closed_borders_is_counted_whatever_the_estimate() {
    assert_eq!(result(CLOSED_BORDER, -20.5), "B+2.5");
}

#[test]
fn a_game_with_loose_ends_is_counted_if_the_estimate_is_within_three_points() {
    assert_eq!(result(NINE_DAME, -9.5), "W+6.5");
    assert_eq!(result(NINE_DAME, -10.5), "?");
}

#[test]
fn an_estimate_with_another_winner_does_not_bear_a_count_out() {
    // Four dame are open, and the count is W+2.5.
    let close = "AB[ea:ee][de:di]AW[fa:fi]";
    assert_eq!(result(close, -0.5), "W+2.5");
    assert_eq!(result(close, 0.5), "?");
}

#[test]
fn two_passes_settle_loose_ends_but_not_an_unclaimed_area() {
    assert_eq!(result(&format!("{NINE_DAME}{TWO_PASSES}"), 20.5), "W+6.5");
    // The count would be W+15.5.
    let two_open_columns = format!("AB[ca:ci]AW[fa:fi]{TWO_PASSES}");
    assert_eq!(result(&two_open_columns, -15.5), "?");
}

#[test]
fn two_passes_do_not_settle_a_large_fight() {
    let thick_wall = format!("AB[ea:ei]AW[fa:gi]{TWO_PASSES}");
    assert_eq!(
        result_by(&right_side_to_the_first_mover(), &thick_wall),
        "?"
    );
    assert_eq!(result(&thick_wall, 0.0), "B+11.5");
}
