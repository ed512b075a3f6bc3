//! The speed of the search, and one number that proves two builds play alike.
//!
//! The *signature* is a hash of every searched move's visits and utility, in a few positions of a
//! game that the network plays against itself. It changes with the network, its inputs, the
//! kernels' arithmetic or the search, and with nothing else.

use crate::board::{Move, Size, mix};
use crate::bot::Options;
use crate::game::{Game, GameError, Settings};
use crate::net::{Evaluator, Position, Query};
use crate::platform;
use crate::search::{Limits, Scheduler, Search, SearchOptions, SearchParams};

/// The moves before the first position. The later ones are a tenth of the board's points apart.
const OPENING_MOVES: usize = 2;
const STAGES_PER_BOARD: usize = 10;

/// What [`run`] measured.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Bench {
    /// The same on every CPU, and with every kernel and thread count.
    pub signature: u64,
    /// The visits of the searches.
    pub visits_per_second: f64,
    /// Those of them that were not in the cache.
    pub evaluations_per_second: f64,
}

/// How fast some searches ran, each second.
pub(crate) struct SearchRates {
    pub visits: f64,
    /// The positions that were not in the cache.
    pub evaluations: f64,
    /// How long they took in all.
    pub seconds: f64,
}

/// Searches `positions` stages of one game with so many visits each, as `go-gtp bench` does for one
/// size.
pub fn run(options: &Options, size: Size, positions: u32, visits: u32) -> Result<Bench, GameError> {
    let mut evaluator = Evaluator::new(options.network.clone(), options.kernel, options.threads);
    let games = sample_games(&mut evaluator, Settings::new(size).lenient(), positions)?;
    let mut signature = 0;
    let rates = time_searches(options, size, &games, visits, &mut signature);
    Ok(Bench {
        signature,
        visits_per_second: rates.visits,
        evaluations_per_second: rates.evaluations,
    })
}

pub(crate) fn position_of(game: &Game) -> Position {
    Position::of_game(game, game.turn())
}

/// One game by the raw policy, at `count` stages from the opening to the endgame.
pub(crate) fn sample_games(
    evaluator: &mut Evaluator,
    settings: Settings,
    count: u32,
) -> Result<Vec<Game>, GameError> {
    let mut game = Game::new(settings);
    let mut stages = Vec::new();
    let mut moves = OPENING_MOVES;
    for _ in 0..count {
        for _ in 0..moves {
            game.play(game.turn(), likeliest_move(evaluator, &game))?;
        }
        stages.push(game.clone());
        moves = settings.size.area().div_ceil(STAGES_PER_BOARD);
    }
    Ok(stages)
}

/// Of equals, the first in reading order.
fn likeliest_move(evaluator: &mut Evaluator, game: &Game) -> Move {
    let query = Query::plain(position_of(game));
    let points = query.position.safe_points();
    let optimism = SearchParams::default().root_policy_optimism;
    let policy = evaluator
        .evaluate(&[query], |output| output.policy(points, optimism))
        .swap_remove(0);
    let likeliest = policy
        .into_iter()
        .rev()
        .max_by(|(_, one), (_, other)| one.total_cmp(other));
    likeliest.map_or(Move::Pass, |(choice, _)| choice)
}

/// Searches each game's position, and adds the searches to the signature.
pub(crate) fn time_searches(
    options: &Options,
    size: Size,
    games: &[Game],
    visits: u32,
    signature: &mut u64,
) -> SearchRates {
    let search_options = SearchOptions {
        params: options.tuning.search,
        seed: options.seed.unwrap_or(0),
        ..SearchOptions::default()
    };
    // The first visit is the root's, so it takes two to search a move.
    let limits = Limits::visits(visits.max(2));
    let scheduler = options.new_scheduler();
    scheduler.prepare(size);
    measure_searches(&scheduler, games, &search_options, limits, |search| {
        *signature = sign(*signature, search);
    })
}

/// Searches the last position of each game, and shows each search to `inspect`.
pub(crate) fn measure_searches(
    scheduler: &Scheduler,
    games: &[Game],
    options: &SearchOptions,
    limits: Limits,
    mut inspect: impl FnMut(&Search),
) -> SearchRates {
    let evaluations_before = scheduler.evaluations();
    let mut all_visits = 0;
    let start = platform::now();
    for game in games {
        let search = scheduler.search(position_of(game), options.clone(), limits);
        all_visits += search.visits();
        inspect(&search);
    }
    let seconds = platform::time_since(start).as_secs_f64();
    SearchRates {
        visits: f64::from(all_visits) / seconds,
        evaluations: (scheduler.evaluations() - evaluations_before) as f64 / seconds,
        seconds,
    }
}

fn sign(mut signature: u64, search: &Search) -> u64 {
    for candidate in search.report().candidates() {
        signature = mix(signature, candidate.choice.code());
        signature = mix(signature, candidate.visits.into());
        signature = mix(signature, candidate.utility.to_bits().into());
    }
    signature
}
