//! The clear mistakes of reviews, as a collection of problems.

use std::collections::HashSet;

use super::game_info::player_name;
use super::problem_tree::{ProblemTree, Verdict};
use super::reviewed_record::{ReviewedRecord, WrongRecord};
use super::summary::reason_sentence;
use crate::board::{Board, Color, Move, Size};
use crate::review::{Exercise, Line, Review};
use crate::sgf::{Node, Record, write_points, write_terms};
use crate::text::printable;

/// A right line ends on the pupil's move, and a wrong one on the opponent's.
const LONGEST_ANSWER: usize = 5;
const LONGEST_REFUTATION: usize = 6;

/// Problems made from mistakes: the position before each, with the better move as its answer and
/// the move played as a wrong one. Only a mistake of 5 points or more that has few right answers is
/// taken, and each position once. [`PupilReport`](super::PupilReport) has an example.
#[derive(Debug, Clone)]
pub struct ProblemSet {
    record: Record,
    /// The size and the hash of each problem's board, and who is to move.
    positions: HashSet<(Size, u64, Color)>,
}

impl Default for ProblemSet {
    fn default() -> Self {
        Self {
            record: Record::empty(),
            positions: HashSet::new(),
        }
    }
}

impl ProblemSet {
    /// Adds the mistakes of one colour, or of both, in the order of the game. The record's first
    /// game must be the one that was reviewed, and `source` says where it comes from.
    pub fn add(
        &mut self,
        record: &Record,
        review: &Review,
        color: Option<Color>,
        source: &str,
    ) -> Result<(), WrongRecord> {
        let reviewed = ReviewedRecord::new(record, review)?;
        for (index, &(mover, _)) in review.moves.iter().enumerate() {
            let board = &review.positions[index].board;
            if color.is_none_or(|wanted| wanted == mover)
                && let Some(exercise) = Exercise::of(review, index)
                && self.positions.insert((board.size(), board.hash(), mover))
            {
                let problem = Problem {
                    reviewed: &reviewed,
                    exercise,
                    index,
                    board,
                    mover,
                };
                problem.add_to(&mut self.record, source);
            }
        }
        Ok(())
    }

    /// The number of problems.
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    /// A game for each problem; none if there are no problems. It displays as SGF.
    pub fn record(&self) -> Option<&Record> {
        (!self.is_empty()).then_some(&self.record)
    }
}

struct Problem<'a> {
    reviewed: &'a ReviewedRecord<'a>,
    exercise: Exercise<'a>,
    /// Of the mistake.
    index: usize,
    board: &'a Board,
    mover: Color,
}

impl Problem<'_> {
    fn add_to(&self, record: &mut Record, source: &str) {
        let mut tree = ProblemTree::new(record, self.board, self.mover);
        self.set_the_task(tree.root(), source);

        let mistake = self.exercise.mistake;
        let gain = format!(
            "It is about {:.0} points better than the game's {}.",
            mistake.loss,
            mistake.played.first()
        );
        self.add_answer(&mut tree, &mistake.better, &gain);
        for line in &self.exercise.also_right {
            let outcome = format!("It is about as good as {}.", mistake.better.first());
            self.add_answer(&mut tree, line, &outcome);
        }

        let mut blame = format!(
            "{} was played in the game, and loses about {:.0} points.",
            mistake.played.first(),
            mistake.loss
        );
        if let Some(reason) = reason_sentence(self.reviewed.review, self.index) {
            blame += &format!(" {reason}");
        }
        tree.add_line(&self.refutation(&mistake.played), Verdict::Wrong, &blame);
        for line in &self.exercise.also_wrong {
            let outcome = format!("{} loses points too.", line.first());
            tree.add_line(&self.refutation(line), Verdict::Wrong, &outcome);
        }
    }

    /// The players' names go into the comment only, so that no program takes this for their game.
    fn set_the_task(&self, root: &mut Node, source: &str) {
        let Self {
            reviewed, index, ..
        } = *self;
        let review = reviewed.review;
        let size = self.board.size();
        let mover = self.mover.title();
        write_terms(root, review.settings);
        let origin = printable(&format!("{source}, move {}", reviewed.move_number(index)));
        root.add("GN", &origin);

        let mut task = vec![format!("{mover} to play.")];
        match review.moves[..index].last() {
            Some(&(_, Move::Play(point))) if self.board.get(point).is_some() => {
                write_points(root, "CR", [point], size);
                task.push("The circle marks the last move.".to_owned());
            }
            Some(&(color, Move::Pass)) => task.push(format!("{} has just passed.", color.title())),
            _ => {}
        }
        // A set-up cannot say that a ko has just been taken.
        if let Some(point) = self.board.ko() {
            write_points(root, "SQ", [point], size);
            task.push(format!("{mover} may not retake the ko on the square yet."));
        }

        let [black, white] = Color::BOTH.map(|color| player_name(&reviewed.record, color));
        let date = reviewed.record.info("DT").map(|date| format!(", {date}"));
        let game = format!("{black} against {white}{}", date.unwrap_or_default());
        let game = printable(&game);
        root.add("SO", &game);
        let captures = self.board.captures();
        let mut notes = vec![
            format!("From {origin}: {game}."),
            format!(
                "Captured: {} by Black, {} by White.",
                captures.black, captures.white
            ),
        ];
        if let Some(network) = reviewed.network().filter(|_| !review.is_problem) {
            notes.push(format!(
                "The answers are a network's judgement, not proofs. Network: {network}."
            ));
        }
        root.add("C", &format!("{}\n\n{}", task.join(" "), notes.join("\n")));
    }

    /// Only the first move has been measured, so that solves the problem. The rest shows its idea.
    fn add_answer(&self, tree: &mut ProblemTree<'_>, line: &Line, outcome: &str) {
        let mut moves = self.playable(line, LONGEST_ANSWER);
        if moves.len().is_multiple_of(2) {
            moves.pop();
        }
        if let Some(first) = moves.get(..1) {
            tree.add_line(first, Verdict::Right, outcome);
        }
        if moves.len() > 1 {
            tree.add_line(&moves, Verdict::Right, "This is one way to go on.");
        }
    }

    fn refutation(&self, line: &Line) -> Vec<Move> {
        let mut moves = self.playable(line, LONGEST_REFUTATION);
        if moves.len() > 1 && !moves.len().is_multiple_of(2) {
            moves.pop();
        }
        moves
    }

    /// The line up to any later pass, or any move that not every app would take, such as a suicide.
    fn playable(&self, line: &Line, longest: usize) -> Vec<Move> {
        let mut board = self.board.clone();
        let movers = [self.mover, self.mover.opponent()].into_iter().cycle();
        let mut moves = Vec::new();
        for (color, &play) in movers.zip(&line.moves).take(longest) {
            match play {
                Move::Pass if moves.is_empty() => board.pass(),
                Move::Play(point) if board.play(color, point).is_ok() => {}
                _ => break,
            }
            moves.push(play);
        }
        moves
    }
}
