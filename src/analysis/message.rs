//! A line of input, as what it asks for.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::backlog::{AdmittedQuery, Backlog};
use super::fields::{Complaint, Fields};
use super::query::AnalysisQuery;
use super::values::{count, list, text};
use crate::katago::Config;
use crate::lines::without_byte_order_mark;

pub(super) const MAX_LINE_BYTES: usize = 4 << 20;
/// Ids and actions are echoed, so they must be small.
const MAX_ECHO_BYTES: usize = 1 << 16;
const MAX_TURN_NUMBER: usize = i32::MAX as usize;
const UNKNOWN_ACTION: &str =
    "The action must be terminate, terminate_all, query_version, query_models or clear_cache";

type Object = Map<String, Value>;

pub(super) enum Message {
    Query(Arc<AdmittedQuery>),
    Action {
        action: ServerAction,
        /// The line as it came, which is echoed as the reply.
        request: Object,
    },
    /// The line to answer with.
    Refusal(Value),
}

pub(super) enum ServerAction {
    Terminate(TurnFilter),
    QueryVersion,
    QueryModels,
    ClearCache,
}

/// The turns that a `terminate` or a `terminate_all` is meant for.
pub(super) struct TurnFilter {
    /// With none, those of every query.
    query_id: Option<String>,
    /// With none, every turn.
    turns: Option<Vec<usize>>,
}

impl TurnFilter {
    fn read(query_id: Option<String>, fields: &mut Fields) -> Result<Self, Complaint> {
        let read_turn = |value: &Value| count(value, 0..=MAX_TURN_NUMBER);
        let turns = fields.optional("turnNumbers", |value| list(value, read_turn))?;
        Ok(Self { query_id, turns })
    }

    pub fn matches(&self, query_id: &str, turn: usize) -> bool {
        let is_of_query = self.query_id.as_ref().is_none_or(|id| id == query_id);
        is_of_query
            && self
                .turns
                .as_ref()
                .is_none_or(|turns| turns.contains(&turn))
    }
}

pub(super) struct MessageReader {
    /// What a query's own settings start from.
    defaults: Config,
    backlog: Backlog,
}

impl MessageReader {
    pub fn new(defaults: Config) -> Self {
        Self {
            defaults,
            backlog: Backlog::default(),
        }
    }

    /// None for an empty line.
    pub fn read(&self, line: &[u8]) -> Option<Message> {
        if line.len() > MAX_LINE_BYTES {
            let megabytes = MAX_LINE_BYTES >> 20;
            let cause = format!("A line may be at most {megabytes} MB long");
            return Some(refuse_line(&cause));
        }
        let line = without_byte_order_mark(line).trim_ascii();
        if line.is_empty() {
            return None;
        }
        if self.defaults.log.has_requests {
            tracing::info!("Request: {}", String::from_utf8_lossy(line));
        }
        Some(match serde_json::from_slice(line) {
            Ok(Value::Object(request)) => self.read_request(request, line.len()),
            Ok(_) => refuse_line("The line is not a JSON object"),
            Err(cause) => refuse_line(&format!("The line is not JSON: {cause}")),
        })
    }

    fn read_request(&self, request: Object, line_bytes: usize) -> Message {
        let id = match request.get("id") {
            Some(Value::String(id)) if id.len() <= MAX_ECHO_BYTES => id.clone(),
            _ => {
                let cause =
                    format!("A request needs a string \"id\" of at most {MAX_ECHO_BYTES} bytes");
                return refuse_line(&cause);
            }
        };
        let message = if request.contains_key("action") {
            read_action(request, line_bytes)
        } else {
            self.read_query(&id, request, line_bytes)
        };
        message.unwrap_or_else(|complaint| Message::Refusal(complaint.as_error(&id)))
    }

    fn read_query(
        &self,
        id: &str,
        mut request: Object,
        line_bytes: usize,
    ) -> Result<Message, Complaint> {
        request.remove("id");
        let query = AnalysisQuery::read(id.to_owned(), Fields::new(request), &self.defaults)?;
        Ok(Message::Query(self.backlog.admit(query, line_bytes)?))
    }
}

fn read_action(request: Object, line_bytes: usize) -> Result<Message, Complaint> {
    if line_bytes > MAX_ECHO_BYTES {
        let cause = format!("An action may be at most {MAX_ECHO_BYTES} bytes long");
        return Ok(refuse_line(&cause));
    }
    let mut fields = Fields::new(request.clone());
    let action = match request.get("action").and_then(Value::as_str) {
        Some("terminate") => {
            let id = fields.required("terminateId", |value| text(value).map(str::to_owned))?;
            ServerAction::Terminate(TurnFilter::read(Some(id), &mut fields)?)
        }
        Some("terminate_all") => ServerAction::Terminate(TurnFilter::read(None, &mut fields)?),
        Some("query_version") => ServerAction::QueryVersion,
        Some("query_models") => ServerAction::QueryModels,
        Some("clear_cache") => ServerAction::ClearCache,
        _ => return Ok(refuse_line(UNKNOWN_ACTION)),
    };
    Ok(Message::Action { action, request })
}

/// For a fault of the line as a whole, which names no id and no field.
fn refuse_line(cause: &str) -> Message {
    Message::Refusal(json!({ "error": cause }))
}
