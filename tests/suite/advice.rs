//! Advice takes the best network at hand, and whatever plays or counts does not.

use crate::folder::{Folder, Run};
use crate::helpers::WALLS;

/// Any network but the embedded one can stand in for the fetched one.
const OTHER_NETWORK: &[u8] = include_bytes!("../../src/net/human.bin");
const GAME: &str = "(;SZ[7];B[dd];W[aa];B[cc];W[gg])";
const REVIEW: &str = "review game.sgf --json --visits 2 --threads 1";
const PLAY: &str = "play --size 5 --level 7 --seed 1 --threads 1";

fn folder_with(network: Option<&[u8]>) -> Folder {
    let files = [("game.sgf", GAME), ("walls.sgf", WALLS), ("store/x", "")];
    let folder = Folder::with(&files);
    if let Some(network) = network {
        std::fs::write(folder.path("store/b10c384h6nbttflrs.bin.gz"), network).unwrap();
    }
    folder
}

fn run(folder: &Folder, arguments: &str, input: &str) -> Run {
    let mut command = folder.command(arguments);
    Run::of(command.env("GO_GTP_NETWORKS", folder.path("store")), input)
}

#[test]
fn a_review_takes_the_fetched_network_unless_told_otherwise() {
    let plain = run(&folder_with(None), REVIEW, "");
    assert_eq!(plain.err, "", "a pipe is not told how to fetch it");

    let folder = folder_with(Some(OTHER_NETWORK));
    // A file of the network's name is only meant if `--model` says so.
    std::fs::write(folder.path("b10c384"), "no network").unwrap();
    let fetched = run(&folder, REVIEW, "");
    assert!(fetched.succeeded, "{}", fetched.err);
    assert_ne!(
        fetched.json_lines()[0]["moves"],
        plain.json_lines()[0]["moves"]
    );
    assert_eq!(plain.json_lines()[0]["network"], "embedded");
    assert_eq!(fetched.json_lines()[0]["network"], "b10c384");
    let shown = run(&folder, "show game.sgf --visits 2", "");
    assert!(shown.out.contains("Network: b10c384."), "{}", shown.err);
    let opted_out = run(&folder, &format!("{REVIEW} --model embedded"), "");
    assert_eq!(opted_out.out, plain.out);
}

#[test]
fn hints_take_the_fetched_network_and_the_game_stays_the_same() {
    let input = "C3\nhint\nestimate\npass\n";
    let plain = run(&folder_with(None), PLAY, input).out;
    let fetched = run(&folder_with(Some(OTHER_NETWORK)), PLAY, input).out;
    assert!(plain.contains("Network: embedded."), "{plain}");
    assert!(fetched.contains("Network: b10c384."), "{fetched}");
    let without_hint = |text: &str| -> Vec<String> {
        let lines = text.lines().filter(|line| !line.starts_with("Try "));
        lines.map(str::to_owned).collect()
    };
    assert_eq!(without_hint(&plain), without_hint(&fetched));
}

#[test]
fn a_damaged_network_stops_advice_with_a_remedy_and_stops_nothing_else() {
    let folder = folder_with(Some(&OTHER_NETWORK[..1000]));
    for arguments in [REVIEW, "show game.sgf", "solve walls.sgf"] {
        let refused = run(&folder, arguments, "");
        assert!(!refused.succeeded);
        for part in ["is damaged", "networks fetch b10c384", "--model embedded"] {
            assert!(refused.err.contains(part), "{}", refused.err);
        }
    }
    assert!(run(&folder, "score walls.sgf", "").succeeded);

    let game = run(&folder, PLAY, "hint\nhint\n").out;
    assert_eq!(game.matches("is damaged").count(), 1, "{game}");
    assert_eq!(game.matches("Network: embedded.").count(), 2, "{game}");
}
