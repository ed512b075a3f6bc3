//! The manual's list of keys, which is written from the table.

use std::fmt::Write;

use super::config::{Config, Protocol};
use super::key::{Key, Kind, Scope};
use super::table::SECTIONS;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/katago-settings.md");
/// The page's own text ends with this line.
const MARK: &str = "<!-- The rest is written from src/katago/table.rs. -->\n";

fn list() -> String {
    let mut list = String::new();
    for section in SECTIONS {
        _ = writeln!(list, "\n## {}\n", section.title);
        if matches!(section.keys[0].kind, Kind::Works { .. }) {
            list += "| key | default | where | meaning |\n| --- | --- | --- | --- |\n";
            list.extend(section.keys.iter().filter_map(working_row));
        } else {
            list += "| keys | why |\n| --- | --- |\n";
            list.extend(section.keys.chunk_by(|a, b| a.note == b.note).map(idle_row));
        }
    }
    list
}

fn working_row(key: &Key) -> Option<String> {
    let Kind::Works { scope, get, .. } = key.kind else {
        return None;
    };
    let (name, note) = (key.name, key.note);
    let default = default(scope, get);
    Some(format!(
        "| `{name}` | {default} | {} | {note} |\n",
        place(scope)
    ))
}

fn default(scope: Scope, get: fn(&Config) -> String) -> String {
    let shown = |mut config: Config| {
        // The default number of threads is the machine's, so it is left out.
        let usual = get(&config);
        config.search_threads = Some(0);
        let is_endless = usual.parse().is_ok_and(|limit: f64| limit > 1e15);
        if is_endless {
            "no limit".to_owned()
        } else if get(&config) == usual {
            usual
        } else {
            String::new()
        }
    };
    let in_gtp = shown(Config::katago_gtp());
    let in_json = shown(Config::katago_analysis());
    if !scope.includes(Protocol::Gtp) {
        in_json
    } else if !scope.includes(Protocol::Json) || in_gtp == in_json {
        in_gtp
    } else {
        format!("{in_gtp}; {in_json}")
    }
}

fn place(scope: Scope) -> &'static str {
    match scope {
        Scope::Both => "both",
        Scope::Gtp => "`gtp`",
        Scope::Json => "`analysis`",
        Scope::Start => "start",
        Scope::GtpStart => "start of `gtp`",
        Scope::JsonStart => "start of `analysis`",
        Scope::GtpAndStart => "`gtp`, start of `analysis`",
    }
}

fn idle_row(keys: &[Key]) -> String {
    let entry = |key: &Key| match key.kind {
        Kind::Unused { usual: Some(usual) } => format!("`{}` ({usual})", key.name),
        _ => format!("`{}`", key.name),
    };
    let entries: Vec<String> = keys.iter().map(entry).collect();
    format!("| {} | {} |\n", entries.join(", "), keys[0].note)
}

#[test]
fn the_manual_lists_the_keys_of_the_table() {
    let page = std::fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    let (own_text, listed) = page.split_once(MARK).unwrap();
    if std::env::var_os("GO_WRITE_MANUAL").is_some() {
        std::fs::write(PAGE, [own_text, MARK, &list()].concat()).unwrap();
    } else {
        assert!(listed == list(), "run this test with GO_WRITE_MANUAL=1");
    }
}
