name-systems = systems
about-systems = the game systems, and your table's own
name-systems-list = list
about-systems-list = lists the game systems, a page at a time, or searches them
name-systems-add = add
about-systems-add = adds a game from its roll and its verdicts, or replaces the one of that name
name-systems-rm = rm
about-systems-rm = removes a game that was added here
name-systems-export = export
about-systems-export = writes any game as a file, to be changed
name-systems-import = import
about-systems-import = adds the game of a file, or replaces the one of that name
topic-systems = After `{ $p }systems add brp 1d100 | <={"{"}skill{"}"}: Success | else: Failure`, type `{ $p }brp 45`. A test is a number, a range such as `7-9`, a comparison or `else`, and the first that fits wins. For more, export the nearest game, change its file and import it

field-search = search
field-search-about = a game, a part of its title, or a page
field-rules = rules
field-rules-about = such as 2d6 | 10+: Hit | 7-9: At a cost | else: Miss
field-game = game
field-game-about = the word that rolls it
field-toml = toml
field-toml-about = its text, in place of a file

systems-count = { $count } { $count ->
        [one] game system rolls its
       *[other] game systems roll their
    } own test and { $count ->
        [one] gives
       *[other] give
    } the verdict; `{ $help }` explains one, and `{ $search }` searches
systems-found = found { $count } { $count ->
        [one] game system
       *[other] game systems
    }; try `{ $help }`
systems-entry = `{ $word }` { $title }
systems-none = this server has no games of its own; try `{ $add }`
systems-none-found = no game system has `{ $text }` in its name. `{ $all }` lists them, and a game master can add one: `{ $add }`
systems-not-found = there is no game `{ $name }`; `{ $list }` shows them

systems-saved = saved { $scope ->
        [server] this server's
       *[other] this channel's
    } game `{ $usage }`: { $help }
systems-imported = saved the game `{ $name }`
systems-imported-over = saved the game `{ $name }`, in place of the one of that name
systems-replaced = It replaces the earlier one ({ $old }), which `{ $undo }` brings back
systems-hides = It takes the place of the game system { $title }
systems-hidden-by-game = Warning: this channel has its own `{ $name }`, which comes first here
systems-hidden-by-macro = Warning: there is a macro `{ $name }`, which comes first
systems-not-saved = the game was not saved: { $cause }
systems-name-taken = `{ $name }` is the word of a command or a dialect; give the game another name
systems-limit = this passes the limit of { $most } games in one place; remove one first
systems-too-costly = the games here would be too large together; remove or shorten one
systems-no-attachments = there are no attachments here; have whoever runs me use `dicegate import --into { $place } FILE`
systems-file = the file of { $title }. Change it, then attach it to `{ $import }`

systems-removed = removed the game `{ $name }` ({ $old }); `{ $undo }` brings it back
systems-elsewhere = `{ $name }` is { $scope ->
        [server] the server's
       *[other] the channel's
    } game; write `{ $rm }`
systems-inherited = `{ $name }` is a game of the channel that this one inherits from; remove it there
systems-fixed = `{ $name }` comes with the bot, and cannot be removed; a game that you add under that name takes its place
