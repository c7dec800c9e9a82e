//! Where a line goes: to a channel, or to the nick that its player has at that moment.

use std::time::Duration;

use irc::proto::Command;
use tokio::time::Instant;

use super::line::Line;
use super::parcel::{Addressee, Recipient};
use super::roster::{self, Person, Roster};

/// For so long, a private message is answered at its nick without asking who has that now.
const NICK_IS_FRESH: Duration = Duration::from_secs(30);
const TIME_FOR_WHOIS: Duration = Duration::from_secs(30);

pub(super) enum Route {
    To(String),
    /// The server must be asked who has this nick.
    Ask(String),
    Wait,
    Nowhere(&'static str),
}

/// It knows the players who share no channel with the bot, by asking for one at a time.
#[derive(Default)]
pub(super) struct Router(Option<Inquiry>);

struct Inquiry {
    person: Person,
    asked: Instant,
    is_answered: bool,
}

impl Router {
    /// Until the first joins are answered, the roster lacks channels and people that it will have.
    pub fn route(&self, to: &Recipient, is_ready: bool, roster: &Roster) -> Route {
        match to {
            Recipient::Channel(name) if is_ready || roster.is_in(name) => Route::To(name.clone()),
            Recipient::Channel(_) => Route::Wait,
            Recipient::Player(player) => match self.route_to_player(player, roster) {
                Route::Ask(_) | Route::Nowhere(_) if !is_ready => Route::Wait,
                route => route,
            },
        }
    }

    pub fn ask(&mut self, nick: String) -> Command {
        let person = Person { nick: nick.clone(), ..Person::default() };
        self.0 = Some(Inquiry { person, asked: Instant::now(), is_answered: false });
        Command::WHOIS(None, nick)
    }

    /// An answer serves one reply, since the nick may be another's by the next.
    pub fn forget(&mut self, nick: &str) {
        self.0.take_if(|inquiry| inquiry.person.nick == nick);
    }

    pub fn hear(&mut self, line: &Line, roster: &Roster) {
        let is_about = |inquiry: &&mut Inquiry| roster.features.same(&inquiry.person.nick, line.parameter(1));
        let Some(inquiry) = self.0.as_mut().filter(is_about) else { return };
        match line.verb.as_str() {
            "311" => inquiry.person.address = format!("{}@{}", line.parameter(2), line.parameter(3)),
            "330" => inquiry.person.account = roster::account(line.parameter(2)),
            "318" | "401" => inquiry.is_answered = true,
            _ => {}
        }
    }

    fn route_to_player(&self, player: &Addressee, roster: &Roster) -> Route {
        const GONE: Route = Route::Nowhere("the player is not on the network");
        let Addressee { identity, nick, asked, within } = player;
        if roster.features.is_twitch {
            return Route::Nowhere("Twitch takes no private messages over IRC");
        }
        if let Some(known) = roster.find(identity, nick, within.as_deref()) {
            return Route::To(known.nick.clone());
        }
        if within.is_some() {
            return Route::Nowhere("the player is not in the channel");
        }
        if roster.person(nick).is_some() || !is_nick(nick) {
            return GONE;
        }
        if asked.is_some_and(|asked| asked.elapsed() < NICK_IS_FRESH) {
            return Route::To(nick.clone());
        }
        let Some(inquiry) = &self.0 else { return Route::Ask(nick.clone()) };
        match (inquiry.person.nick == *nick, inquiry.asked.elapsed() >= TIME_FOR_WHOIS) {
            (true, true) if !inquiry.is_answered => Route::Nowhere("the server did not say who has the player's nick"),
            (_, true) => Route::Ask(nick.clone()),
            (true, false) if inquiry.is_answered => {
                let is_them = roster.recognised(inquiry.person.clone()).is(identity, &roster.features);
                if is_them { Route::To(nick.clone()) } else { GONE }
            }
            _ => Route::Wait,
        }
    }
}

/// Whether it can only be one person's nick, and no channel, list or pattern.
fn is_nick(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_[]\\`^{}|".contains(c))
}
