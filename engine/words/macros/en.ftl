macro-faulty = the macro `{ $pattern }`: { $cause }
macro-no-pattern = its pattern is empty
macro-too-long = a part of it is longer than { $most } characters; shorten it
macro-scope-too-costly = together these macros' patterns are too costly; use `[a-z]` for `\w`, or remove some
macro-case-too-costly = these macros have too many wide classes under `(?i)`; write both cases, as in `[a-zA-Z]`, and leave `(?i)` out
macro-too-costly = its pattern is too costly to run; use fewer groups and smaller counts, and `[a-z]` for `\w`
macro-look-around = a pattern cannot look ahead or behind; match that text in a group, and put it back with `\1`
macro-back-reference = a pattern cannot refer back to a group; `\1` belongs in the replacement
macro-brackets = the bracket at character { $at } has no partner; put `\` before it to mean the bracket itself
macro-unreadable = its regular expression cannot be read at character { $at }; put `\` before a sign to mean the sign itself
macro-needs-a-name = its pattern needs a word of its own beside the arguments, as in `hit {"{"}bonus{"}"}`
macro-argument-unused = the replacement must use `{ $name }`, and the pattern must have it once
macro-usage = this macro is used as `{ $pattern }`
macro-cycle = the macro `{ $pattern }` comes back to itself through others; change one of them
macro-glued = the macro `{ $name }` runs into a number; write `{ $name }+2` to add, `2*{ $name }` to double, or `2#{ $name }` to roll it twice
macro-is-a-test = the macro `{ $name }` ends in a test, so a bonus cannot follow it; give it an argument, as in `"{ $name } {"{"}n=0{"}"}" 1d20+{"{"}n{"}"}>=15`
