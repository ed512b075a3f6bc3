//! The tree of a file. Nodes live in one list, so that no depth can overflow the stack.

use std::io::Read;

use super::{MAX_BYTES, SgfError, decode};

/// A node of one [`Record`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct NodeId(pub(super) usize);

/// A node's properties, in the order of the file, and its variations.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Node {
    /// Names and values, one entry a value. Values keep their escapes, since only a property knows what they mean.
    pub(super) values: Vec<(Box<str>, Box<str>)>,
    pub(super) children: Vec<NodeId>,
}

/// Everything in an SGF file: all its games, variations and properties. It displays as SGF.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    pub(super) nodes: Vec<Node>,
    /// Never empty.
    pub(super) roots: Vec<NodeId>,
}

impl Record {
    /// Reads a file's bytes in whatever encoding they have. At most 32 MB and a million nodes.
    pub fn parse(bytes: &[u8]) -> Result<Self, SgfError> {
        if bytes.len() > MAX_BYTES { Err(SgfError::TooLarge) } else { decode::read(bytes) }
    }

    /// As [`Self::parse`], reading no more than the limit.
    pub fn from_reader(source: impl Read) -> Result<Self, SgfError> {
        let mut bytes = Vec::new();
        source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Self::parse(&bytes)
    }

    /// The root of each game.
    pub fn games(&self) -> &[NodeId] {
        &self.roots
    }

    /// The root of the first game.
    pub fn root(&self) -> NodeId {
        self.roots[0]
    }

    /// The first game's nodes, taking the first variation at every fork.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(self.root()), |&id| self.node(id).children.first().copied())
    }

    /// A node.
    ///
    /// # Panics
    /// May panic if `id` is from another record, as may the other methods that take one.
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }

    /// A node, to change its properties.
    pub fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0]
    }

    /// Adds an empty node as the last variation after `parent`.
    pub fn add_child(&mut self, parent: NodeId) -> NodeId {
        let child = NodeId(self.nodes.len());
        self.nodes[parent.0].children.push(child);
        self.nodes.push(Node::default());
        child
    }
}

impl Node {
    /// The nodes that follow; the first is the main line.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }

    /// Each value with its property's name, in order. Values are as written, escapes included.
    pub fn properties(&self) -> impl Iterator<Item = (&str, &str)> {
        self.values.iter().map(|(name, value)| (&**name, &**value))
    }

    /// The values of a property as written, escapes included.
    pub fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.properties().filter(move |property| property.0 == name).map(|property| property.1)
    }

    /// The first value of a property as text: escapes resolved, and line ends as `\n`.
    pub fn text(&self, name: &str) -> Option<String> {
        let raw = self.values(name).next()?.replace("\r\n", "\n").replace("\n\r", "\n").replace('\r', "\n");
        let (mut text, mut characters) = (String::new(), raw.chars());
        while let Some(character) = characters.next() {
            text.extend(if character == '\\' {
                characters.next().filter(|&next| next != '\n')
            } else {
                Some(character)
            });
        }
        Some(text)
    }

    /// Adds a value to a property, escaping it. Only the capital letters of `name` count; with none, nothing is added.
    pub fn add(&mut self, name: &str, text: &str) {
        let name: String = name.chars().filter(char::is_ascii_uppercase).collect();
        if !name.is_empty() {
            self.values.push((name.into(), escape(text).into()));
        }
    }

    /// Removes all the values of a property.
    pub fn remove(&mut self, name: &str) {
        self.values.retain(|(known, _)| **known != *name);
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.values(name).next().is_some()
    }

    /// Adds a paragraph to the comment, leaving what is there as it was written.
    pub(crate) fn append_comment(&mut self, text: &str) {
        match self.values.iter_mut().rfind(|(name, _)| &**name == "C") {
            Some((_, comment)) => *comment = format!("{comment}\n\n{}", escape(text)).into(),
            None => self.add("C", text),
        }
    }
}

fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}
