//! What a roll asks of its reply. None of it changes a total.

/// How dice are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// As they fell.
    Full,
    /// From high to low.
    Sorted,
    /// Not at all: only the result is.
    Short,
}

/// What one word before a roll asks for.
#[derive(Clone, Copy)]
pub(crate) enum Flag {
    Private,
    Spoiler,
    Style(Style),
    NoTotal,
    Sets(SetView),
}

/// How sets of equal dice are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SetView {
    ByFace,
    BySize,
    /// By size, cut at five, and each with its name in Outgunned and Broken Compass.
    Fortune,
}

/// All that a roll asks of its reply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flags {
    /// The dice are shown, and their total is not.
    pub hides_total: bool,
    pub(crate) is_private: bool,
    pub(crate) is_in_a_spoiler: bool,
    pub(crate) style: Option<Style>,
    pub(crate) sets: Option<SetView>,
    /// A last line gives the sum of the totals.
    pub(crate) adds_up: bool,
}

impl Flags {
    pub(super) fn set(&mut self, flag: Flag) {
        match flag {
            Flag::Private => self.is_private = true,
            Flag::Spoiler => self.is_in_a_spoiler = true,
            Flag::Style(_) if self.style == Some(Style::Short) => {}
            Flag::Style(style) => self.style = Some(style),
            Flag::NoTotal => self.hides_total = true,
            Flag::Sets(view) => self.sets = Some(view),
        }
    }

    /// These, and what `others` ask for besides.
    pub(crate) fn with(self, others: Self) -> Self {
        Self {
            hides_total: self.hides_total || others.hides_total,
            is_private: self.is_private || others.is_private,
            is_in_a_spoiler: self.is_in_a_spoiler || others.is_in_a_spoiler,
            style: self.style.or(others.style),
            sets: self.sets.or(others.sets),
            adds_up: self.adds_up || others.adds_up,
        }
    }
}
