//! What a server says of itself as the bot connects: how names compare, what modes there are, and what it can tell.

pub(super) struct Features {
    mapping: Mapping,
    /// The modes that a member can have, and their marks, highest first.
    ranks: Vec<(char, char)>,
    /// The other modes that always take a parameter, and those that take one when they are set.
    with_parameter: String,
    set_with_parameter: String,
    channel_marks: String,
    /// Whether WHO can be asked for accounts.
    pub has_whox: bool,
    /// It does not know WHO.
    pub lacks_who: bool,
    /// Every line says its sender's account.
    pub has_account_tags: bool,
    /// It tells when somebody logs in or out.
    has_account_news: bool,
    /// NAMES gives each member's address.
    has_addresses_in_names: bool,
    /// Players may be on other servers, for all that it has said.
    pub has_other_servers: bool,
    pub is_twitch: bool,
}

#[derive(Clone, Copy)]
enum Mapping {
    Ascii,
    /// It has all the [`CAPITAL_SIGNS`] but the last.
    Strict,
    Rfc1459,
    Unicode,
}

const CAPITAL_SIGNS: [(char, &str); 4] = [('[', "{"), (']', "}"), ('\\', "|"), ('~', "^")];

/// Some of a server's ranks, a bit for each.
pub(super) type Ranks = u32;

impl Default for Features {
    fn default() -> Self {
        Self {
            mapping: Mapping::Rfc1459,
            ranks: vec![('o', '@'), ('h', '%'), ('v', '+')],
            with_parameter: "beIk".into(),
            set_with_parameter: "l".into(),
            channel_marks: "#&+!".into(),
            has_whox: false,
            lacks_who: false,
            has_account_tags: false,
            has_account_news: false,
            has_addresses_in_names: false,
            has_other_servers: true,
            is_twitch: false,
        }
    }
}

impl Features {
    /// Takes note of a word of a 005 line.
    pub fn learn(&mut self, token: &str) {
        match token.split_once('=').unwrap_or((token, "")) {
            ("CASEMAPPING", "rfc1459") => self.mapping = Mapping::Rfc1459,
            ("CASEMAPPING", name) if name.contains("rfc1459") => self.mapping = Mapping::Strict,
            ("CASEMAPPING" | "UTF8MAPPING", "rfc7613" | "rfc8265") => self.mapping = Mapping::Unicode,
            ("CASEMAPPING", _) => self.mapping = Mapping::Ascii,
            ("PREFIX", value) => {
                let (modes, marks) = value.trim_start_matches('(').split_once(')').unwrap_or_default();
                self.ranks = modes.chars().zip(marks.chars()).take(Ranks::BITS as usize).collect();
            }
            ("CHANMODES", value) => {
                let mut kinds = value.split(',');
                self.with_parameter = kinds.by_ref().take(2).collect();
                self.set_with_parameter = kinds.take(1).collect();
            }
            ("CHANTYPES", marks) => marks.clone_into(&mut self.channel_marks),
            ("WHOX", _) => self.has_whox = true,
            _ => {}
        }
    }

    pub fn set_capability(&mut self, name: &str, is_on: bool) {
        match name {
            "account-tag" => self.has_account_tags = is_on,
            "account-notify" => self.has_account_news = is_on,
            "userhost-in-names" => self.has_addresses_in_names = is_on,
            _ => {}
        }
    }

    pub fn knows_accounts(&self) -> bool {
        self.has_account_tags || self.has_account_news
    }

    /// Whether WHO would tell more of a channel's members than NAMES does.
    pub fn needs_who(&self) -> bool {
        let tells_more = !self.has_addresses_in_names || (self.has_whox && self.knows_accounts());
        tells_more && !self.lacks_who && !self.is_twitch
    }

    pub fn fold(&self, name: &str) -> String {
        let capitals = match self.mapping {
            Mapping::Unicode => return name.to_lowercase(),
            Mapping::Ascii => &[],
            Mapping::Strict => &CAPITAL_SIGNS[..3],
            Mapping::Rfc1459 => &CAPITAL_SIGNS[..],
        };
        let found = capitals.iter().filter(|(capital, _)| name.contains(*capital));
        found.fold(name.to_ascii_lowercase(), |name, (capital, small)| name.replace(*capital, small))
    }

    pub fn same(&self, one: &str, other: &str) -> bool {
        let may_be = one.len() == other.len() || matches!(self.mapping, Mapping::Unicode);
        may_be && self.fold(one) == self.fold(other)
    }

    /// Whether it names one whole channel. `+#table` is only the voiced members of one.
    pub fn is_channel(&self, name: &str) -> bool {
        let is_odd = |c: char| c == ',' || c == ' ' || c.is_control();
        let is_part = self.split_ranks(name).0 != 0 && self.split_ranks(name).1.starts_with('#');
        name.starts_with(|c| self.channel_marks.contains(c)) && !is_part && !name.contains(is_odd) && name.len() <= 200
    }

    /// The ranks whose marks start a name, and the rest of it.
    pub fn split_ranks<'n>(&self, marked: &'n str) -> (Ranks, &'n str) {
        let name = marked.trim_start_matches(|c| self.ranks.iter().any(|(_, mark)| *mark == c));
        let marks = marked.strip_suffix(name).unwrap_or_default();
        let held = self.ranks.iter().enumerate().filter(|(_, (_, mark))| marks.contains(*mark));
        (held.map(|(index, _)| 1 << index).sum(), name)
    }

    /// Whether any of the ranks is half-operator or above.
    pub fn moderates(&self, ranks: Ranks) -> bool {
        let lowest = self.ranks.iter().rposition(|(mode, _)| matches!(mode, 'o' | 'h'));
        lowest.is_some_and(|lowest| ranks.trailing_zeros() as usize <= lowest)
    }

    /// The ranks that a MODE gives (true) or takes, and whose they are.
    pub fn rank_changes<'p>(&self, modes: &str, parameters: &'p [String]) -> Vec<(bool, Ranks, &'p str)> {
        let mut parameters = parameters.iter();
        let mut giving = true;
        let mut changes = Vec::new();
        for mode in modes.chars() {
            if let '+' | '-' = mode {
                giving = mode == '+';
            } else if let Some(index) = self.ranks.iter().position(|(rank, _)| *rank == mode) {
                changes.extend(parameters.next().map(|nick| (giving, 1 << index, nick.as_str())));
            } else if self.with_parameter.contains(mode) || (giving && self.set_with_parameter.contains(mode)) {
                parameters.next();
            }
        }
        changes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_fold_as_the_server_says() {
        for (mapping, folded) in
            [("rfc1459", "{a}^É"), ("strict-rfc1459", "{a}~É"), ("ascii", "[a]~É"), ("rfc8265", "[a]~é")]
        {
            let mut features = Features::default();
            features.learn(&format!("CASEMAPPING={mapping}"));
            assert_eq!(features.fold("[A]~É"), folded);
        }
    }

    #[test]
    fn a_part_of_a_channel_or_a_list_is_no_channel() {
        let features = Features::default();
        assert!(["#a", "##a", "&a", "+a"].iter().all(|name| features.is_channel(name)));
        assert!(!["a", "@#a", "+#a", "#a,0", "#a\rQUIT", ""].iter().any(|name| features.is_channel(name)));
    }
}
