//! A game as a record.

use super::header::SUICIDE;
use super::node::{Node, NodeId};
use super::point::{write_move, write_points, write_size};
use super::tree::Record;
use super::{ending, marking, players, time};
use crate::board::{Board, Color, Size};
use crate::game::{Event, Game, Settings};

const PROGRAM: &str = concat!("go-gtp:", env!("CARGO_PKG_VERSION"));

impl Record {
    /// A record of the game with its players, its clocks (`TM`, `OT`, `BL`, `WL`), its result (`RE`)
    /// and agreed marks (`TB`, `TW`). It reads back the same, but for the clocks and for moves that
    /// were taken back, which only the game's log holds.
    pub fn from_game(game: &Game) -> Self {
        let mut record = Self::empty();
        let root = record.add_game();
        write_header(record.node_mut(root), game);
        let last = record.append_events(root, game, 0..game.events().len());
        ending::write(&mut record, last, game);
        record
    }

    /// Adds a game that is only a position, and returns its root.
    pub(crate) fn add_position(&mut self, board: &Board, turn: Color) -> NodeId {
        let root = self.add_game();
        let node = self.node_mut(root);
        write_format(node, board.size());
        write_points(node, "AB", board.stones(Color::Black), board.size());
        write_points(node, "AW", board.stones(Color::White), board.size());
        node.add("PL", turn.letter());
        root
    }

    /// Writes the game's events with these indices on from the node `last`, and returns the new
    /// last node.
    ///
    /// Each move and each set-up gets a node, except that a set-up which comes first goes into
    /// `last`. The steps of the marking go into the node before them.
    pub(super) fn append_events(
        &mut self,
        mut last: NodeId,
        game: &Game,
        indices: impl Iterator<Item = usize>,
    ) -> NodeId {
        for index in indices {
            let event = &game.events()[index];
            let needs_node = event.as_move().is_some() || (event.is_set_up() && index > 0);
            if needs_node {
                last = self.add_child(last);
            }
            write_event(self.node_mut(last), event, game.settings().size);
            if let (Some((mover, _)), Some(clocks)) = (event.as_move(), game.clocks_after(index)) {
                time::write_clock(self.node_mut(last), mover, clocks[mover]);
            }
        }
        last
    }
}

fn write_format(root: &mut Node, size: Size) {
    root.add("FF", "4");
    root.add("GM", "1");
    root.add("AP", PROGRAM);
    root.add("SZ", &write_size(size));
}

/// The komi and the rules.
pub(crate) fn write_terms(root: &mut Node, settings: Settings) {
    root.add("KM", &komi_text(settings));
    root.add("RU", &rules_text(settings));
}

fn write_header(root: &mut Node, game: &Game) {
    let settings = game.settings();
    write_format(root, settings.size);
    write_terms(root, settings);
    if settings.tolerates_suicide {
        root.add(SUICIDE, "");
    }
    if game.handicap() > 0 {
        root.add("HA", &game.handicap().to_string());
    }
    for color in Color::BOTH {
        players::write(root, color, game.player(color));
    }
    if let Some(control) = game.time_control() {
        time::write_control(root, control);
    }
}

fn write_event(node: &mut Node, event: &Event, size: Size) {
    match event {
        Event::Play { color, at } => node.add(color.letter(), &write_move(*at, size)),
        Event::Handicap { stones } => write_points(node, "AB", stones.iter().copied(), size),
        Event::Setup {
            black,
            white,
            empty,
            turn,
        } => {
            write_points(node, "AB", black.iter().copied(), size);
            write_points(node, "AW", white.iter().copied(), size);
            write_points(node, "AE", empty.iter().copied(), size);
            node.add("PL", turn.letter());
        }
        _ => marking::write(node, event, size),
    }
}

/// The value of `KM`. It always has a decimal point, so that a large komi is not taken for
/// hundredths.
pub(super) fn komi_text(settings: Settings) -> String {
    format!("{:.1}", f64::from(settings.komi))
}

/// The value of `RU`, spelt as other programs expect where there is a custom.
pub(super) fn rules_text(settings: Settings) -> String {
    let name = settings.rules_name();
    let spelling = match name.as_str() {
        "japanese" => "Japanese",
        "chinese" => "Chinese",
        "aga" => "AGA",
        "new-zealand" => "NZ",
        "tromp-taylor" => "Tromp-Taylor",
        "ing" => "GOE",
        other => other,
    };
    spelling.to_owned()
}
