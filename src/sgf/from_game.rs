//! A game as a record.

use super::header::SUICIDE;
use super::point::{write_move, write_points, write_size};
use super::{Record, ending, marking};
use crate::game::{Event, Game};

impl Record {
    /// A record of the game with its result (`RE`) and agreed marks (`TB`, `TW`), which reads back the same.
    pub fn from_game(game: &Game) -> Self {
        let (settings, mut record) = (game.settings(), Self::empty());
        let (root, size, rules) = (record.add_game(), settings.size, settings.rules_name());
        // With a decimal point, no reader takes a large komi for hundredths.
        let komi = format!("{:.1}", f64::from(settings.komi));
        let program = concat!("go-gtp:", env!("CARGO_PKG_VERSION"));
        for (name, value) in [
            ("FF", "4"),
            ("GM", "1"),
            ("AP", program),
            ("SZ", &write_size(size)),
            ("KM", &komi),
            ("RU", sgf_name(&rules)),
        ] {
            record.node_mut(root).add(name, value);
        }
        if settings.tolerates_suicide {
            record.node_mut(root).add(SUICIDE, "");
        }
        if game.handicap() > 0 {
            record.node_mut(root).add("HA", &game.handicap().to_string());
        }

        let mut last = root;
        for (index, event) in game.events().iter().enumerate() {
            let is_setup = matches!(event, Event::Handicap { .. } | Event::Setup { .. });
            if matches!(event, Event::Play { .. }) || (is_setup && index > 0) {
                last = record.add_child(last);
            }
            let node = record.node_mut(last);
            match event {
                Event::Play { color, at } => node.add(color.letter(), &write_move(*at, size)),
                Event::Handicap { stones } => write_points(node, "AB", stones.iter().copied(), size),
                Event::Setup { black, white, empty, turn } => {
                    for (name, points) in [("AB", black), ("AW", white), ("AE", empty)] {
                        write_points(node, name, points.iter().copied(), size);
                    }
                    node.add("PL", turn.letter());
                }
                _ => marking::write(node, event, size),
            }
        }
        ending::write(&mut record, last, game);
        record
    }
}

/// The standard's spelling, where it has one.
fn sgf_name(rules: &str) -> &str {
    match rules {
        "japanese" => "Japanese",
        "chinese" => "Chinese",
        "aga" => "AGA",
        "new-zealand" => "NZ",
        "tromp-taylor" => "Tromp-Taylor",
        "ing" => "GOE",
        other => other,
    }
}
