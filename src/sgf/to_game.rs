//! Replays a record's main line.

use super::point::{read_move, read_points};
use super::{Node, NodeId, Record, SgfError, ending, excerpt};
use crate::board::{ByColor, Color, IllegalMove, PointSet};
use crate::game::{Event, Game, GameError, Settings};

impl Record {
    /// The first game's main line, in free play under simple ko, with its result if the record says how it ended.
    ///
    /// Komi and rules come from `defaults` where the record has none that can be trusted. A counted result is only
    /// taken over together with its territory marks.
    pub fn to_game(&self, defaults: Settings) -> Result<Game, SgfError> {
        self.replay(defaults, None).map(|(game, _)| game)
    }

    /// The game up to the position before move number `stop`, and the node of each of its moves.
    pub(crate) fn replay(&self, defaults: Settings, stop: Option<usize>) -> Result<(Game, Vec<NodeId>), SgfError> {
        let (mut game, mut move_nodes) = (Game::new(self.settings(defaults)?), Vec::new());
        let has_handicap = self.declared_handicap() >= 2;
        for id in self.main_line() {
            let node = self.node(id);
            set_up(&mut game, node, has_handicap, move_nodes.len() + 1)?;
            for (name, value) in node.properties() {
                let Some(color) = Color::BOTH.into_iter().find(|color| color.letter() == name) else { continue };
                if stop.is_some_and(|stop| move_nodes.len() + 1 >= stop) {
                    return Ok((game, move_nodes));
                }
                move_nodes.push(id);
                play(&mut game, color, value, move_nodes.len())?;
            }
            ending::read_dispute(&mut game, node);
        }
        ending::read(self, &mut game);
        Ok((game, move_nodes))
    }
}

fn play(game: &mut Game, color: Color, value: &str, number: usize) -> Result<(), SgfError> {
    let property = || format!("{}[{}]", color.letter(), excerpt(value));
    let choice =
        read_move(value, game.settings().size).ok_or_else(|| SgfError::OffBoard { number, property: property() })?;
    let played = match game.play(color, choice) {
        // A record is what happened, even a ko retaken at once. An empty set-up lifts the ban.
        Err(GameError::Illegal(IllegalMove::Ko(_))) => {
            let lift = Event::Setup { black: Vec::new(), white: Vec::new(), empty: Vec::new(), turn: color };
            game.apply(lift).and_then(|()| game.play(color, choice))
        }
        other => other,
    };
    played.map_err(|cause| SgfError::Illegal { number, property: property(), cause })
}

fn set_up(game: &mut Game, node: &Node, has_handicap: bool, number: usize) -> Result<(), SgfError> {
    if !["AB", "AW", "AE", "PL"].into_iter().any(|name| node.has(name)) {
        return Ok(());
    }
    let board = game.board();
    let points = |name: &'static str| {
        let off_board = |value| SgfError::OffBoard { number, property: format!("{name}[{}]", excerpt(value)) };
        read_points(node, name, board.size()).map_err(off_board)
    };
    let (black, white, erased) = (points("AB")?, points("AW")?, points("AE")?);
    let wanted = ByColor {
        black: (board.stone_set(Color::Black) | black) - white - erased,
        white: ((board.stone_set(Color::White) - black) | white) - erased,
    };
    let stones = ByColor::from_fn(|color| wanted[color] - board.smothered(wanted));
    let added = ByColor::from_fn(|color| (stones[color] - board.stone_set(color)).to_vec());
    let empty: PointSet = board.occupied() - stones.black - stones.white;

    let named_turn = node.text("PL").and_then(|turn| turn.trim().replace('1', "B").replace('2', "W").parse().ok());
    let is_handicap = has_handicap && board.occupied().is_empty() && added.white.is_empty() && added.black.len() >= 2;
    let event = if is_handicap && named_turn != Some(Color::Black) {
        Event::Handicap { stones: added.black }
    } else if stones != board.stone_sets() || named_turn.is_some_and(|turn| turn != game.turn()) {
        Event::Setup {
            black: added.black,
            white: added.white,
            empty: empty.to_vec(),
            turn: named_turn.unwrap_or(game.turn()),
        }
    } else {
        return Ok(());
    };
    game.apply(event).map_err(|cause| SgfError::Illegal { number, property: "set-up".to_owned(), cause })
}
