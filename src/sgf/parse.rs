//! The grammar, with the leniency that real files need. There is no Go in it.

use super::{MAX_NODES, Node, NodeId, Record, SgfError, excerpt};

/// How far past a doubtful `]` to look for the real end of a value.
const LOOK_AHEAD: usize = 4096;
const MAX_NAME: usize = 64;

pub(super) struct Parsed {
    pub record: Record,
    /// The number of brackets without a partner, which a wrong encoding raises.
    pub faults: usize,
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    parsed: Parsed,
}

pub(super) fn parse(text: &str) -> Result<Parsed, SgfError> {
    let mut parser =
        Parser { text, at: 0, parsed: Parsed { record: Record { nodes: Vec::new(), roots: Vec::new() }, faults: 0 } };
    while let Some(start) = parser.next_game() {
        parser.at = start;
        match parser.game() {
            // What follows a whole game is skipped if it is not another.
            Err(SgfError::Truncated(_)) if parser.parsed.record.roots.len() > 1 => break,
            outcome => outcome?,
        }
    }
    if parser.parsed.record.roots.is_empty() { Err(SgfError::NoGame) } else { Ok(parser.parsed) }
}

/// Whether the text begins with a property's name and its opening bracket.
fn starts_property(text: &[u8]) -> bool {
    let letters = text.iter().take(MAX_NAME).take_while(|byte| byte.is_ascii_alphabetic()).count();
    text[..letters].iter().any(u8::is_ascii_uppercase) && text[letters..].trim_ascii_start().starts_with(b"[")
}

impl Parser<'_> {
    fn rest(&self) -> &[u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// The next parenthesis that opens a game, as opposed to one in a message around it.
    fn next_game(&self) -> Option<usize> {
        let opens_game = |&at: &usize| {
            let inside = self.text.as_bytes()[at + 1..].trim_ascii_start();
            match inside.strip_prefix(b";").map(<[u8]>::trim_ascii_start) {
                Some([] | [b';' | b'(' | b')', ..]) => true,
                Some(node) => starts_property(node),
                None => {
                    starts_property(inside) && inside.iter().find(|byte| !byte.is_ascii_alphabetic()) == Some(&b'[')
                }
            }
        };
        let mut parentheses = self.text[self.at..].match_indices('(').map(|(at, _)| self.at + at);
        let first_game = self.parsed.record.roots.is_empty();
        let loosely = || self.text.find("(;").filter(|&at| first_game && self.text[at..].contains('['));
        parentheses.find(opens_game).or_else(loosely)
    }

    fn game(&mut self) -> Result<(), SgfError> {
        // The node before each open parenthesis, the latest node, and whether properties still go into that.
        let (mut forks, mut latest, mut is_open) = (Vec::new(), None, false);
        let mut name = String::new();
        while let Some(&byte) = self.rest().first() {
            self.at += 1;
            match byte {
                b'(' if forks.len() >= MAX_NODES => return Err(SgfError::TooManyNodes),
                b'(' => forks.push(latest),
                b')' => latest = forks.pop().flatten(),
                b';' => latest = Some(self.add_node(latest)?),
                b']' => self.parsed.faults += 1,
                b'[' => {
                    let value = self.value().ok_or_else(|| SgfError::Truncated(excerpt(&name)))?;
                    if !name.is_empty() {
                        let node = latest.filter(|_| is_open).map_or_else(|| self.add_node(latest), Ok)?;
                        self.parsed.record.nodes[node.0].values.push((name.as_str().into(), value.into()));
                        (latest, is_open) = (Some(node), true);
                    }
                }
                _ if byte.is_ascii_alphabetic() => {
                    self.at -= 1;
                    let letters = self.rest().iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
                    name = self.text[self.at..][..letters]
                        .chars()
                        .filter(char::is_ascii_uppercase)
                        .take(MAX_NAME)
                        .collect();
                    self.at += letters;
                }
                _ => {}
            }
            if matches!(byte, b'(' | b')' | b';') {
                is_open = byte == b';';
                name.clear();
            }
            if forks.is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn add_node(&mut self, parent: Option<NodeId>) -> Result<NodeId, SgfError> {
        let record = &mut self.parsed.record;
        if record.nodes.len() >= MAX_NODES {
            return Err(SgfError::TooManyNodes);
        }
        Ok(parent.map(|parent| record.add_child(parent)).unwrap_or_else(|| {
            record.roots.push(NodeId(record.nodes.len()));
            record.nodes.push(Node::default());
            NodeId(record.nodes.len() - 1)
        }))
    }

    /// Reads to the end of a value, escaping any `]` that should have been.
    fn value(&mut self) -> Option<String> {
        let (mut value, mut start, mut unclosed) = (String::new(), self.at, 0_usize);
        loop {
            let byte = *self.rest().first()?;
            self.at += 1;
            match byte {
                b'\\' => {
                    unclosed = unclosed.saturating_sub(usize::from(*self.rest().first()? == b']'));
                    self.at += 1;
                }
                b'[' => unclosed += 1,
                b']' => {
                    value += &self.text[start..self.at - 1];
                    if unclosed == 0 || !self.value_goes_on() {
                        self.parsed.faults += unclosed;
                        return Some(value);
                    }
                    value += "\\]";
                    (start, unclosed) = (self.at, unclosed - 1);
                }
                _ => {}
            }
        }
    }

    /// After a `]` that closes a `[` inside a value, as in chat from `name [5k]: hello`.
    fn value_goes_on(&self) -> bool {
        let rest = self.rest()[..self.rest().len().min(LOOK_AHEAD)].trim_ascii_start();
        if matches!(rest, [] | [b'[' | b';' | b'(' | b')', ..]) || starts_property(rest) {
            return false;
        }
        let next_end = rest.iter().position(|&byte| byte == b']');
        next_end.is_some_and(|end| !rest[..end].windows(2).any(|pair| pair[0].is_ascii_uppercase() && pair[1] == b'['))
    }
}
