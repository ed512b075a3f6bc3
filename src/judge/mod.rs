//! Life and death at the end of a game: which stones are dead, and which live in seki.
//!
//! The question is how the players left the game, not what perfect play would still make of it. A
//! group that could be killed, but that holds territory and was left alone, counts as alive.
//!
//! Three sources of evidence are used. Benson's algorithm is never wrong, but decides only what is
//! completely settled. The network's ownership covers the whole board, but a small network
//! misjudges seki, big eyes and capturing races. The [solver](crate::solve) proves those, but
//! reaches only enclosed [`fights`].
//!
//! # How a verdict is reached
//!
//! First the [`survey`] asks the network who would own each point, once with Black moving first and
//! once with White. Then [`verdict`] goes through these steps:
//!
//! 1. Stones that are alive by Benson's algorithm live, and the opponent's stones in their
//!    territory are dead. No later step touches them.
//! 2. A chain that looks dead in the survey ([`chain`]) is dead, unless the solver proves that
//!    it survives.
//! 3. With those stones lifted, the eyes of each group are counted. A chain of a group without two
//!    eyes is dead if reading captures it even when it moves first.
//! 4. Groups of both colours that lack two eyes and share space are in seki. Any other group that
//!    lacks two eyes is dead, unless the survey vouches for it.
//! 5. A dead chain that one move would connect to a living group stands on an open border, and is
//!    spared, unless the survey is certain of its loss.
//!
//! The result is a [`Judgement`]. It also names the points whose owner depends on who moves first.
//! From those [`finished`] tells whether the game can be counted at all, and the bot whether it may
//! pass. [`vital`] finds the moves that would still decide a fight.

mod chain;
mod effort;
mod fights;
mod finished;
mod judgement;
mod survey;
#[cfg(test)]
mod tests;
mod verdict;
mod vital;

pub use judgement::Judgement;

pub(crate) use effort::Effort;
pub(crate) use finished::count_or_estimate;
pub(crate) use survey::even_position;
pub(crate) use vital::vital_moves;

use crate::board::{Board, Suicide, mix};
use crate::platform::Instant;
use crate::search::Scheduler;
use survey::Survey;

/// Judges boards, and remembers its latest full judgement.
///
/// The answer depends on the board and the network alone, unless the work is cut short by a
/// deadline or by cancelling.
#[derive(Default)]
pub(crate) struct Judge {
    latest: Option<Remembered>,
}

struct Remembered {
    key: u64,
    judgement: Judgement,
}

impl Judge {
    pub fn judge(
        &mut self,
        scheduler: &Scheduler,
        board: &Board,
        suicide: Suicide,
        effort: Effort,
        deadline: Option<Instant>,
    ) -> Judgement {
        let key = question_key(board, suicide, effort);
        if let Some(latest) = &self.latest
            && latest.key == key
        {
            return latest.judgement.clone();
        }

        let survey = Survey::new(scheduler, board, effort, deadline);
        let kernel = scheduler.kernel();
        let (marks, proved) = verdict::marks(board, suicide, &survey, effort, kernel, deadline);
        let judgement = Judgement::new(board, marks, proved, &survey);

        let may_be_cut_short = deadline.is_some() || scheduler.is_cancelled();
        if effort == Effort::Full && !may_be_cut_short {
            self.latest = Some(Remembered {
                key,
                judgement: judgement.clone(),
            });
        }
        judgement
    }
}

/// Equal keys mean equal judgements.
fn question_key(board: &Board, suicide: Suicide, effort: Effort) -> u64 {
    // The hash covers only the stones, but reading also heeds the ko.
    let ko = board.ko().map_or(0, |ko| ko.cell() as u64);
    [board.size().code(), ko, suicide as u64, effort as u64]
        .into_iter()
        .fold(board.hash(), mix)
}
