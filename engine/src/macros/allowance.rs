//! What the macros of one scope may cost to compile and to keep.

use regex_syntax::ast::{self, Ast, ClassSetItem, Flag, Visitor};

use super::{Kind, Macro, Macros};
use crate::words::{Phrase, phrase};

/// So that one scope cannot crowd the others out of a cache.
const MOST_BYTES: usize = 24 << 20;
/// Under `(?i)`, compiling a class visits each of its characters. So many take about a fifth of a second.
const MOST_FOLDED: u64 = 50_000_000;
const ALL_CHARACTERS: u64 = char::MAX as u64;
const WORD_CHARACTERS: u64 = 150_000;

/// What the macros that it has admitted have cost.
#[derive(Debug, Default)]
pub struct Allowance {
    bytes: usize,
    folded: u64,
}

impl Allowance {
    /// Checks one more macro. The time that compiling would take is charged before it is spent.
    pub fn admit(&mut self, new: &Macro) -> Result<(), Phrase> {
        if new.kind == Kind::Regex {
            self.folded += folded_characters(&new.pattern);
        }
        if self.folded > MOST_FOLDED {
            return Err(phrase!("macro-case-too-costly"));
        }
        self.bytes += Macros::compile(std::slice::from_ref(new))?.memory();
        if self.bytes > MOST_BYTES { Err(phrase!("macro-scope-too-costly")) } else { Ok(()) }
    }
}

/// At most so many. A pattern that is too long or cannot be read is left for compiling to refuse.
fn folded_characters(pattern: &str) -> u64 {
    let tree =
        (pattern.len() <= 4 * super::compiled::LONGEST_PATTERN).then(|| ast::parse::Parser::new().parse(pattern).ok());
    tree.flatten().and_then(|tree| ast::visit(&tree, Classes::default()).ok()).unwrap_or(0)
}

#[derive(Default)]
struct Classes {
    characters: u64,
    ignores_case: bool,
}

impl Visitor for Classes {
    type Output = u64;
    type Err = ();

    fn finish(self) -> Result<u64, ()> {
        Ok(if self.ignores_case { self.characters } else { 0 })
    }

    fn visit_pre(&mut self, node: &Ast) -> Result<(), ()> {
        let flags = match node {
            Ast::Flags(set) => Some(&set.flags),
            Ast::Group(group) => group.flags(),
            _ => None,
        };
        self.ignores_case |= flags.is_some_and(|flags| flags.flag_state(Flag::CaseInsensitive) == Some(true));
        self.characters += if matches!(node, Ast::ClassUnicode(_)) { ALL_CHARACTERS } else { 0 };
        Ok(())
    }

    fn visit_class_set_item_pre(&mut self, item: &ClassSetItem) -> Result<(), ()> {
        self.characters += match item {
            ClassSetItem::Range(range) => u64::from(range.end.c).saturating_sub(range.start.c.into()),
            ClassSetItem::Perl(class) if !class.negated => WORD_CHARACTERS,
            ClassSetItem::Ascii(class) if !class.negated => 0,
            ClassSetItem::Empty(_) | ClassSetItem::Literal(_) | ClassSetItem::Union(_) => 0,
            _ => ALL_CHARACTERS,
        };
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admitted(pattern: &str, times: usize) -> usize {
        let mut allowance = Allowance::default();
        (0..times).take_while(|_| allowance.admit(&Macro::new(pattern, "1", Kind::Regex)).is_ok()).count()
    }

    #[test]
    fn wide_classes_are_charged_only_where_case_is_ignored() {
        for class in [r"\p{Any}", r"[\x00-\x{10FFFF}]", r"[\W]", r"[[^a]]", r"[[:^alpha:]]"] {
            assert_eq!(admitted(&format!("(?i){}", class.repeat(50)), 1), 0, "{class}");
            assert_eq!(admitted(&format!("x(?i:{})", class.repeat(50)), 1), 0, "{class}");
            assert_eq!(admitted(&class.repeat(5), 1), 1, "{class}");
        }
        assert_eq!(admitted(r"(?i)hit ([a-z]+) (\d+)", 50), 50);
    }
}
