//! What the engine makes of one position.

use crate::board::{Color, Move, PointSet};
use crate::bot::{Bot, Cancelled, Control};
use crate::game::Game;
use crate::report::figure::Figure;
use crate::search::{Analysis, AnalyzedMove};
use crate::solve::{Solution, SolveOptions, Solver, is_set_problem};

const USUAL_VISITS: u32 = 400;
const LARGE_NETWORK_VISITS: u32 = 48;
/// Widens the search, so that the second and third best moves get enough visits to be shown.
const ROOT_NOISE: f32 = 0.05;
/// A move with fewer visits has had only the network's first look. It is neither listed beside the
/// best, nor shown in a line beyond the first reply.
const FEWEST_VISITS: u32 = 2;
const SHORTEST_LINE: usize = 2;
const LONGEST_LINE: usize = 10;
const LETTERS: std::ops::RangeInclusive<char> = 'a'..='z';

/// The choices for [`PositionReport::advise`](super::PositionReport::advise). Start from the
/// default and set fields.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct AdviceOptions {
    /// By default 400, or 48 with a large network.
    pub visits: Option<u32>,
    /// The most moves to list, up to 26; 5 by default. A move that the search hardly tried is left
    /// out.
    pub moves: usize,
}

impl Default for AdviceOptions {
    fn default() -> Self {
        Self {
            visits: None,
            moves: 5,
        }
    }
}

#[derive(Debug, Clone)]
pub(super) enum Advice {
    Searched(Outlook),
    Solved(Box<Solution>),
}

/// Who leads, and the best moves.
#[derive(Debug, Clone)]
pub(super) struct Outlook {
    /// In Black's view.
    pub analysis: Analysis,
    pub candidates: Vec<Candidate>,
}

/// One of the best moves.
#[derive(Debug, Clone)]
pub(super) struct Candidate {
    pub letter: char,
    pub choice: Move,
    pub black_lead: f32,
    /// Against the first.
    pub loss: f32,
    pub visits: u32,
    /// Starts with the move.
    pub line: Vec<Move>,
}

impl Advice {
    pub fn of(
        bot: &Bot,
        game: &Game,
        to_move: Color,
        options: &AdviceOptions,
        control: Control<'_>,
    ) -> Result<Self, Cancelled> {
        // To a playing network, the best move on a problem's board is in an empty corner.
        if is_set_problem(game) {
            let adviser = bot.adviser(&control);
            let mut budget = control.budget(SolveOptions::default().nodes);
            let outcome = Solver::new(game.board(), to_move, &adviser).solve(None, &mut budget);
            control.check_cancelled()?;
            if let Ok(solution) = outcome {
                return Ok(Self::Solved(Box::new(solution)));
            }
        }
        let usual_visits = if bot.options().network.is_large() {
            LARGE_NETWORK_VISITS
        } else {
            USUAL_VISITS
        };
        let visits = options.visits.unwrap_or(usual_visits);
        let analysis = searching_widely(bot).analyze_with(game, to_move, visits, control)?;
        let analysis = analysis.seen_by(Color::Black);
        Ok(Self::Searched(Outlook {
            candidates: candidates(&analysis, options.moves),
            analysis,
        }))
    }

    /// Puts letters on the best moves, and marks a problem's target and region.
    pub fn mark(&self, figure: &mut Figure) {
        match self {
            Self::Searched(outlook) => {
                let lettered = |listed: &Candidate| Some((listed.choice.vertex()?, listed.letter));
                figure.letters = outlook.candidates.iter().filter_map(lettered).collect();
            }
            Self::Solved(solution) => {
                figure.letters = solution.moves.iter().copied().zip(LETTERS).collect();
                // A figure with numbers shows an earlier board, which may lack some of the stones.
                let target: PointSet = solution.target.iter().copied().collect();
                figure.target = target & figure.board.stone_set(solution.defender);
                figure.region = Some(solution.region.iter().copied().collect());
            }
        }
    }
}

impl Outlook {
    /// After the best move. The analysis's own lead is a mean that takes in the bad moves too.
    pub fn black_lead(&self) -> f32 {
        self.analysis.best().lead
    }
}

/// A root noise that the caller has chosen stays.
fn searching_widely(bot: &Bot) -> Bot {
    let mut options = bot.options().clone();
    if options.tuning.root_in_analysis.wide_noise == 0.0 {
        options.tuning.root_in_analysis.wide_noise = ROOT_NOISE;
    }
    let mut sibling = bot.sibling();
    sibling.set_seed(bot.seed());
    sibling.retune(&options);
    sibling
}

fn candidates(analysis: &Analysis, count: usize) -> Vec<Candidate> {
    let others = analysis.moves[1..].iter();
    let well_tried = others.filter(|other| other.visits >= FEWEST_VISITS);
    let listed = std::iter::once(analysis.best()).chain(well_tried);
    let candidate = |(analyzed, letter): (&AnalyzedMove, char)| Candidate {
        letter,
        choice: analyzed.choice,
        black_lead: analyzed.lead,
        loss: analysis.loss(analyzed),
        visits: analyzed.visits,
        line: line(analyzed),
    };
    listed.zip(LETTERS).take(count).map(candidate).collect()
}

fn line(analyzed: &AnalyzedMove) -> Vec<Move> {
    let visits = analyzed.variation_visits.iter();
    let well_tried = visits.take_while(|&&visits| visits >= FEWEST_VISITS);
    let length = well_tried.count().clamp(SHORTEST_LINE, LONGEST_LINE);
    let replies = analyzed.variation.iter().copied().take(length).skip(1);
    std::iter::once(analyzed.choice).chain(replies).collect()
}
