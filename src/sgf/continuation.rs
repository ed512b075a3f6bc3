//! Writes a game that was resumed from a record back into that record, so that its names, comments,
//! markup and variations stay.
//!
//! The record keeps its nodes up to the *fork*: the last move that the game still shares with it.
//! The game's later events follow as the main line. Moves that were taken back stay as a variation
//! if anybody has annotated them.
//!
//! ```text
//! record   1 - 2 - 3 - 4            continued   1 - 2 - 3' - 4' - 5'
//! game     1 - 2 - 3' - 4' - 5'                      \
//!                                                     3 - 4      (if annotated)
//! ```

use std::ops::Range;

use super::from_game::{komi_text, rules_text};
use super::node::{Node, NodeId};
use super::point::moves;
use super::replay::Replay;
use super::set_up::is_set_up;
use super::tree::Record;
use super::{ending, marking};
use crate::board::Color;
use crate::game::{Game, Settings};

impl Record {
    /// This record with `game` as its first game's main line. `resumed` is what the record was read
    /// as, and `game` has come from that by play and by taking moves back.
    pub(crate) fn continued(&self, resumed: &Replay, game: &Game) -> Self {
        let mut record = self.clone();
        record.state_missing_terms(game.settings());
        if game.events() == resumed.game.events() {
            return record;
        }
        let shared_moves = game
            .moves()
            .zip(resumed.game.moves())
            .take_while(|(played, recorded)| played == recorded)
            .count();
        let fork = record.fork_after(resumed, shared_moves);
        record.forget_ending(resumed, shared_moves);

        let mut old_lines = std::mem::take(&mut record.node_mut(fork).children);
        if let Some(&old_main_line) = old_lines.first()
            && !record.is_annotated(old_main_line)
        {
            old_lines.remove(0);
        }

        // The record has every set-up already, since none can be added or taken back.
        let new_events =
            events_after(game, shared_moves).filter(|&index| !game.events()[index].is_set_up());
        let last = record.append_events(fork, game, new_events);
        ending::write(&mut record, last, game);

        if last == fork && !old_lines.is_empty() {
            // Without a first line of its own, the game would seem to go on into a variation.
            record.add_child(fork);
        }
        record.node_mut(fork).children.extend(old_lines);
        record
    }

    /// Komi and rules that came from elsewhere must be in the record, or it would be read as
    /// another game next time.
    fn state_missing_terms(&mut self, settings: Settings) {
        if self.komi().points != Some(settings.komi) {
            self.set_info("KM", Some(&komi_text(settings)));
        }
        let lacks_rules = match self.rule_set() {
            Ok(rules) => rules.is_none(),
            // A name that is not understood can stay while the default rules are the right ones.
            Err(_) => settings.rules_name() != Settings::default().rules_name(),
        };
        if lacks_rules {
            self.set_info("RU", Some(&rules_text(settings)));
        }
    }

    /// The last node that stays on the main line when only the first `shared_moves` moves do.
    fn fork_after(&mut self, resumed: &Replay, shared_moves: usize) -> NodeId {
        let Some(&first_taken_back) = resumed.move_nodes.get(shared_moves) else {
            return self.last_node();
        };
        let shared_in_node = resumed.move_nodes[..shared_moves]
            .iter()
            .filter(|&&id| id == first_taken_back)
            .count();
        let parent = self
            .main_line()
            .take_while(|&id| id != first_taken_back)
            .last();
        // The node can go whole unless it is the root, or also holds something that stays.
        if let Some(parent) = parent
            && shared_in_node == 0
            && !is_set_up(self.node(first_taken_back))
        {
            return parent;
        }
        self.split_node(first_taken_back, shared_in_node);
        first_taken_back
    }

    /// Leaves a node its first `kept` moves. The others, and its children, go to a new child.
    fn split_node(&mut self, id: NodeId, kept: usize) {
        let played: Vec<(Color, String)> = moves(self.node(id))
            .map(|(color, at)| (color, at.to_owned()))
            .collect();
        let children = std::mem::take(&mut self.node_mut(id).children);
        let later = self.add_child(id);
        self.node_mut(later).children = children;

        for color in Color::BOTH {
            self.node_mut(id).remove(color.letter());
        }
        for (index, (color, at)) in played.iter().enumerate() {
            let owner = if index < kept { id } else { later };
            self.node_mut(owner).push_escaped(color.letter(), at);
        }
    }

    /// Removes the result, and the marking from the last shared move on. The game's events will
    /// write those afresh.
    fn forget_ending(&mut self, resumed: &Replay, shared_moves: usize) {
        self.set_info("RE", None);
        let mut names = marking::PROPERTIES.to_vec();
        // In a game that was not counted, territory marks are somebody's markup.
        if resumed.game.agreed_marks().is_some() {
            names.extend(ending::PROPERTIES);
        }
        let last_shared = resumed.move_nodes[..shared_moves].last().copied();
        let line: Vec<NodeId> = self.line_from(last_shared.unwrap_or(self.root())).collect();
        for id in line {
            for name in &names {
                self.node_mut(id).remove(name);
            }
        }
    }

    /// Whether the line from this node holds anything but its moves.
    fn is_annotated(&self, first: NodeId) -> bool {
        let is_bare = |node: &Node| {
            node.children().len() <= 1 && node.properties().count() == moves(node).count()
        };
        !self.line_from(first).all(|id| is_bare(self.node(id)))
    }
}

/// The indices of the events that follow the game's first `count` moves.
fn events_after(game: &Game, count: usize) -> Range<usize> {
    let mut indices = 0..game.events().len();
    for _ in 0..count {
        indices.find(|&index| game.events()[index].as_move().is_some());
    }
    indices
}
