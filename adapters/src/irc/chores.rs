//! The lines other than replies that wait for the connection: joins, questions and the like.

use std::collections::VecDeque;

use irc::proto::Command;

const MOST_CHORES: usize = 4_000;
/// The most channels in one JOIN, and the most bytes of their names and keys.
const MOST_JOINED: usize = 10;
const MOST_JOINED_BYTES: usize = 400;

#[derive(Default)]
pub(super) struct Chores {
    queue: VecDeque<Command>,
    /// Questions about the members of channels, which go last.
    surveys: VecDeque<Command>,
    /// So many of the first are awaited by commands, and so go before replies.
    pressing: usize,
}

impl Chores {
    pub fn add(&mut self, command: Command) {
        add_once(&mut self.queue, command);
    }

    pub fn add_survey(&mut self, survey: Command) {
        add_once(&mut self.surveys, survey);
    }

    /// Puts a survey before all else, unless it has been written.
    pub fn press(&mut self, survey: &Command) {
        let index = self.surveys.iter().position(|waiting| waiting == survey);
        if let Some(survey) = index.and_then(|index| self.surveys.remove(index)) {
            self.queue.insert(self.pressing, survey);
            self.pressing += 1;
        }
    }

    pub fn is_pressing(&self) -> bool {
        self.pressing > 0
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty() && self.surveys.is_empty()
    }

    /// How many wait before the surveys.
    pub fn waiting(&self) -> usize {
        self.queue.len()
    }

    /// The next line, which may do several joins.
    pub fn peek(&self) -> Option<Command> {
        let joins = self.joins();
        if joins.is_empty() {
            return self.queue.front().or(self.surveys.front()).cloned();
        }
        let channels: Vec<_> = joins.iter().map(|(channel, _)| *channel).collect();
        let keys: Vec<_> = joins.iter().filter_map(|(_, key)| *key).collect();
        Some(Command::JOIN(channels.join(","), (!keys.is_empty()).then(|| keys.join(",")), None))
    }

    /// Removes what [`peek`](Self::peek) gives.
    pub fn pop(&mut self) {
        self.pressing = self.pressing.saturating_sub(1);
        if self.queue.is_empty() {
            self.surveys.pop_front();
        } else {
            let count = self.joins().len().max(1);
            self.queue.drain(..count);
        }
    }

    /// The first joins that go in one line. Keys pair with channels from the left, so those with keys come first.
    fn joins(&self) -> Vec<(&str, Option<&str>)> {
        let mut joins: Vec<(&str, Option<&str>)> = Vec::new();
        let mut bytes = 0;
        for command in self.queue.iter().take(MOST_JOINED) {
            let Command::JOIN(channel, key, _) = command else { break };
            bytes += channel.len() + key.as_ref().map_or(0, String::len);
            if !joins.is_empty() && bytes > MOST_JOINED_BYTES {
                break;
            }
            joins.push((channel, key.as_deref()));
        }
        joins.sort_by_key(|(_, key)| key.is_none());
        joins
    }
}

fn add_once(queue: &mut VecDeque<Command>, command: Command) {
    if queue.len() < MOST_CHORES && !queue.contains(&command) {
        queue.push_back(command);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joins_share_a_line_and_surveys_go_last_unless_they_are_awaited() {
        let survey = |channel: &str| Command::WHO(Some(channel.into()), None);
        let mut chores = Chores::default();
        chores.add_survey(survey("#x"));
        chores.add_survey(survey("#y"));
        for number in 0..12 {
            chores.add(Command::JOIN(format!("#{number}"), (number == 3).then(|| "key".into()), None));
        }
        chores.press(&survey("#y"));
        let lines = std::iter::from_fn(|| chores.peek().inspect(|_| chores.pop()));
        let lines: Vec<_> = lines.map(|line| String::from(&line)).collect();
        assert_eq!(lines, ["WHO #y", "JOIN #3,#0,#1,#2,#4,#5,#6,#7,#8,#9 key", "JOIN #10,#11", "WHO #x"]);
    }
}
