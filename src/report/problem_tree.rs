//! A problem's lines as an SGF tree.
//!
//! Problem apps have no standard, so a line's verdict is written in both of their usual ways. The
//! last comment of a right line starts with `RIGHT`, as on goproblems.com, and its first move has
//! `TE`. A wrong line has `WRONG` and `BM`. A guess gets neither, so that no app holds it against
//! a pupil.

use crate::board::{Board, Color, Move, Size};
use crate::sgf::{Node, NodeId, Record, write_move};

#[derive(Clone, Copy)]
pub(super) enum Verdict {
    Right,
    Guess,
    Wrong,
}

pub(super) struct ProblemTree<'a> {
    record: &'a mut Record,
    root: NodeId,
    size: Size,
    to_move: Color,
}

impl<'a> ProblemTree<'a> {
    /// Adds the position to the record as a game of its own.
    pub fn new(record: &'a mut Record, board: &Board, to_move: Color) -> Self {
        Self {
            root: record.add_position(board, to_move),
            record,
            size: board.size(),
            to_move,
        }
    }

    pub fn root(&mut self) -> &mut Node {
        self.record.node_mut(self.root)
    }

    pub fn has_line_from(&self, first: Move) -> bool {
        self.child(self.root, self.to_move, first).is_some()
    }

    /// The line shares the nodes of any that begins alike. Its last gets the verdict and `outcome`.
    pub fn add_line(&mut self, moves: &[Move], verdict: Verdict, outcome: &str) {
        let (word, annotation) = match verdict {
            Verdict::Right => ("RIGHT", Some("TE")),
            Verdict::Guess => ("Not proved", None),
            Verdict::Wrong => ("WRONG", Some("BM")),
        };
        let mut last = self.root;
        let mut color = self.to_move;
        for &play in moves {
            last = self.child(last, color, play).unwrap_or_else(|| {
                let child = self.record.add_child(last);
                let node = self.record.node_mut(child);
                node.add(color.letter(), &write_move(play, self.size));
                if let (true, Some(annotation)) = (last == self.root, annotation) {
                    node.add(annotation, "1");
                }
                child
            });
            color = color.opponent();
        }
        if last != self.root {
            let comment = format!("{word}. {outcome}");
            self.record.node_mut(last).add("C", &comment);
        }
    }

    fn child(&self, parent: NodeId, color: Color, play: Move) -> Option<NodeId> {
        let value = write_move(play, self.size);
        let is_the_move = |&child: &NodeId| {
            let mut played = self.record.node(child).values(color.letter());
            played.any(|played| played == value)
        };
        let children = self.record.node(parent).children();
        children.iter().copied().find(is_the_move)
    }
}
