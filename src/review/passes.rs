//! Runs a review's passes over a game.

use super::findings::Review;
use super::listing::{self, Listing};
use super::mistake::Mistake;
use super::options::ReviewOptions;
use super::pacing::Pacer;
use super::plan::{Look, Plan};
use super::ranks::RankEstimate;
use super::searcher::Searcher;
use super::walk::{edits_after_moves, positions_before};
use super::{comparison, handicap, problem, ranks, reason, study};
use crate::board::{ByColor, Color};
use crate::bot::{Bot, Cancelled, Control};
use crate::game::Game;
use crate::solve::{Adviser, Budget, is_set_problem};

/// Suspects are compared this many at a time. The results decide which come next.
const COMPARED_AT_ONCE: usize = 4;

impl Review {
    /// Searches every position at full strength, with the bot's networks, seed and threads.
    pub fn new(bot: &Bot, game: &Game, options: &ReviewOptions) -> Self {
        Self::with_control(bot, game, options, Control::new())
            .expect("there is no token to cancel it")
    }

    /// As [`Self::new`], with a deadline, a way to cancel or a listener for progress.
    ///
    /// The time until a deadline is shared evenly over the game and the passes. If any search needs
    /// more than its share, the review is marked as [`cut_short`](Self::cut_short). The shares
    /// allow for the most work that there could be, so that can happen with some time to spare.
    /// However near the deadline, each position gets one evaluation, so that the review is whole.
    ///
    /// Progress is counted in planned evaluations. Its total is known from the start, and is
    /// reached at the end.
    pub fn with_control(
        bot: &Bot,
        game: &Game,
        options: &ReviewOptions,
        control: Control<'_>,
    ) -> Result<Self, Cancelled> {
        control.check_cancelled()?;
        let network = &bot.options().network;
        let plan = Plan::new(network, game, options);
        let reviewer = Reviewer {
            game,
            plan: &plan,
            adviser: bot.adviser(&control),
            solver_budget: control.budget(u64::MAX),
            searcher: Searcher {
                scheduler: bot.scheduler().with_cancel(control.cancel.clone()),
                options: bot.analysis_options(Color::Black),
                pacer: Pacer::new(control, plan.work()),
            },
        };
        reviewer.review(network.name(), options)
    }
}

struct Reviewer<'a> {
    game: &'a Game,
    plan: &'a Plan,
    adviser: Adviser,
    solver_budget: Budget,
    searcher: Searcher<'a>,
}

impl Reviewer<'_> {
    fn review(mut self, network: &str, options: &ReviewOptions) -> Result<Review, Cancelled> {
        let game = self.game;
        let plan = self.plan;
        let mut review = self.glance(network)?;

        // Both players get their losses, but only the chosen one's moves can be mistakes.
        let is_chosen = |color| options.color.is_none_or(|chosen| color == chosen);
        let mut candidates: Vec<usize> = plan.reviewed.clone().collect();
        candidates.retain(|&index| is_chosen(review.mover(index)));

        review.is_problem = is_set_problem(game)
            && problem::judge(&mut review, &self.adviser, &mut self.solver_budget);
        if review.is_problem {
            review.losses = review.falls_as_losses();
            Listing::of_all_mistakes(plan.listed).fill(&mut review, &candidates, &[]);
            self.explain(&mut review);
            review.cut_short = self.solver_budget.is_spent();
            let unused_work = plan.work() - review.positions.len() as u64;
            self.searcher.pacer.advance(unused_work)?;
            return Ok(review);
        }

        self.find_mistakes(&candidates, &mut review)?;
        self.explain(&mut review);

        let Searcher {
            scheduler, pacer, ..
        } = &mut self.searcher;
        review.evidence = ranks::gather(scheduler, game, pacer)?;
        review.ranks = ByColor::from_fn(|color| RankEstimate::pooled([(&review, color)]));
        review.to_study = study::worth_study(scheduler, game, &review, options.ranks, pacer)?;
        let unused_study = plan.listed - review.mistakes.len();
        pacer.advance(unused_study as u64)?;
        review.cut_short = pacer.is_cut_short();
        Ok(review)
    }

    fn explain(&mut self, review: &mut Review) {
        let kernel = self.searcher.scheduler.kernel();
        reason::explain(review, kernel, &mut self.solver_budget);
    }

    /// A review that has the network's own evaluation of every position, and nothing else yet.
    fn glance(&mut self, network: &str) -> Result<Review, Cancelled> {
        let game = self.game;
        let indices: Vec<usize> = (0..=self.plan.moves_in_game).collect();
        let positions = self.searcher.glance(positions_before(game, &indices))?;
        let placing_moves = handicap::placing_moves(game, &positions[0].board);
        Ok(Review {
            settings: game.settings(),
            moves: game.moves().collect(),
            reviewed: self.plan.reviewed.clone(),
            positions,
            mistakes: Vec::new(),
            to_study: Vec::new(),
            ranks: ByColor::default(),
            evidence: ByColor::default(),
            cut_short: false,
            is_problem: false,
            network: network.to_owned(),
            edited: edits_after_moves(game),
            placing_moves,
            losses: Vec::new(),
            details: Vec::new(),
            fates: None,
        })
    }

    /// Gives every move its loss, and lists the costliest of the `candidates`.
    fn find_mistakes(
        &mut self,
        candidates: &[usize],
        review: &mut Review,
    ) -> Result<(), Cancelled> {
        let plan = self.plan;
        let reviewed: Vec<usize> = plan.reviewed.clone().collect();
        self.look_around(&reviewed, reviewed.len(), plan.first_look, review)?;

        let suspects = Listing::of_all_mistakes(plan.suspects).costliest(review, candidates);
        self.look_around(&suspects, plan.suspects, plan.closer_look, review)?;

        let listing = Listing {
            count: plan.listed,
            smallest_loss: plan.calibration.smallest_sure_loss,
        };
        let compared = self.compare_suspects(candidates, listing, review)?;
        handicap::level_leads(review);

        // Short of time, rough figures are all that there is to list.
        let listable = if self.searcher.pacer.is_cut_short() {
            candidates.to_vec()
        } else {
            settle_worst_moves(review, candidates, &compared)
        };
        listing.fill(review, &listable, &compared);
        Ok(())
    }

    /// Searches the positions before and after the moves with these indices, of which the plan
    /// allowed for `most_moves`.
    fn look_around(
        &mut self,
        moves: &[usize],
        most_moves: usize,
        look: Look,
        review: &mut Review,
    ) -> Result<(), Cancelled> {
        let mut indices: Vec<usize> = moves.iter().flat_map(|&index| [index, index + 1]).collect();
        indices.sort_unstable();
        indices.dedup();
        // Giving up the rest of the plan at once leaves its time to the others.
        let unused_positions = self.plan.positions_around(most_moves) - indices.len();
        self.searcher.pacer.advance(look.work(unused_positions))?;

        let positions = positions_before(self.game, &indices);
        let searched = self.searcher.look(positions, look)?;
        review.update_positions(&indices, searched);
        self.update_losses(review, &[]);
        Ok(())
    }

    /// Compares the moves that would be listed, until all of them have been or the plan is spent.
    /// Each that is cleared makes room for the next costliest.
    fn compare_suspects(
        &mut self,
        candidates: &[usize],
        listing: Listing,
        review: &mut Review,
    ) -> Result<Vec<Mistake>, Cancelled> {
        let plan = self.plan;
        let mut tried = Vec::new();
        let mut compared = Vec::new();
        loop {
            let mut suspects = listing.wanted(review, candidates);
            suspects.retain(|index| !tried.contains(index));
            suspects.truncate(COMPARED_AT_ONCE.min(plan.compared - tried.len()));
            if suspects.is_empty() {
                break;
            }
            suspects.sort_unstable();
            let searcher = &mut self.searcher;
            compared.extend(comparison::compare(
                &suspects, self.game, plan, review, searcher,
            )?);
            self.update_losses(review, &compared);
            tried.extend(suspects);
        }
        let unused = (plan.compared - tried.len()) as u64;
        self.searcher
            .pacer
            .advance(unused * plan.work_to_compare())?;
        Ok(compared)
    }

    /// A move's loss comes from its comparison, or else from the fall of the lead.
    fn update_losses(&self, review: &mut Review, compared: &[Mistake]) {
        let calibration = self.plan.calibration;
        let falls = review.falls_as_losses().into_iter();
        review.losses = falls.map(|fall| calibration.loss_from_fall(fall)).collect();
        for mistake in compared {
            review.losses[mistake.index] = mistake.loss;
        }
    }
}

/// Sees to it that each player's worst move can be listed, and returns all that can.
///
/// Those are the moves that were compared. If the plan was spent first, a rougher figure may still
/// top a player's worst of those. It is then believed only that far. A player who has no such
/// mistake at all gets the worst of the rough ones listed.
fn settle_worst_moves(
    review: &mut Review,
    candidates: &[usize],
    compared: &[Mistake],
) -> Vec<usize> {
    let mut listable: Vec<usize> = compared.iter().map(|mistake| mistake.index).collect();
    for worst in listing::worst_moves(review, &listable) {
        for &index in candidates {
            if review.mover(index) == review.mover(worst) {
                review.losses[index] = review.loss(index).min(review.loss(worst));
            }
        }
    }
    for rough in listing::worst_moves(review, candidates) {
        let is_as_bad = |&index: &usize| {
            review.mover(index) == review.mover(rough) && review.loss(index) >= review.loss(rough)
        };
        if !listable.iter().any(is_as_bad) {
            listable.push(rough);
        }
    }
    listable
}
