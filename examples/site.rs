//! What a Go site does with the library: a whole timed game with no bot and no network, stored
//! after every action.
//!
//! Run it with `cargo run --example site`.

use std::time::{Duration, SystemTime};

use go_gtp::board::Color::{Black, White};
use go_gtp::board::{Move, Size};
use go_gtp::game::{Game, GameError, Player, Settings, TimeControl, Timestamp};
use go_gtp::score::FinalPosition;
use go_gtp::sgf::Record;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// Two walls, and a white stone at B4 behind Black's. The second E7 is refused.
const MOVES: &str = "D4 E4 D3 E3 D5 E5 D6 E6 D2 E2 D1 E1 D7 E7 E7 pass B4 pass pass";

/// Stands in for a site's database, which needs only one string for a game.
struct Site {
    log: String,
}

impl Site {
    fn game(&self) -> Outcome<Game> {
        Ok(Game::from_json(&self.log)?)
    }

    /// One request from a player: load the game, look at the clock, try the action, and store
    /// the game. A refused action changes nothing.
    fn request<T>(
        &mut self,
        action: impl FnOnce(&mut Game) -> Result<T, GameError>,
    ) -> Outcome<()> {
        let mut game = self.game()?;
        // The system's clock may be set back, and the game's may not.
        let now = Timestamp::from(SystemTime::now());
        let now = game.latest_time().map_or(now, |latest| latest.max(now));
        game.enforce_deadline(now);
        if let Err(refusal) = action(&mut game.at(now)) {
            println!("refused: {refusal}");
        }
        self.log = game.to_json();
        Ok(())
    }
}

/// What a site can show while the players mark: the seki that it suggests, and the count so far.
fn show_preview(game: &Game) -> Outcome<()> {
    let marking = game.marking().ok_or("play should have stopped")?;
    let dead = marking.dead_points();
    let seki = FinalPosition::new(game.board(), &dead).suggest_seki();
    let preview = game.count(&dead, &seki).short_form();
    println!("dead {dead:?}, suggested seki {seki:?}, preview {preview}");
    Ok(())
}

fn main() -> Outcome<()> {
    let game = Game::new(Settings::new(Size::new(7)?));
    let mut site = Site {
        log: game.to_json(),
    };
    let control = TimeControl::fischer(Duration::from_secs(300), Duration::from_secs(10));
    site.request(|game| game.set_player(Black, Player::new("Ann", "12k")))?;
    site.request(|game| game.start_clocks(control))?;

    site.request(|game| game.play(Black, Move::Pass))?;
    site.request(|game| game.take_back(1))?;
    for word in MOVES.split(' ') {
        let choice = word.parse()?;
        site.request(|game| game.play(game.turn(), choice))?;
    }
    println!("waiting for: {}", site.game()?.phase());

    // This is refused too: White cannot answer before Black has proposed.
    site.request(|game| game.accept(White))?;

    let invader = "B4".parse()?;
    site.request(|game| game.toggle_dead(Black, invader))?;
    show_preview(&site.game()?)?;
    site.request(|game| game.done(Black))?;
    site.request(|game| game.accept(White))?;

    let game = site.game()?;
    let result = game.result().ok_or("the game should be over")?;
    println!("{}", game.board());
    println!("{result}");
    println!("{}", serde_json::to_string(&result)?);
    println!("{}", Record::from_game(&game));
    Ok(())
}
