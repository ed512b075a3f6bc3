//! The bot's moves. Every command that asks for one comes to [`generate`].

use std::ops::ControlFlow;
use std::time::Duration;

use crate::board::Color;
use crate::bot::{Circumstances, DeadStones, Decision, SearchState, allowance};
use crate::gtp::call::{Call, Reply};
use crate::gtp::controller::Controller;
use crate::gtp::info::InfoOptions;
use crate::gtp::move_report::MoveReport;
use crate::gtp::session::Session;
use crate::platform::{self, Instant};
use crate::search::{Analysis, Detail, Search};

/// A search that can be cancelled keeps its batches this short. The embedded network's are shorter
/// anyway, so it finds the same move as for `genmove`.
const TIME_TO_CANCEL: Duration = Duration::from_millis(250);

/// What becomes of the move that is found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Play,
    Suggest,
    /// Any line of input ends the search, and there is then no move.
    SuggestUnlessCancelled,
}

/// What a command asks of the bot.
pub struct MoveRequest<'a> {
    pub color: Color,
    pub purpose: Purpose,
    pub dead_stones: DeadStones,
    /// With some, `info` lines report on the search.
    pub info: Option<&'a InfoOptions>,
}

impl MoveRequest<'_> {
    pub fn new(color: Color, purpose: Purpose) -> Self {
        Self {
            color,
            purpose,
            dead_stones: DeadStones::MayStay,
            info: None,
        }
    }
}

pub fn genmove(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let request = MoveRequest::new(call.last()?, Purpose::Play);
    generate(session, &request, call.controller)
}

/// KGS asks for this once the players disagree on the dead stones.
pub fn genmove_cleanup(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let mut request = MoveRequest::new(call.last()?, Purpose::Play);
    request.dead_stones = DeadStones::MustGo;
    generate(session, &request, call.controller)
}

pub fn search(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let request = MoveRequest::new(call.last()?, Purpose::Suggest);
    generate(session, &request, call.controller)
}

pub fn search_cancellable(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let request = MoveRequest::new(call.last()?, Purpose::SuggestUnlessCancelled);
    generate(session, &request, call.controller)
}

/// Has the bot decide on a move, and plays it if that is the purpose. The reply is the move,
/// `resign` or `cancelled`.
pub fn generate(
    session: &mut Session,
    request: &MoveRequest<'_>,
    controller: &mut dyn Controller,
) -> Reply {
    session.check_not_over()?;
    let start = platform::now();
    let color = request.color;

    let strength = session.bot.strength();
    session.config.log_unfollowed_profile(color, strength);
    let circumstances = circumstances(session, request);
    let mut watcher = Watcher {
        controller,
        info: request.info,
        last_report: start,
        detail: session.config.detail(),
        analysis: None,
        takes_interrupts: session.takes_interrupts,
        is_cancellable: request.purpose == Purpose::SuggestUnlessCancelled,
        is_cancelled: false,
    };
    let watch = &mut |search: &Search, state| watcher.watch(search, state);
    let bot = &mut session.bot;
    let decision = bot.decide(&session.game, color, circumstances, watch);

    if watcher.is_cancelled {
        return Ok("cancelled".to_owned());
    }
    if let Some(analysis) = watcher.analysis {
        let report = MoveReport {
            decision,
            analysis,
            time: platform::time_since(start),
        };
        publish(session, request, report);
    }
    // The game stays as it is: it is for the controller to end it.
    let Decision::Play(choice) = decision else {
        return Ok("resign".to_owned());
    };
    if request.purpose == Purpose::Play {
        session.advance(|game| game.play(color, choice))?;
        if let Some(clock) = &mut session.clocks[color] {
            // Not every controller sends `time_left`, so the lag must be counted here.
            clock.charge(platform::time_since(start) + session.config.lag_buffer);
        }
        session.ponders_since = session.config.ponders.then(platform::now);
    }
    Ok(choice.to_string())
}

/// What the command, the clock and KataGo's settings ask of this move.
fn circumstances(session: &Session, request: &MoveRequest<'_>) -> Circumstances {
    let config = &session.config;
    let clock = session.clocks[request.color];
    let empty_points = session.game.board().empty_points().len();
    let restrictions = request.info.map(|info| info.restrictions.clone());
    let is_cancellable = request.purpose == Purpose::SuggestUnlessCancelled;
    Circumstances {
        strength: Some(config.strength_as(request.color, session.bot.strength())),
        allowance: clock.map(|clock| allowance(&clock, empty_points, config.lag_buffer)),
        ceiling: config.ceiling(),
        // The `Watcher` stops the search instead.
        cancel: None,
        dead_stones: request.dead_stones,
        restrictions: restrictions.unwrap_or_default(),
        is_reported: request.info.is_some() || chat(session, request).is_some(),
        will_ponder: config.ponders,
        batch_time: is_cancellable.then_some(TIME_TO_CANCEL),
    }
}

/// Gives the report to the log and the chats.
fn publish(session: &mut Session, request: &MoveRequest<'_>, report: MoveReport) {
    if session.config.log.has_searches {
        for line in report.log_lines() {
            tracing::info!("{line}");
        }
    }
    if let Some(chat) = chat(session, request)
        && let Some(line) = report.malkovich(session.config.reported_for)
    {
        chat(&line);
    }
    if request.purpose == Purpose::Play {
        session.last_move = Some(report);
    }
}

/// A move that is only suggested gets no chat.
fn chat(session: &Session, request: &MoveRequest<'_>) -> Option<fn(&str)> {
    session.chat.filter(|_| request.purpose == Purpose::Play)
}

/// Stays in touch with the controller while the bot searches.
struct Watcher<'a> {
    controller: &'a mut dyn Controller,
    info: Option<&'a InfoOptions>,
    last_report: Instant,
    detail: Detail,
    /// What the search found, once it is done.
    analysis: Option<Analysis>,
    takes_interrupts: bool,
    is_cancellable: bool,
    is_cancelled: bool,
}

impl Watcher<'_> {
    /// Called after every batch, and once more when the search is done.
    fn watch(&mut self, search: &Search, state: SearchState) -> ControlFlow<()> {
        if state == SearchState::Done {
            self.report(search);
            self.analysis = Some(Analysis::of(search, self.detail));
            return ControlFlow::Break(());
        }
        if self.is_report_due() {
            self.report(search);
        }
        self.is_cancelled = self.is_cancellable && self.controller.has_input();
        let is_interrupted = self.takes_interrupts && self.controller.has_interrupted();
        if self.is_cancelled || is_interrupted || self.controller.has_hung_up() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    fn is_report_due(&self) -> bool {
        let interval = self.info.and_then(|info| info.interval);
        interval.is_some_and(|interval| platform::time_since(self.last_report) >= interval)
    }

    fn report(&mut self, search: &Search) {
        if let Some(info) = self.info {
            self.last_report = platform::now();
            self.controller.send(&info.line(search));
        }
    }
}
