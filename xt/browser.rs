//! The review page and a pupil's index in a real browser. Runs when `GO_CHROMIUM` is `1` or its
//! path, and needs Node.js.
//!
//! This writes the pages, and `node/review-page.js` uses them. Most of its checks need known
//! figures, so one page has staged findings. The others are just as the program writes them.

mod support;

use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::ensure;
use go_gtp::board::Color;
use go_gtp::bot::Bot;
use go_gtp::game::Settings;
use go_gtp::report::ReviewReport;
use go_gtp::review::{Review, ReviewOptions};
use go_gtp::sgf::Record;
use serde_json::{Value, json};

/// Each page's name, its record, and the flags of its review.
const REAL_PAGES: [(&str, &str, &str); 8] = [
    (
        "markup",
        "(;SZ[9]PB[</script><img src=x onerror=alert(1)>]EV[<!--<script>];B[ee];W[cc];B[gc];W[dg]
          ;B[fg];W[ce];B[ia]C[<b>oops</b>];W[eb])",
        "",
    ),
    (
        "one-each",
        "(;SZ[9];B[ee];W[aa];B[ii];W[cc];B[ia];W[gc])",
        "--top 1",
    ),
    ("one-color", "(;SZ[9];B[ee];W[aa];B[eg])", "--color black"),
    (
        "part",
        "(;SZ[13:7];B[dd];W[aa];B[jd];W[gd];B[ge];W[fd])",
        "--moves 5-6",
    ),
    (
        "handicap",
        "(;SZ[19]KM[0.5]RU[AGA];B[dd];B[pd];B[dp];B[pp];B[jj];W[nc];B[pf])",
        "",
    ),
    (
        "handicap-with-passes",
        "(;SZ[19]KM[0.5]RU[AGA];B[dd];W[];B[pp];W[];B[dp];W[nc];B[pf])",
        "",
    ),
    (
        "declared-handicap",
        "(;SZ[9]HA[2];B[gc];B[cg];W[gg];B[cc])",
        "",
    ),
    (
        "problem",
        "(;SZ[19]AW[ab:db][da]AB[ac:ec][ea][eb];B[aa];W[ba])",
        "",
    ),
];

/// White's stone on A9 is in atari from move 3 on, White may never play on J9 from move 5 on, and
/// rows 1, 2 and 5 stay empty.
const STAGED_GAME: &str = "(;SZ[9]KM[5.5]RU[Chinese]PB[Ben]BR[7k]PW[Ann]RE[W+R]
    ;B[ba];W[aa];B[ha];W[bf];B[ib];W[cf];B[cc];W[df];B[dc];W[ef];B[ec]C[A8 was the move.];W[ff]
    ;B[fc];W[gf];B[gc];W[hf];B[cd];W[cg];B[dd];W[dg];B[ed];W[eg];B[fd];W[fg];B[gd];W[gg])";
/// The numbers of the staged mistakes with their losses. White's come after the joint ten.
const STAGED_MISTAKES: [(usize, f32); 12] = [
    (11, 85.0),
    (3, 20.0),
    (19, 18.0),
    (7, 16.0),
    (23, 14.0),
    (9, 12.0),
    (15, 11.0),
    (25, 10.0),
    (13, 9.0),
    (21, 8.0),
    (18, 3.5),
    (8, 2.0),
];
const JOINT_MISTAKES: usize = 10;

/// One player's games, by file. The names need escapes in a link and in a page, and one has no
/// place to break a line.
const PUPIL_GAMES: [(&str, &str); 2] = [
    (
        "round #1 50%.sgf",
        "PB[Ann]PW[<img src=x onerror=alert(1)>]DT[2024-03-09]",
    ),
    (
        "later.sgf",
        "PW[Ann]PB[AVeryLongNameThatHasNoPlaceToBreakAndIsFarWiderThanAnyPhone]DT[2024-04-09]",
    ),
];
/// Long enough for a dot in the chart. Each side wastes moves in the corners.
const PUPIL_MOVES: &str = ";B[ee];W[aa];B[ii];W[cg];B[ia];W[ai];B[gc];W[dg];B[cc];W[gg];B[cf];W[bf]
    ;B[ce];W[eh];B[ge];W[fg];B[bd];W[hf];B[he];W[be]";

fn main() -> ExitCode {
    support::run_if_set(
        "GO_CHROMIUM",
        &[("the_review_page_serves_its_reader", review_page)],
    )
}

fn review_page() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    for (name, record, flags) in REAL_PAGES {
        write_real_page(folder.path(), name, record, flags)?;
    }
    write_pupil(folder.path())?;
    std::fs::write(folder.path().join("staged.html"), staged_page()?)?;
    support::node(
        "review-page.js",
        &[
            &support::program("GO_CHROMIUM", "chromium")?,
            &folder.path().to_string_lossy(),
        ],
    )
}

fn write_real_page(folder: &Path, name: &str, record: &str, flags: &str) -> anyhow::Result<()> {
    std::fs::write(folder.join("game.sgf"), record)?;
    run_review(folder, &format!("game.sgf --html {name}.html {flags}"))
}

fn write_pupil(folder: &Path) -> anyhow::Result<()> {
    let games = folder.join("games");
    std::fs::create_dir(&games)?;
    for (file, facts) in PUPIL_GAMES {
        std::fs::write(games.join(file), format!("(;SZ[9]{facts}{PUPIL_MOVES})"))?;
    }
    run_review(folder, "games --player Ann --html pupil")
}

/// With the embedded network, whatever the user has fetched.
fn run_review(folder: &Path, arguments: &str) -> anyhow::Result<()> {
    let review = Command::new(env!("CARGO_BIN_EXE_go-gtp"))
        .args(["review", "--visits", "4"])
        .args(arguments.split_whitespace())
        .env("GO_GTP_NETWORKS", folder.join("no networks"))
        .current_dir(folder)
        .output()?;
    ensure!(
        review.status.success(),
        "{}",
        String::from_utf8_lossy(&review.stderr)
    );
    Ok(())
}

/// Reviews a game, and replaces the mistakes in the review's stored form.
fn staged_page() -> anyhow::Result<String> {
    let record = Record::parse(STAGED_GAME.as_bytes())?;
    let game = record.to_game(Settings::default())?;
    let mut options = ReviewOptions::default();
    options.visits = Some(1);
    options.mistakes = 0;
    let review = Review::new(&Bot::default(), &game, &options);

    let mut stored = serde_json::to_value(&review)?;
    let mistakes = STAGED_MISTAKES.map(|(number, loss)| staged_mistake(&review, number - 1, loss));
    let indices = STAGED_MISTAKES.map(|(number, _)| number - 1);
    stored["details"] = json!(mistakes);
    stored["mistakes"] = json!(indices[..JOINT_MISTAKES]);
    stored["to_study"] = json!(indices[..1]);
    stored["network"] = json!("staged-net");
    let review: Review = serde_json::from_value(stored)?;
    Ok(ReviewReport::new(&record, &review)?.html())
}

/// The other moves are out of order, with a blunder first and a good move last.
fn staged_mistake(review: &Review, index: usize, loss: f32) -> Value {
    let (mover, played) = review.moves[index];
    let (sign, better) = match mover {
        Color::Black => (1.0, "A8 B5 C5 D5"),
        Color::White => (-1.0, "E5 B5"),
    };
    let line = |moves: &str, loss: f32| {
        json!({
            "moves": moves.split(' ').collect::<Vec<_>>(),
            "black_lead": -sign * loss,
            "ownership": vec![sign; review.settings.size.area()],
        })
    };
    json!({
        "index": index,
        "loss": loss,
        "played": line(&format!("{played} A5"), loss),
        "better": line(better, 0.0),
        "others": [line("A1 B5", 34.0), line("B1 B5", 2.5), line("C1 B5", 3.0), line("D1 B5", 0.3)],
        "reason": { "kind": "missed_capture", "sentence": "leaves the stone at A9", "stones": ["A9"] },
    })
}
