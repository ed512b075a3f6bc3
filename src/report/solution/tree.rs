//! A solution as an SGF tree.
//!
//! Problem apps have no standard, so a line's verdict is written in both of their usual ways. The
//! last comment of a right line starts with `RIGHT`, as on goproblems.com, and its first move has
//! `TE`. A wrong line has `WRONG` and `BM`. A guess gets neither, so that no app holds it against
//! a pupil.

use super::wording;
use crate::board::{Color, Move};
use crate::sgf::{NodeId, Record, write_move, write_points};
use crate::solve::{Fate, Solution};

pub(super) fn add_game(record: &mut Record, solution: &Solution) {
    let size = solution.board.size();
    let root = record.add_position(&solution.board, solution.to_move);
    let node = record.node_mut(root);
    write_points(node, "TR", solution.target.iter().copied(), size);
    let task = match solution.best_move() {
        Some(_) if solution.proved => format!(
            "{} to play. The marked stones are at stake.",
            solution.to_move.title()
        ),
        _ => format!(
            "{} {}",
            wording::headline(solution),
            wording::certainty(solution)
        ),
    };
    node.add("C", &task);

    let mut tree = Tree {
        record,
        root,
        solution,
    };
    let verdict = if solution.proved {
        Verdict::Right
    } else {
        Verdict::Guess
    };
    tree.add_line(&solution.variation, Some(solution.result), verdict);
    for line in &solution.alternatives {
        tree.add_line(&line.moves, line.result, verdict);
    }
    // Not every right move has a line.
    for &point in &solution.moves {
        if tree
            .child(root, solution.to_move, Move::Play(point))
            .is_none()
        {
            tree.add_line(&[Move::Play(point)], Some(solution.result), verdict);
        }
    }
    for line in &solution.refutations {
        tree.add_line(&line.moves, line.result, Verdict::Wrong);
    }
}

#[derive(Clone, Copy)]
enum Verdict {
    Right,
    Guess,
    Wrong,
}

struct Tree<'a> {
    record: &'a mut Record,
    root: NodeId,
    solution: &'a Solution,
}

impl Tree<'_> {
    fn child(&self, parent: NodeId, color: Color, play: Move) -> Option<NodeId> {
        let value = write_move(play, self.solution.board.size());
        let is_the_move = |&child: &NodeId| {
            self.record
                .node(child)
                .values(color.letter())
                .any(|played| played == value)
        };
        self.record
            .node(parent)
            .children()
            .iter()
            .copied()
            .find(is_the_move)
    }

    fn add_line(&mut self, moves: &[Move], result: Option<Fate>, verdict: Verdict) {
        let (word, annotation) = match verdict {
            Verdict::Right => ("RIGHT", Some("TE")),
            Verdict::Guess => ("Not proved", None),
            Verdict::Wrong => ("WRONG", Some("BM")),
        };
        let mut last = self.root;
        let mut color = self.solution.to_move;
        for &play in moves {
            last = self.child(last, color, play).unwrap_or_else(|| {
                let child = self.record.add_child(last);
                let node = self.record.node_mut(child);
                node.add(
                    color.letter(),
                    &write_move(play, self.solution.board.size()),
                );
                if let (true, Some(annotation)) = (last == self.root, annotation) {
                    node.add(annotation, "1");
                }
                child
            });
            color = color.opponent();
        }
        if last != self.root {
            let comment = format!("{word}. {}", wording::outcome(self.solution, result));
            self.record.node_mut(last).add("C", &comment);
        }
    }
}
