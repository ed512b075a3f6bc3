//! How much work a judgement may take.

/// The visits of each of the two searches in a full survey.
pub(super) const SURVEY_VISITS: u32 = 32;
/// A quick judgement reads this many times fewer nodes.
const QUICK_READING_DIVISOR: u64 = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    /// One evaluation for each colour moving first, and a little reading.
    Quick,
    /// For each colour also an evaluation and a search at an even komi, and all the reading.
    Full,
}

impl Effort {
    /// About how many positions the network is asked for.
    pub const fn evaluations(self) -> u32 {
        let for_each_colour = match self {
            Self::Quick => 1,
            Self::Full => 2 + SURVEY_VISITS,
        };
        2 * for_each_colour
    }

    /// The nodes of reading for a question that gets `in_full` in a full judgement.
    pub(super) fn reading_nodes(self, in_full: u64) -> u64 {
        match self {
            Self::Quick => in_full / QUICK_READING_DIVISOR,
            Self::Full => in_full,
        }
    }
}
