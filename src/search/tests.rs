//! The search on made-up evaluations whose values are known, and the scheduler on the embedded
//! network.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::evaluation::{Breadth, LIKELIEST_MOVES};
use super::playouts::NODE_BYTES;
use super::tree::{Edge, Node};
use super::{
    Candidate, Evaluation, Limits, MoveSet, Opinion, Request, Restriction, Scheduler, Search,
    SearchOptions,
};
use crate::board::{Board, Color, Move, Size};
use crate::game::{RuleSet, Rules};
use crate::net::{Kernel, Network, Position, Values};

/// A board without any symmetry.
const LOPSIDED: &str = ". X . .
                        . . . .
                        . . . .";
const EMPTY_3X3: &str = ". . .
                         . . .
                         . . .";

/// Black is to move.
fn position(diagram: &str, rules: Rules) -> Position {
    Position::new(diagram.parse().unwrap(), Color::Black, rules.into(), 0.5)
}

fn lopsided() -> Position {
    position(LOPSIDED, Rules::Japanese)
}

fn at(text: &str) -> Move {
    text.parse().unwrap()
}

fn holder(position: &Position, point: &str) -> Option<Color> {
    position.board().get(point.parse().unwrap())
}

/// A made-up network, which gives Black's chance to win. Its priors are equal and its score is 0.
#[derive(Clone, Copy)]
struct Oracle(fn(&Position) -> f32);

const ALWAYS_EVEN: Oracle = Oracle(|_| 0.5);
const C1_WINS: Oracle = Oracle(|position| holder_is_favourite(position, "C1"));

fn holder_is_favourite(position: &Position, point: &str) -> f32 {
    match holder(position, point) {
        Some(Color::Black) => 0.9,
        Some(Color::White) => 0.1,
        None => 0.5,
    }
}

impl Oracle {
    fn answer(self, request: &Request) -> Arc<Evaluation> {
        let Self(black_wins) = self;
        let position = &request.query.position;
        let points = request.policy.move_set.points(position);
        let prior = 1.0 / (points.len() + 1) as f32;
        let choices = points.into_iter().map(Move::Play).chain([Move::Pass]);
        let moves: Vec<(Move, f32)> = choices.map(|choice| (choice, prior)).collect();
        let win = 0.5 + position.mover().sign() * (black_wins(position) - 0.5);
        let values = Values {
            win,
            loss: 1.0 - win,
            ..Values::default()
        };
        let ownership = position.size().vertices().map(|_| 0.0);
        Arc::new(Evaluation::new(&moves, values, ownership))
    }

    fn start(self, position: &Position, options: SearchOptions, earlier: Option<Search>) -> Search {
        let root = self.answer(&options.root_requests(position)[0]);
        Search::new(position.clone(), options, root, earlier)
    }

    fn grow(self, mut search: Search, visits: u32) -> Search {
        while search.visits() < visits {
            let requests = search.gather(search.batch_size().min(visits - search.visits()));
            search.receive(&mut requests.iter().map(|request| self.answer(request)));
        }
        search
    }

    fn search_with(self, position: &Position, options: SearchOptions, visits: u32) -> Search {
        self.grow(self.start(position, options, None), visits)
    }

    fn search(self, position: &Position, visits: u32) -> Search {
        self.search_with(position, SearchOptions::default(), visits)
    }
}

fn candidate(search: &Search, choice: &str) -> Option<Candidate> {
    let mut candidates = search.report().candidates().into_iter();
    candidates.find(|candidate| candidate.choice == at(choice))
}

fn visits_of_candidates(search: &Search) -> u32 {
    let candidates = search.report().candidates();
    candidates.iter().map(|candidate| candidate.visits).sum()
}

/// Every figure of every candidate, for comparing two searches.
fn findings(search: &Search) -> String {
    format!("{:?}", search.report().candidates())
}

#[test]
fn it_finds_the_one_good_move_and_takes_its_value() {
    let search = C1_WINS.search(&lopsided(), 300);
    assert_eq!(search.visits(), 300);
    assert_eq!(visits_of_candidates(&search), 299);

    let best = search.report().best();
    assert_eq!(best.choice, at("C1"));
    assert!((best.win_rate - 0.9).abs() < 0.01, "{best:?}");
    assert!(best.win_rate_lcb < best.win_rate, "{best:?}");
    assert!(search.report().is_decided(50));
    assert!(!search.report().is_decided(300));
}

#[test]
fn it_sees_through_a_move_that_a_reply_refutes() {
    // A1 looks best at first, but loses to D3. C1 is modest and sound.
    let trap = Oracle(
        |position| match ["A1", "D3", "C1"].map(|point| holder(position, point)) {
            [Some(Color::Black), Some(Color::White), _] => 0.0,
            [Some(Color::Black), None, _] if position.move_number() == 1 => 0.95,
            [None, _, Some(Color::Black)] => 0.7,
            _ => 0.5,
        },
    );
    let search = trap.search(&lopsided(), 2000);
    assert_eq!(search.report().best().choice, at("C1"));
    let refuted = candidate(&search, "A1").unwrap();
    assert!(refuted.win_rate < 0.65, "{refuted:?}");
}

#[test]
fn two_passes_under_tromp_taylor_are_counted_and_not_evaluated() {
    let all_black = ". X X . X
                     X X X X X";
    let mut position = position(all_black, Rules::TrompTaylor);
    position.komi = 3.5;
    let best = ALWAYS_EVEN.search(&position, 200).report().best();
    assert_eq!(best.choice, Move::Pass);
    assert!((best.lead - 6.5).abs() < 0.2, "{best:?}");
    assert!(best.win_rate > 0.98, "{best:?}");
}

#[test]
fn one_of_each_set_of_mirror_moves_is_searched() {
    // The square has a corner, a side, the centre and the pass. The rectangle has no centre.
    for (diagram, different_moves) in [(EMPTY_3X3, 4), (". . .\n. . .", 3)] {
        let search = ALWAYS_EVEN.search(&position(diagram, Rules::Japanese), 100);
        assert_eq!(search.report().candidates().len(), different_moves);
        assert_eq!(search.report().mirrors(at("A1")).len(), 4);
    }
}

#[test]
fn a_legal_suicide_is_analysed_but_not_played() {
    let diagram = "O O . .
                   . O . .
                   X O . .";
    let tries_suicide = |move_set| {
        let options = SearchOptions {
            move_set,
            ..SearchOptions::default()
        };
        let search = ALWAYS_EVEN.search_with(&position(diagram, Rules::NewZealand), options, 100);
        candidate(&search, "A2").is_some()
    };
    assert!(tries_suicide(MoveSet::Legal));
    assert!(!tries_suicide(MoveSet::Safe));
}

#[test]
fn a_restriction_holds_to_its_depth_and_changes_no_other_request() {
    let options = SearchOptions {
        restrictions: vec![Restriction::avoiding(Color::Black, &[at("C1")], 3)],
        ..SearchOptions::default()
    };
    let mut search = C1_WINS.start(&lopsided(), options, None);
    while search.visits() < 500 {
        let requests = search.gather(8);
        for Request { query, policy, .. } in &requests {
            // Black's first two moves are restricted, and its third is the fifth ply.
            let depth = query.position.move_number();
            assert!(depth >= 5 || holder(&query.position, "C1") != Some(Color::Black));
            assert_eq!(policy.breadth == Breadth::All, depth == 2);
            assert_eq!(policy.optimism, 1.0);
        }
        search.receive(&mut requests.iter().map(|request| C1_WINS.answer(request)));
    }
}

#[test]
fn a_subtree_is_inherited_only_under_the_same_options() {
    // It has no symmetry after C1 either.
    let diagram = "X . . .
                   . . . .
                   . . . .";
    let before = position(diagram, Rules::Japanese);
    let earlier = || C1_WINS.search(&before, 200);
    let best = earlier().report().best();
    let mut after = before.clone();
    after.play(best.choice);

    let inherited = C1_WINS.start(&after, SearchOptions::default(), Some(earlier()));
    assert_eq!(inherited.visits(), best.visits);
    let whites_win_rate = inherited.report().summary().win_rate;
    assert!((whites_win_rate + best.win_rate - 1.0).abs() < 1e-4);
    assert_eq!(C1_WINS.grow(inherited, 400).visits(), 400);

    let other_seed = SearchOptions {
        seed: 1,
        ..SearchOptions::default()
    };
    let fresh = C1_WINS.start(&after, other_seed, Some(earlier()));
    assert_eq!(fresh.visits(), 1);
}

#[test]
fn an_inherited_tree_lists_each_move_of_a_symmetric_position_once() {
    let centre_wins = Oracle(|position| holder_is_favourite(position, "B2"));
    let mut position = position(EMPTY_3X3, Rules::Japanese);
    let earlier = centre_wins.search(&position, 400);
    position.play(at("B2"));
    let inherited = centre_wins.start(&position, SearchOptions::default(), Some(earlier));
    assert!(inherited.visits() > 20);

    let search = centre_wins.grow(inherited, 300);
    let report = search.report();
    let mut images: Vec<usize> = report
        .candidates()
        .iter()
        .map(|candidate| report.mirrors(candidate.choice).len())
        .collect();
    images.sort();
    assert_eq!(images, [1, 4, 4], "the pass, the corners and the sides");
    assert_eq!(visits_of_candidates(&search), 299);
}

#[test]
fn more_exploration_leaves_the_best_move_fewer_visits() {
    let visits_of_best = |cpuct| {
        let mut options = SearchOptions::default();
        options.params.cpuct_exploration = cpuct;
        let search = C1_WINS.search_with(&lopsided(), options, 300);
        search.report().best().visits
    };
    assert!(visits_of_best(10.0) < visits_of_best(1.0));
}

#[test]
fn a_search_without_limits_stops_when_its_tree_is_full_and_has_a_sound_move() {
    const MAX_BYTES: usize = 500_000;
    let scheduler = Scheduler::scripted(|position| Opinion {
        black_lead: holder(position, "C1").map_or(0.0, |color| 10.0 * color.sign()),
        ..Opinion::default()
    });
    let mut search = scheduler.start(lopsided(), SearchOptions::default(), None);
    search.set_max_tree_bytes(MAX_BYTES);
    let bytes_per_node = search.bytes();
    let largest_batch = search.options().params.max_search_batch as usize;

    let search = scheduler.run(search, Limits::default(), |search| {
        assert!(search.bytes() < MAX_BYTES + largest_batch * bytes_per_node);
        ControlFlow::Continue(())
    });
    assert!(search.is_full());
    assert!(search.bytes() >= MAX_BYTES);
    // The root and each position that was evaluated have a node.
    assert!(search.bytes() >= scheduler.evaluations() as usize * bytes_per_node);
    assert_eq!(search.report().best().choice, at("C1"));

    let visits = search.visits();
    let resumed = scheduler.run(search, Limits::default(), |_| ControlFlow::Continue(()));
    assert_eq!(resumed.visits(), visits);
}

#[test]
fn a_node_takes_no_more_memory_than_it_is_counted_for() {
    let reference_counts = 2 * size_of::<usize>();
    let moves = LIKELIEST_MOVES * size_of::<(Move, f32)>();
    let evaluation = reference_counts + size_of::<Evaluation>() + moves;
    let bias_bucket = size_of::<(u64, f32, f32)>();
    // The edges, the evaluation, its moves and its ownership each have a block of their own.
    let allocator_overhead = 4 * 16;
    let in_tree = size_of::<Node>() + size_of::<Edge>();
    assert!(in_tree + evaluation + bias_bucket + allocator_overhead <= NODE_BYTES);
}

fn embedded_scheduler(threads: usize) -> Scheduler {
    Scheduler::new(Network::embedded(), Kernel::default(), threads)
}

#[test]
fn searches_run_at_once_give_what_each_gives_alone() {
    let positions = [(7, 7), (9, 5), (7, 7), (5, 5)].map(|(width, height)| {
        let board = Board::new(Size::rectangle(width, height).unwrap());
        Position::new(board, Color::Black, RuleSet::default(), 6.5)
    });
    let options = SearchOptions::default();
    let limits = Limits::visits(70);
    let together = embedded_scheduler(2).search_all(positions.to_vec(), &options, limits);
    for (position, together) in positions.into_iter().zip(together) {
        let alone = embedded_scheduler(1).search(position, options.clone(), limits);
        assert_eq!(findings(&together), findings(&alone));
    }
}

#[test]
fn a_search_that_is_stopped_and_resumed_ends_as_one_that_is_not() {
    let scheduler = embedded_scheduler(1);
    let position = position(LOPSIDED, Rules::Aga);
    let limits = Limits::visits(90);
    let whole = scheduler.search(position.clone(), SearchOptions::default(), limits);
    let evaluations = scheduler.evaluations();

    let mut resumed = scheduler.start(position, SearchOptions::default(), None);
    while resumed.visits() < 90 {
        resumed = scheduler.run(resumed, limits, |_| ControlFlow::Break(()));
    }
    assert_eq!(findings(&resumed), findings(&whole));
    assert!(
        scheduler.evaluations() <= evaluations + 2,
        "the cache should have answered"
    );
}
