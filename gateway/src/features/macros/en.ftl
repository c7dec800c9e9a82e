name-macro = macro
about-macro = short names for rolls
name-macro-list = list
about-macro-list = lists the macros, a page at a time, or those that hold a text
name-macro-add = add
about-macro-add = adds a macro, or replaces the one of that pattern
name-macro-rm = rm
about-macro-rm = removes a macro, by its id or its pattern
name-macro-move = move
about-macro-move = moves a macro to another place in the order
name-macro-export = export
about-macro-export = writes the macros as a file
name-macro-import = import
about-macro-import = adds the macros of a file from DiceParser, Rolisteam or dicegate
topic-macro = After `{ $p }macro add sword 1d8+3`, type `{ $p }sword`. One with arguments: `{ $p }macro add "hit {"{"}bonus{"}"}" 1d20+{"{"}bonus{"}"}`. `True` makes the pattern a regular expression, with `\1` for its first group. `{ $p }macro my add` makes one for you alone, in every channel, and `{ $p }macro server add` one for a Discord server

mydata-macros = { $count } { $count ->
        [one] macro
       *[other] macros
    }
macro-owner = { $scope ->
        [my] you have
        [server] this server has
        [operator] the operator has
       *[other] this channel has
    }
macro-count = { macro-owner } { $count } { $count ->
        [one] macro
       *[other] macros
    }
macro-none = { $scope ->
        [my] you have
        [server] this server has
       *[other] this channel has
    } no macros; try `{ $example }`
macro-others = Others apply too: { $commands }
macro-pattern = Pattern:
macro-command = Command:
macro-saved = saved as { $scope ->
        [my] your
        [server] this server's
       *[other] this channel's
    } macro { $id }: `{ $pattern }` → `{ $replacement }`
macro-remembers = It will always be read as in { $dialect }
macro-replaced = It was `{ $replacement }`
macro-disturbs = Warning: it changes ordinary notation, so that `{ $roll }` becomes `{ $made }`; `{ $undo }` removes it
macro-hidden-by-command = Warning: `{ $word }` is a command, which comes first at the start of a message
macro-never-applies = Warning: macros leave comments and quoted text alone, so this one will never apply; start it with a letter
macro-hides-shorthand = It takes the place of my own `{ $word }`
macro-hides-system = It takes the place of the game system { $system }
macro-removed = removed `{ $pattern }` → `{ $replacement }`
macro-moved = saved: `{ $pattern }` is now macro { $id }
macro-not-found = there is no macro `{ $typed }`; `{ $list }` gives their ids
macro-limit = that passes the limit of { $most } macros in one scope; remove some first
import-macros = saved { $count } { $count ->
        [one] macro
       *[other] macros
    }
import-macros-replaced = The file replaces { $count } of the same { $count ->
        [one] pattern
       *[other] patterns
    }
import-macros-off = Left out, since the file switches them off: { $count }
import-macros-disturb = Warning: `{ $pattern }` changes ordinary notation, so that `{ $roll }` becomes `{ $made }`
macro-runs-no-command = not saved: a macro stands for a roll, and cannot run the command `{ $word }`
macro-no-roll = not saved, since `{ $replacement }` is no roll: { $cause }
macro-no-roll-but = not saved, since `{ $replacement }` is no roll; you may mean `{ $meant }`
macro-awaits = Warning: it cannot be rolled until `{ $word }` is a macro too
macro-only-text = Warning: it is no roll by itself: { $cause }
macro-next = Macro { $id } is now `{ $pattern }`
macro-is-regex = Regexp: True
