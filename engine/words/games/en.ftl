## Help

game-help = { $help }. Try `{ $example }`
game-help-roll = it rolls `{ $roll }`
game-help-own-dice = it rolls dice of its own
game-help-row = { $words } if `{ $test }`
game-help-else = otherwise { $words }
game-damage = damage
game-counts-as = counts as

## Refusals of a roll

game-with-usage = { $problem }; write `{ $usage }`
game-option-in-comment = `{ $text }` is an option: put it before the comment, or start the comment with `#`
game-modifier-not-a-number = the modifier must be one number or roll, with no test
game-dice-or-comment = `{ $text }` could be dice or a word: start the comment with `#`
game-unknown-option = `{ $text }` is not an option here (a comment goes after `#`)
game-option-twice = `{ $name }` is given twice
game-options-clash = `{ $first }` and `{ $second }` do not go together
game-takes-number = `{ $name }` takes a number
game-takes-at-least = `{ $name }` takes a number of { $low } or more
game-takes-between = `{ $name }` takes a number from { $low } to { $high }
game-takes-at-most = `{ $name }` takes a number of { $high } or less
game-takes-one-of = `{ $name }` takes one of { $choices }
game-takes-die = `{ $name }` takes a die from d{ $low } to d{ $high }
game-needs-text = `{ $text }` is missing
game-not-letters = `{ $text }` is not dice; their letters are { $letters }
game-no-pool = the number of dice comes first
game-pool-too-large = a pool holds at most { $most } dice, and this has { $pool }
game-no-earlier-roll = there is no earlier roll to take the dice from
game-needs-from = after a number of dice, `{ $name }` needs `from` and the earlier faces
game-wrong-count = `from` takes one face for each die, so { $count } and not { $found }
game-impossible-face = a d{ $sides } has no face { $face }
game-push-too-many = `{ $name }` rerolls at most { $most } dice
game-push-no-such-die = no die that `{ $name }` may reroll is left that shows { $face }
game-push-names-no-dice = the rules say which dice `{ $name }` rerolls, so it names none
game-push-no-die = there is no die that `{ $name }` would reroll
game-in-line = in line { $line } of the game's file, { $problem }
game-overflows = a number is too large, or a power is negative; bound it with `min` and `max`
game-divides-by-zero = a formula divides by zero; guard it with `if`
game-no-value = a number is missing; give its option a `default`, or test it with `given`
game-endless = every face explodes, so the roll never ends; let some face stop it

## Odds

game-odds-modifier = the dice of the modifier are too many for exact odds: { $problem }
game-odds-no-verdict = Nothing special
game-odds-no-band = no verdict
game-odds-too-many = these dice can fall in more than { $most } ways that the game tells apart; ask about fewer dice

## A game in one line

game-line-else = else otherwise
game-line-no-rows = a game needs a roll and then its verdicts, as in `2d6 | 10+: Hit | else: Miss`
game-line-no-colon = `{ $text }` needs a test, a colon and a verdict, as in `7-9: Weak hit`
game-line-bad-test = `{ $text }` is no test; write a number, a range such as `7-9`, a comparison such as `<={"{"}skill{"}"}`, or `else`
game-line-backwards = the range `{ $text }` runs backwards; write its lower end first
game-line-never-reached = `{ $text }` would never apply, because the first test that fits wins; put it earlier

## A game's file

game-file-line = line { $line }: { $problem }
game-file-too-long = a game's file has at most { $most } bytes; shorten it
game-file-not-toml = this is not TOML ({ $cause }); write `key = "text"` or `key = 3`, each key once, and close every quote and bracket
game-file-lacks = something is missing here; add a line such as `{ $example }`
game-file-key-misspelt = `{ $key }` is not a key here; write `{ $near }`
game-file-key-unknown = `{ $key }` is not a key here; the keys are { $keys }
game-file-keys-clash = `{ $first }` and `{ $second }` do not go together; remove one
game-file-empty = `{ $key }` is empty; write its words, or remove it
game-file-wants-text = `{ $key }` takes a text; put it in quotes
game-file-wants-number = `{ $key }` takes a whole number of at most 18 digits, without quotes
game-file-wants-flag = `{ $key }` takes `true` or `false`, without quotes
game-file-wants-table = `{ $key }` takes keys with their values; write them in braces, or under a heading in square brackets
game-file-wants-letter = `letter` takes one letter from a to z
game-file-wants-one-of = `{ $key }` takes one of { $choices }
game-file-text-too-long = `{ $key }` has at most { $most } characters; shorten it
game-file-too-many = `{ $key }` has room for { $most } entries; remove some
game-file-too-many-counters = a game has at most { $most } counters; let groups of dice share one
game-file-bad-game-name = `{ $name }` cannot name a game; use one word of two or more letters and digits, which starts with a letter
game-file-name-is-dice = `{ $name }` is a roll already; give the game another name
game-file-bad-name = `{ $name }` cannot be a name; use up to { $most } letters, digits and `_`, starting with a letter
game-file-bad-option = `{ $name }` cannot be typed as an option; use two letters or more, and nothing else
game-file-bad-sign = `{ $key }` takes letters, digits, `/` or `:`
game-file-name-twice = `{ $name }` is in use already; choose another name
game-file-name-reserved = `{ $name }` has a meaning of its own in a game; choose another name
game-file-name-misspelt = nothing is called `{ $name }`; write `{ $near }`, or define it under `[values]`
game-file-name-unknown = nothing is called `{ $name }`; define it as an argument, an option, a counter or a value
game-file-not-an-argument = `given` takes the name of an argument or an option, and `{ $name }` is neither
game-file-circular = `{ $name }` depends on itself; break the circle
game-file-type-twice = a game has only one argument of the type of `{ $name }`; remove it
game-file-after-modifier = the modifier is the last argument; move `{ $name }` before it
game-file-nothing-before = `before` joins a number to the one above it, and this is the first; remove it
game-file-no-such-option = `instead_of` takes an option that stands above it, and `{ $name }` does not
game-file-range-backwards = no number is from { $low } to { $high }; mend `min` or `max`
game-file-roll-or-dice = a game has either a `roll` or groups of dice under `[dice.NAME]`; give it one of the two
game-file-needs-dice = `{ $name }` needs groups of dice; write them under `[dice.NAME]` in place of `roll`
game-file-letters = a `letter` of a group and an argument of the type `letters` need each other; add the one that is missing
game-file-no-such-symbol = `{ $name }` is no symbol; add it under `[symbols]`
game-file-no-such-part = `{ $name }` is no part of the verdict; name one from under `[verdict]`
game-file-explode-in-order = dice that `explode` cannot be kept or counted by their order; write `compound`, which adds to the same die
game-file-push-without-option = `{ $key }` needs an option of the type `push`; add one under `[options]`
game-file-push-not-plain = dice that can be pushed cannot also reroll, explode, go by their order or depend on other dice; remove one of the two
game-file-no-total = the total is not clear; add `total = "…"` under `[values]`
game-file-modifier-unused = the total leaves out the modifier; add `+ { $name }` to it
game-file-counter-too-early = `{ $key }` is needed before `{ $name }` is counted; use arguments, or counters of the dice above
game-file-total-too-early = `{ $key }` is needed before the modifier and the total are known; leave them out of it
game-file-die-unknown = `{ $key }` is not about one die; count the faces with `sum`, `max` or `min`, and use that counter
game-file-order-unknown = `{ $key }` is needed before the dice are in order; leave out `position` and `repeat`
game-file-row-after-last = the row above has no `if`, so this one would never apply; put that row last
game-file-braces = braces hold one of up to { $most } names, or after a name `one|several`; close them, or double a brace to show it
game-file-formula-unfinished = a formula ends too soon; add the missing number, name or `)`
game-file-formula-unexpected = a formula cannot be read from `{ $text }` on; use whole numbers, names, `+ - * / %`, comparisons, `and`, `or` and `not`
game-file-formula-not-a-number = `{ $text }` is not a whole number of at most 18 digits; a formula rolls no dice, and multiplies with `*`
game-file-formula-two-comparisons = one comparison cannot follow another; write `a <= b and b <= c`
game-file-formula-no-function = `{ $name }` is not used as a function can be; they are { $functions }
game-file-formula-too-long = this formula is too long, with the values that it uses; simplify it
game-file-roll-fails = `{ $roll }` cannot be rolled: { $problem }
game-file-roll-comment = its `roll` ends in a comment, `{ $comment }`; remove that
game-file-example-fails = mend or remove the example `{ $roll }`: { $problem }
game-file-example-differs = the example `{ $roll }` gives the total { $total } and the verdict “{ $verdict }”; mend the rule or the example
