name-template = template
about-template = the rules that the sheets here share
name-template-show = show
about-template-show = shows the template
name-template-stat = stat
about-template-stat = adds a statistic, or sets its bounds; `-` is no bound
name-template-formula = formula
about-template-formula = makes a statistic that is computed from the others
name-template-exclude = exclude
about-template-exclude = keeps a statistic out of `dbroll`
name-template-total = total
about-template-total = sets the points to share among the statistics; 0 is none
name-template-roll = roll
about-template-roll = sets what `dbroll` rolls, with `$` for the statistic
name-template-die = die
about-template-die = saves a named die that everyone has
name-template-critical = critical
about-template-critical = sets the natural faces that are criticals; 0 is none
name-template-outcome = outcome
about-template-outcome = adds a custom critical, which is shown by its name
name-template-names = names
about-template-names = sets whether every sheet needs a name
name-template-rm = rm
about-template-rm = removes a statistic, a die or an outcome; sheets keep their numbers
name-template-clear = clear
about-template-clear = empties the template; sheets keep their numbers
name-template-import = import
about-template-import = reads Dicelette's template, or its characters
name-template-export = export
about-template-export = writes the template as a file
name-char = char
about-char = character sheets
name-char-show = show
about-char-show = shows a sheet
name-char-list = list
about-char-list = lists the sheets
name-char-create = create
about-char-create = makes a sheet
name-char-set = set
about-char-set = sets or changes numbers, as `set` does
name-char-die = die
about-char-die = saves a named die on a sheet
name-char-unset = unset
about-char-unset = removes a die, or a number that is not the template's
name-char-use = use
about-char-use = chooses the sheet that you roll with
name-char-rename = rename
about-char-rename = renames a sheet
name-char-private = private
about-char-private = hides a sheet from other players
name-char-give = give
about-char-give = hands a sheet over to a player
name-char-rm = rm
about-char-rm = deletes a sheet
name-char-import = import
about-char-import = reads your numbers from a spreadsheet or, for a moderator, Dicelette's characters
name-char-export = export
about-char-export = gives you your sheets, and a moderator everybody's
field-character = character
topic-template = Start with `{ $p }template stat Strength 1 10, Agility 1 10` and `{ $p }template roll 1d20+$>=15`, where `$` is the statistic
topic-char = `{ $p }set Strength 8, HP 12/12` makes your sheet, `{ $p }char rename Ysaure` names it, and `{ $p }char die Dagger = 1d4+Strength` adds a roll

mydata-sheets = { $count } { $count ->
        [one] sheet
       *[other] sheets
    }
template-none = there is no template here; a moderator or a game master starts one with `{ $p }template stat Strength 1 10` and `{ $p }template roll 1d20+$>=15`, or imports one
template-heading = the template has { $rules }
template-too-costly = bringing { $count } sheets up to date passes the limit of { $most } steps of work in a command; use fewer statistics or shorter formulas, or remove some sheets
template-saved = saved in the template: { $what }
template-removed = removed from the template: { $what }
template-cleared = the template is cleared; the sheets keep their numbers
template-file = here is the template
template-roll = the roll `{ $roll }`
template-no-roll = no standard roll yet
template-critical-success = a critical success on { $face }
template-critical-failure = a critical failure on { $face }
template-total = { $points } points to share
template-exact-total = exactly { $points } points to share
template-needs-name = a name on every sheet
template-statistics = Statistics
template-dice = Dice
template-outcomes = Outcomes
template-between = { $name } ({ $min } to { $max })
template-at-least = { $name } ({ $min } or more)
template-at-most = { $name } (up to { $max })
template-computed = { $name } = `{ $formula }`
template-excluded = { $what } (not rolled)
template-die = { $name } `{ $roll }`
template-concerns = For { $name }: { $news }
template-concerns-more = It concerns { $count } more { $count ->
        [one] sheet, which keeps its numbers
       *[other] sheets, which keep their numbers
    }
char-none = you have no such sheet here; make one with `{ $create } NAME`
char-nameless = the nameless sheet
char-ambiguous = several players have a sheet of that name; say which: { $names }
char-limit = that passes the limit of { $most } sheets for one player here; remove one first
char-created = saved { $name }
char-not-usual = `{ $command }` makes it the one that you roll with
char-saved = saved for { $name }: { $what }
char-saved-private = saved on your private sheet
char-unset = no more { $what }
char-renamed = the new name of { $old }
char-private-relayed = I cannot reach you in private through a bridge, so you could no longer see a private sheet
char-now-private = only its player and the moderators see it, in private
char-now-public = anyone may see it
char-chosen = saved: you now roll as { $name }
char-not-yours = { $name } is another player's; name it in each roll with `character:`, or take it with `{ $p }char give`
char-removed = removed { $name }
char-given = saved: { $name } now belongs to { $player }
char-yours = your sheets
char-usual = { $name } (in use)
char-others = Other players'
char-file = here { $count ->
        [one] is the sheet
       *[other] are the { $count } sheets
    }
char-is-private = that sheet is private
char-some-private = some sheets are private
char-sent = { $instead }, so I have answered you in private
char-not-sent = { $instead }, and I could not reach you in private; allow private messages from me
import-unknown-file = the file is neither a template in JSON, nor a table with the columns `user` and `charName`
import-template = saved the template, with { $statistics } { $statistics ->
        [one] statistic
       *[other] statistics
    } and { $dice } { $dice ->
        [one] die
       *[other] dice
    }
import-template-first = there is no template here; import it first
import-no-such-user = no row has the user `{ $user }`
import-whose-row = row { $number }: I cannot tell who `{ $user }` is; give a Discord id, a Matrix user or an IRC account, in the file or as `USER=PLAYER`
import-row = row { $number }: { $cause }
import-sheets = saved { $count } { $count ->
        [one] sheet
       *[other] sheets
    }
import-sheets-replaced = They replace { $count } of the same { $count ->
        [one] name
       *[other] names
    }
import-sheets-stray = { $count } of them { $count ->
        [one] belongs to a player
       *[other] belong to players
    } of another platform, until a moderator hands them over with `char give`
char-give-more = several sheets fit that name; give more of it
char-refused-private = that cannot be done, and the sheet is private
char-private-one = a private sheet
char-name-unusable = that name cannot be used for this player; choose another
char-as-commands = I have sent you the commands that make { $count ->
        [one] your sheet
       *[other] your { $count } sheets
    } again
char-all-by-operator = For everybody's as a file, whoever runs me has `dicegate export { $source }`
char-no-files = there are no files here
char-no-attachments = there are no attachments here; paste your numbers after `{ $set }`, or have whoever runs me use `dicegate import --into { $place } FILE`
name-set = set
about-set = sets or changes numbers on your sheet, which it makes if need be
topic-set = Try `{ $p }set Spot Hidden 60, HP 12/12`, and then `{ $p }coc spot` or `{ $p }hp -3`. `Luck=-1` sets, and `Luck+=2` or `Luck-=1d6` changes
set-unreadable = I cannot read `{ $part }`; give each name a number, as in `{ $p }set Strength 8, HP 12/12`
set-not-a-number = `{ $text }` must come to one number
set-new-sheet = saved on a new sheet, { $name }: { $what }. `{ $rename } NAME` names your character
set-shown = { $name }: { $number }
set-rolled = { $change } ({ $working })
set-more = and { $count } more
export-beyond-dicelette = { $heading }. I can read all of it back, but Dicelette cannot hold { $what }
export-own-numbers = numbers that are not the template's
export-maxima = the maxima of counters
