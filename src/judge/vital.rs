//! Enclosed fights that whoever moves first wins, and the moves that win them.
//!
//! White lives by playing at `a`, and dies if Black does:
//!
//! ```text
//! . a . O X
//! O O O O X
//! X X X X X
//! ```

use std::cmp::Reverse;

use super::fights::{Answer, Fights, Question};
use crate::board::{Board, Color, PointSet, Vertex};
use crate::net::Kernel;
use crate::platform::Instant;
use crate::solve::{Side, Terms};

/// The nodes of reading for one chain and one colour moving first.
const NODES_PER_QUESTION: u64 = 400;

/// The moves by which `mover` kills or saves a chain whose life depends on who moves first. That
/// for the largest chain comes first. `dead` are the stones that have been judged so.
pub(crate) fn vital_moves(
    board: &Board,
    dead: PointSet,
    mover: Color,
    kernel: Kernel,
    deadline: Option<Instant>,
) -> Vec<Vertex> {
    let fights = Fights::new(board, dead, kernel, deadline);
    // The answer, if it shows that `first` wins the fight over the chain by moving first.
    let win_for = |first: Color, chain: PointSet, owner: Color| -> Option<Answer> {
        let answer = fights.read(Question {
            chain,
            owner,
            first,
            terms: Terms::KILL_WITHOUT_THREATS,
            nodes: NODES_PER_QUESTION,
        })?;
        let side = if first == owner {
            Side::Defender
        } else {
            Side::Attacker
        };
        (answer.winner == side).then_some(answer)
    };

    let mut moves = Vec::new();
    for (owner, chain) in chains_by_size(board) {
        // The side that the judgement goes against is read first, since it mostly fails at once.
        let challenger = if chain.meets(dead) {
            owner
        } else {
            owner.opponent()
        };
        if let Some(challenge) = win_for(challenger, chain, owner)
            && let Some(prevention) = win_for(challenger.opponent(), chain, owner)
        {
            let movers_win = if mover == challenger {
                challenge
            } else {
                prevention
            };
            moves.extend(movers_win.first_move);
        }
    }
    moves
}

/// Every chain with its colour, the largest first.
fn chains_by_size(board: &Board) -> Vec<(Color, PointSet)> {
    let mut chains = Vec::new();
    for color in Color::BOTH {
        chains.extend(board.chains(color).map(|chain| (color, chain)));
    }
    chains.sort_by_key(|(_, chain)| Reverse(chain.len()));
    chains
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::join;

    /// The vital moves in the rows above a living black wall.
    fn vital(top: &str, mover: Color) -> String {
        let diagram = format!("{top}\nX X X X X X X\n. X . X . X .");
        let board: Board = diagram.parse().unwrap();
        join(vital_moves(
            &board,
            PointSet::EMPTY,
            mover,
            Kernel::default(),
            None,
        ))
    }

    #[test]
    fn the_middle_of_a_straight_three_is_vital_to_both() {
        let three = ". . . O X . .
                     O O O O X . .";
        assert_eq!(vital(three, Color::Black), "B4");
        assert_eq!(vital(three, Color::White), "B4");
    }

    #[test]
    fn a_straight_four_has_no_vital_point() {
        let four = ". . . . O X .
                    O O O O O X .";
        assert_eq!(vital(four, Color::Black), "");
        assert_eq!(vital(four, Color::White), "");
    }
}
