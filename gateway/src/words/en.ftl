field-roll = roll
field-roll-about = the roll, such as 1d20+5
field-times = times
field-times-about = how many times
field-dc = dc
field-dc-about = the number to reach
field-scope = scope
field-scope-about = whose: the channel's, your own or the server's
field-page = page
field-page-about = the page
field-pattern = pattern
field-pattern-about = what to type, such as sword
field-replacement = replacement
field-replacement-about = what it stands for, such as 1d8+3
field-regexp = regexp
field-regexp-about = whether the pattern is a regular expression
field-macro = macro
field-macro-about = its id or its pattern
field-position = position
field-position-about = its new id, from 0
field-file = file
field-file-about = the file
field-json = json
field-json-about = its text, in place of a file
field-dialect = dialect
field-dialect-about = the dialect
field-topic = topic
field-topic-about = a command, a dialect or a game system
field-name = name
field-name-about = its name
field-min = min
field-min-about = the least that it may be
field-max = max
field-max-about = the most that it may be
field-formula = formula
field-formula-about = the formula, such as floor(Strength/2)
field-statistic = statistic
field-statistic-about = the statistic
field-switch = switch
field-switch-about = on or off
field-points = points
field-points-about = how many points
field-exact = exact
field-exact-about = a sheet must spend them all
field-success = success
field-success-about = the face of a critical success
field-failure = failure
field-failure-about = the face of a critical failure
field-test = test
field-test-about = when it holds, such as >=25
field-natural = natural
field-natural-about = it looks at the natural die, not the total
field-dbd = dbd
field-dbd-about = it applies to named dice too
field-character-about = the sheet
field-values = values
field-values-about = statistics, such as Strength=8 Agility=5
field-player = player
field-player-about = the player
field-players = players
field-players-about = who the file's users are, such as 1001=@mira
field-expression = expression
field-expression-about = a bonus, or the value of the die's exp
field-success_threshold = success_threshold
field-success_threshold-about = the test, such as >=12
field-opposition = opposition
field-opposition-about = a second test, such as >1d12+8
field-comments = comments
field-comments-about = a comment
field-table = table
field-table-about = the table's name
field-entries = entries
field-entries-about = such as 3: [[2d6]] gold | a dagger
field-entry = entry
field-entry-about = the entry's number
field-choices = choices
field-choices-about = the choices, with commas between them
field-style = style
field-style-about = how dice are shown
field-faces = faces
field-faces-about = a die such as d20, or faces for the commonest, to see how often each face came
field-count = count
field-count-about = how many
field-jokers = jokers
field-jokers-about = with or without two jokers
field-prefix = prefix
field-prefix-about = such as ? or !r
field-language = language
field-language-about = the language
field-confirm = confirm
field-confirm-about = `confirm`, once you have seen what would go
field-rounding = rounding
field-rounding-about = the way to round

reply-more = more
reply-too-many-dice = too many dice to show
reply-sum = sum
reply-short-count = counted as in { $dialect }
reply-short-sum = as a sum, { $sum }: { $verdict }
reply-as-in = as in { $dialect }
reply-rerolls = { $count } rerolls…
reply-reroll = reroll
percent = { $number }%
percent-tiny = under 0.0001%
percent-almost-all = over 99.9999%
page = Page { $number } of { $pages }; then `{ $command }`
refusal-cannot-roll = cannot roll
refusal-empty = { $problem }; try `{ $example }`
refusal-store = that was not saved or read, because my store has failed; try again later, and tell whoever runs me. Plain rolls still work
several-rolls = a message takes one prefix; join rolls with `;`, as in `{ $example }`
too-fast = that is over the limit of { $per_minute } commands a minute; wait a little, then try again
too-long-name = a name has at most { $most } characters
internal-fault = that ran into a fault in the bot; please tell whoever runs it
usage-form = write `{ $usage }`; see `{ $help }`
usage-forms = `{ $command }` takes one of { $words }; see `{ $help }`
whole-name = to remove it, give its whole name: `{ $name }`
entries-limit = that passes the limit of { $most } entries; remove some first
place-full = that passes the limit of { $most } bytes stored for one place or player; remove some macros, sheets or tables first
account-full = that was not saved, because what you have stored would pass the limit of { $most } bytes for one account; remove some macros, tables or sheets
store-full = that was not saved, because my store has reached its limit of { $most } bytes; tell whoever runs me
player-not-found = I cannot tell who `{ $name }` is here; { $platform ->
        [discord] mention them
        [matrix] give their full user id
       *[other] give the nick of somebody in the channel
    }
scope-no-server = only a Discord server has settings, macros and games of its own; leave out `server`
scope-operators-file = the operator's macros are in the bot's settings file, and can only be listed here
rights-who = { $platform ->
        [discord] { $scope ->
            [server] those with Manage Server
           *[other] those with Manage Channels
        }
        [irc] channel operators and half-operators
       *[other] power level 50 or more
    }
rights-moderator = only moderators may do that ({ $who })
rights-or-own = { $denial }; to change your own, put `my` after the command's word
rights-game-master = only game masters and moderators may do that ({ $who })
file-missing = attach the file to the command, or reply to it with the command
file-no-attachments = there are no attachments here; paste short JSON after the command, or have whoever runs me use `dicegate import --into { $place } FILE`
file-no-export = I cannot send this file here; whoever runs me can write it with `dicegate export { $source }`
file-not-fetched = I could not fetch the attachment; send it again
file-too-large = the file passes the limit of { $most } bytes
import-nothing = nothing was imported: { $cause }
mydata-dialect = your dialect `{ $dialect }`
refusal-unconfirmed = my store did not confirm that, so it was perhaps not saved; check before you try again
odds-number = { $number }
settings-unknown = I cannot read this channel's settings and macros, or yours, because my store has failed; try again later. Plain dice such as `1d20+5` still work
setting-unknown-value = { $key } must be one of { $values }
setting-wrong-prefix = a prefix has up to { $most } characters, with a sign and no space, and starts with no digit, `@` or `<`; try `?` or `!r`
button-too-old = this button is too old; type the command again
afar-refused = you can act from here only in a channel where we both are, and where you are a game master; `{ $channel }` is not one
secret-from = in { $channel }
secret-not-again = that secret roll cannot be made again; type it anew
