//! The tree of a file. Nodes live in one list and refer to each other by index, so that no depth of
//! nesting can overflow the stack, even when a record is dropped.

use std::mem::discriminant;

use super::node::{Node, NodeId};
use super::warning::Warning;

/// Everything in an SGF file: all its games, variations and properties. It displays as SGF.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    nodes: Vec<Node>,
    /// Never empty in a record that has been handed out.
    roots: Vec<NodeId>,
    /// In the order of the games.
    flaws: Vec<Flaw>,
    /// The property inside which the file ends, if that cuts off the last of several games.
    pub(super) cut_inside: Option<String>,
}

/// Something that was wrong with a game's syntax, and cannot be seen in its nodes.
#[derive(Debug, Clone, PartialEq, Eq)]
struct Flaw {
    root: NodeId,
    warning: Warning,
}

impl Record {
    /// The root of each game.
    pub fn games(&self) -> &[NodeId] {
        &self.roots
    }

    /// The root of the first game.
    pub fn root(&self) -> NodeId {
        self.roots[0]
    }

    /// A copy of one of [`Self::games`] as a record of its own, in which it is the first game.
    #[must_use]
    pub fn extract(&self, root: NodeId) -> Self {
        let mut record = Self::empty();
        let mut pending = vec![(root, record.add_game())];
        while let Some((original, copy)) = pending.pop() {
            *record.node_mut(copy) = self.node(original).without_children();
            for &child in self.node(original).children() {
                pending.push((child, record.add_child(copy)));
            }
        }
        for warning in self.flaws_of(root) {
            record.add_flaw(warning.clone());
        }
        if self.roots.last() == Some(&root) {
            record.cut_inside.clone_from(&self.cut_inside);
        }
        record
    }

    /// The first game's nodes, taking the first variation at every fork.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        self.line_from(self.root())
    }

    /// This node and those after it, taking the first variation at every fork.
    pub(super) fn line_from(&self, first: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(first), |&id| self.node(id).children().first().copied())
    }

    /// The nodes of [`Self::main_line`] themselves.
    pub(super) fn main_nodes(&self) -> impl Iterator<Item = &Node> {
        self.main_line().map(|id| self.node(id))
    }

    /// The last node of the main line.
    pub(super) fn last_node(&self) -> NodeId {
        self.main_line().last().unwrap_or(self.root())
    }

    /// A node.
    ///
    /// # Panics
    /// May panic if `id` is from another record, as may the other methods that take one.
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    /// A node, to change its properties.
    pub fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.index()]
    }

    /// Adds an empty node as the last variation after `parent`.
    pub fn add_child(&mut self, parent: NodeId) -> NodeId {
        let child = NodeId::new(self.nodes.len());
        self.node_mut(parent).children.push(child);
        self.nodes.push(Node::default());
        child
    }

    /// A record that must be given a game before it is handed out.
    pub(crate) fn empty() -> Self {
        Self {
            nodes: Vec::new(),
            roots: Vec::new(),
            flaws: Vec::new(),
            cut_inside: None,
        }
    }

    /// Adds a game of one empty node, and returns that root.
    pub(super) fn add_game(&mut self) -> NodeId {
        let root = NodeId::new(self.nodes.len());
        self.roots.push(root);
        self.nodes.push(Node::default());
        root
    }

    pub(super) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Notes a flaw in the last game, unless it has one of that kind.
    pub(super) fn add_flaw(&mut self, warning: Warning) {
        let Some(&root) = self.roots.last() else {
            return;
        };
        let kind = discriminant(&warning);
        if !self.flaws_of(root).any(|known| discriminant(known) == kind) {
            self.flaws.push(Flaw { root, warning });
        }
    }

    pub(super) fn flaws_of(&self, root: NodeId) -> impl Iterator<Item = &Warning> {
        // A binary search, since a collection can hold a million games with a flaw in each.
        let first = self
            .flaws
            .partition_point(|flaw| flaw.root.index() < root.index());
        self.flaws[first..]
            .iter()
            .take_while(move |flaw| flaw.root == root)
            .map(|flaw| &flaw.warning)
    }
}
