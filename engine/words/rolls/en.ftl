## Refusals

problem-with-fix = { $problem }; { $fix }
problem-empty = there is nothing to roll
problem-unexpected = `{ $text }` cannot be read here
problem-expected = { $wanted } is missing
problem-unclosed = the closing `{ $sign }` is missing
problem-unknown-function = there is no function `{ $name }`
problem-arguments = `{ $name }` cannot take that many values
problem-twice = `{ $text }` repeats an earlier modifier; give each kind once, with one test
problem-not-applicable = `{ $text }` does not apply to what stands before it
problem-failures-alone = failures need a test for successes just before them, as in `6d10>7f=1`
problem-dice-not-allowed = dice are not allowed here, only a fixed number
problem-no-dice = a roll needs at least one die
problem-no-sides = a die needs at least one side
problem-backwards = this range runs backwards; put the lower number first
problem-dash-in-range = a range of faces takes two dots, and no dash
problem-not-whole = this must be a whole number, and is { $found }
problem-too-small = this must be at least { $least }, and is { $found }
problem-not-enough = this asks for { $wanted }, where the most is { $most }
problem-needs-dice = this needs dice, and has a number or a text
problem-needs-number = this needs a number, and has a text or a list
problem-not-a-number = this formula gives true or false; give it numbers, as in `a > b ? 1 : 0`
problem-not-rolled = these values were not rolled, so they cannot be rolled again
problem-pool-test = a test of the whole pool cannot be used here
problem-not-a-sum = each die can be judged only in one set of dice, or a sum of sets, with fixed numbers
problem-mixed-weights = a list takes weights, or ranges that follow each other, and not both
problem-no-case = no case fits the roll; end with a block that has no test
problem-undefined = this has no numeric result
problem-needs-table = `{ $text }` needs a game at its own table; write the number in its place, or `$dex` for one on your sheet
problem-needs-sheet = `{ $text }` needs a character sheet; write the number in its place, or save it as in `set Dex 3`
problem-limit = this passes the limit of { $most } { $unit }
problem-endless = this would roll forever, since no face ends it
problem-too-large = this number is too large to be exact
problem-division-by-zero = this divides by zero
problem-no-such-result = there is no earlier result { $number }
problem-no-such-item = there is no item { $number }; items count from 0
problem-no-earlier-dice = there are no earlier dice to use here
problem-circular = this sentence quotes itself
problem-too-few-faces = the roll needs more faces than were given
problem-faces-left-over = the roll left { $count } of the given faces unused
problem-no-such-face = this die has no face { $face }

wanted-operand = a number or dice
wanted-number = a number
wanted-sides = the number of sides
wanted-test = a test such as `>4`
wanted-text = some text

fix-respell = `{ $typed }` is { $owner }'s; in { $dialect } write `{ $write }`
fix-other-dialect = { $title } reads this: put `{ $name }` before the roll
fix-write = write `{ $text }`
fix-mark-statistic = for a number on your sheet, write `${ $name }`
fix-attach = put it straight after its dice, with no space
fix-flag-first = for a private roll, put it first: `p 1d20`
fix-add-or-comment = put `+` before it to add it, or `#` to make it a comment
fix-mark-comment = put `#` before a comment

limit-command-characters = characters in a command
limit-expanded-characters = characters in a command after macros
limit-dice = dice in a command
limit-sides = sides on a die
limit-nesting = levels of nesting
limit-repeats = repeats in a command
limit-work = steps of work in a command
limit-sentence-bytes = bytes of text in a result

## Results

notice-advantage = with advantage
notice-disadvantage = with disadvantage
notice-advantage-ignored = `{ $word }` had no effect: it needs a roll that starts with 1d20
notice-advantage-in-words = to roll that way, write `{ $word }`
notice-notation-in-comment = `{ $text }` is part of the comment, and was not added

verdict-success = success
verdict-failure = failure
verdict-critical-success = critical success
verdict-critical-failure = critical failure

## What a pool counted

tally-successes = { $count } { $rule }
tally-failures = less { $count } { $rule }
tally-spared = { $count } spared
tally-botches = { $count } { $count ->
        [one] botch
       *[other] botches
    }
tally-critical-glitch = { $count } at 1: critical glitch
tally-righteous-fury = { $count } at the highest face: Righteous Fury
tally-holds = { $rule }: yes
tally-does-not-hold = { $rule }: no
tally-sets = { $count } { $count ->
        [one] set
       *[other] sets
    } of { $least } or more alike
tally-groups = { $count } { $count ->
        [one] group
       *[other] groups
    } of { $target } or more
tally-groups-or-more = at least { tally-groups }

rule-equal = at { $value }
rule-not-equal = other than { $value }
rule-less = below { $value }
rule-at-most = at { $value } or less
rule-greater = above { $value }
rule-at-least = at { $value } or more
rule-between = from { $low } to { $high }
rule-even = even
rule-odd = odd
rule-remainder = with a remainder by { $divisor } { $rule }
rule-highest-face = at the highest face
rule-lowest-face = at the lowest face
rule-among-highest = among the highest
rule-among-lowest = among the lowest
rule-successful = successful
rule-not = not { $rule }
rule-and = {" "}and { $rule }
rule-or = , or { $rule }
rule-or-else = {" "}or else { $rule }
rule-as-rolled = { $rule } as rolled
rule-every-die = every die { $rule }
rule-some-die = some die { $rule }
rule-sum = the sum { $rule }

die-more-rolls = … { $count } more
line-sum = sum
