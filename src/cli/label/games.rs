//! Games as varied as those that users bring, played by the raw policy.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;

use crate::board::{Board, ByColor, Color, Move, Size};
use crate::game::{KoRule, RuleSet, Rules};
use crate::net::{Evaluator, Position, Query, Viewing};

/// Games played side by side, so that the network gets batches.
const GAMES: usize = 4;

#[derive(Clone, Copy)]
struct Style {
    temperature: f32,
    /// The share of the legal moves that the player even looks at.
    attention: f32,
}

struct Playing {
    position: Position,
    styles: ByColor<Style>,
    /// Only the end of this game is wanted.
    for_ending: bool,
    /// Black's lead at the last evaluation.
    lead: f32,
    over: bool,
}

/// Plays a few games and returns positions from them.
pub fn sample(player: &mut Evaluator, size: Size, one_in: u32, endings: f32, rng: &mut ChaCha8Rng) -> Vec<Query> {
    let mut games: Vec<Playing> = (0..GAMES).map(|_| Playing::new(size, rng.random::<f32>() < endings, rng)).collect();
    let mut samples = Vec::new();
    while !games.is_empty() {
        let query = |game: &Playing| Query {
            position: game.position.clone(),
            viewing: Viewing { symmetry: rng.random_range(0..8), ..Viewing::default() },
        };
        let queries: Vec<Query> = games.iter().map(query).collect();
        let opinions = player.evaluate(&queries, |output| {
            (output.policy(output.query().position.safe_points(), 0.0), output.values().lead)
        });
        for (game, (policy, lead)) in games.iter_mut().zip(opinions) {
            game.note_lead(lead, rng);
            let is_ending = policy.last().is_some_and(|pass| pass.1 > 0.03);
            let odds = match (game.for_ending, is_ending) {
                (true, false) => 8 * one_in,
                (true, true) => one_in.min(3),
                (false, _) => one_in,
            };
            if rng.random_ratio(1, odds) {
                samples.push(game.snapshot(is_ending, rng));
            }
            game.play(&policy, rng);
            if game.position.is_stopped() {
                samples.extend([game.snapshot(true, rng), game.snapshot(true, rng)]);
            }
        }
        games.retain(|game| !game.over);
    }
    samples
}

pub fn any_rules(rng: &mut ChaCha8Rng) -> RuleSet {
    let by_area = [Rules::Chinese, Rules::Aga, Rules::NewZealand, Rules::TrompTaylor];
    if rng.random_bool(0.6) { Rules::Japanese } else { *by_area.choose(rng).unwrap_or(&Rules::Chinese) }.into()
}

/// Roughly normal, with a standard deviation of 1.
fn bell(rng: &mut ChaCha8Rng) -> f32 {
    (0..3).map(|_| rng.random_range(-1.0..1.0)).sum()
}

fn to_half(points: f32) -> f32 {
    (2.0 * points).round() / 2.0
}

impl Playing {
    fn new(size: Size, for_ending: bool, rng: &mut ChaCha8Rng) -> Self {
        let (mut board, mut mover, mut komi) = (Board::new(size), Color::Black, to_half(7.0 + 2.0 * bell(rng)));
        if size.width().min(size.height()) >= 9 && rng.random_bool(0.12) {
            let stars = size.vertices().filter(|&vertex| size.is_star_point(vertex));
            let count = rng.random_range(2..=size.side() / 2);
            stars.choose_multiple(rng, count).into_iter().for_each(|star| board.place(Color::Black, star));
            (mover, komi) = (Color::White, 0.5);
        }
        let mut position = Position::new(board, mover, any_rules(rng), komi);
        if position.rules == RuleSet::CHINESE && rng.random() {
            position.rules.ko = KoRule::Positional;
        }
        let scattered = match rng.random_range(0..10) {
            0..3 => rng.random_range(1..5),
            3..7 if for_ending => rng.random_range(0..size.area() * 2 / 3),
            _ => 0,
        };
        for _ in 0..scattered {
            position.play(position.safe_points().into_iter().choose(rng).map_or(Move::Pass, Move::Play));
        }
        let weak_odds = if for_ending { 0.4 } else { 0.06 };
        let styles = ByColor::from_fn(|_| Style {
            temperature: rng.random_range(0.3..0.9),
            attention: if rng.random_bool(weak_odds) { rng.random_range(0.06..0.5) } else { 1.0 },
        });
        Self { position, styles, for_ending, lead: 0.0, over: false }
    }

    /// A decided game teaches little, so most of them are cut short.
    fn note_lead(&mut self, lead: f32, rng: &mut ChaCha8Rng) {
        self.lead = lead * self.position.mover().sign();
        let side = self.position.size().sqrt_area();
        let is_decided = self.lead.abs() > 1.8 * side && self.position.move_number() > self.position.size().area() / 5;
        self.over = is_decided && !self.for_ending && rng.random::<f32>() < 0.7 / side;
    }

    fn snapshot(&self, is_ending: bool, rng: &mut ChaCha8Rng) -> Query {
        let (mut position, mut viewing) = (self.position.clone(), Viewing::default());
        if position.is_stopped() && position.rules.counts_territory() && rng.random() {
            viewing.encore = true;
        } else if position.is_stopped() || rng.random_bool(if is_ending { 0.3 } else { 0.04 }) {
            let mut board = position.board().clone();
            board.pass();
            let mover = if rng.random() { Color::Black } else { Color::White };
            position = Position::new(board, mover, any_rules(rng), position.komi);
        }
        // The komi mostly follows the lead, since only a close game shows which moves matter.
        if rng.random_bool(0.65) && self.lead.abs() < 40.0 {
            position.komi = to_half(position.komi + self.lead + 2.5 * bell(rng));
        }
        if rng.random_bool(0.04) {
            viewing.advantage = rng.random_range(-2.5..2.5);
        }
        Query { position, viewing }
    }

    fn play(&mut self, policy: &[(Move, f32)], rng: &mut ChaCha8Rng) {
        let Style { temperature, attention } = self.styles[self.position.mover()];
        let temperature = if rng.random_bool(0.012) { 3.0 } else { temperature };
        let noticed: Vec<(Move, f32)> = (policy.iter())
            .filter(|(_, prior)| *prior > 0.6 || rng.random::<f32>() < attention)
            .chain(policy.last().filter(|pass| pass.1 > 0.1 && attention < 1.0))
            .map(|&(choice, prior)| (choice, libm::powf(prior, 1.0 / temperature)))
            .collect();
        let best = policy.iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Move::Pass, |entry| entry.0);
        self.position.play(noticed.choose_weighted(rng, |entry| entry.1).map_or(best, |entry| entry.0));
        self.over |= self.position.is_stopped() || self.position.move_number() > 2 * self.position.size().area();
    }
}
