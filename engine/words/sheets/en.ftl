## Names

sheet-name-unknown = { $kind ->
    [statistic] there is no statistic `{ $typed }`
    [die] there is no saved die `{ $typed }`
    [critical] there is no custom critical `{ $typed }`
    [character] there is no character `{ $typed }`
   *[other] nothing is named `{ $typed }`
}
sheet-name-near = { $problem }; did you mean { $names }?
sheet-name-choose = { $problem }; choose among { $names }
sheet-name-ambiguous = `{ $typed }` could be any of { $names }; type more of the name
sheet-name-blank = a name cannot be blank
sheet-name-twice = `{ $name }` stands twice; keep one, as case and accents make no difference
sheet-too-long = `{ $text }` is too long; keep it to { $most } characters
sheet-not-one-line = `{ $text }` must be one line, with no tab or control character, and no space around it
sheet-too-many = { $kind ->
    [statistic] there can be at most { $most } statistics
    [critical] there can be at most { $most } custom criticals
   *[die] there can be at most { $most } saved dice
}; remove one first

## Templates

sheet-in-text = `{ $text }`: { $problem }
sheet-in-roll = in the template's roll, { $problem }
sheet-in-formula = in the formula of `{ $name }`, { $problem }
sheet-in-critical = in the custom critical `{ $name }`, { $problem }
sheet-in-die = in the die `{ $name }`, { $problem }
sheet-bounds-backwards = the maximum of `{ $name }`, { $max }, must be above its minimum, { $min }
sheet-formula-itself = `{ $name }` refers to itself; use only other statistics
sheet-formula-chosen = `$` alone stands for nothing; write a statistic's name
sheet-formula-dice = there can be no dice; save it as a die instead
sheet-roll-critical-block = there can be no `{ $success }` or `{ $failure }`; set the template's criticals instead
sheet-critical-sign = `{ $sign }` is not a sign; write `<`, `>`, `<=`, `>=`, `==` or `!=`
sheet-no-roll = the template has no roll; a game master or a moderator sets one with `template roll`, such as `1d20+$>=15` or `dnd +$`
sheet-statistic-in-use = `{ $name }` is still needed, so change what uses it first (without it: { $problem })

## Sheets

sheet-needs-name = every character here must have a name; give one
sheet-name-taken = this player has a character `{ $name }` already; choose another name
sheet-nameless-taken = this player has a character with no name already; give this one a name
sheet-below-minimum = `{ $name }` must be at least { $min }, not { $value }
sheet-above-maximum = `{ $name }` must be at most { $max }, not { $value }
sheet-is-computed = `{ $name }` is computed, as `{ $formula }`; set the statistics of that formula
sheet-still-used = `{ $name }` is in the template, so it can be changed but not removed
sheet-total-exact = the statistics must add up to exactly { $total } ({ $points }); set several at once to move points
sheet-review-missing = still to set: { $names }
sheet-review-unused = kept, but no longer in the template: { $names }
sheet-review-out-of-bounds = out of bounds: { $names }
sheet-review-uncomputed = no result from the formula of { $names }
sheet-review-recomputed = `{ $name }` was { $old } and is now computed as { $new }
sheet-review-points-left = { $points ->
    [one] { $points } point left
   *[other] { $points } points left
}
sheet-review-overspent = { $points ->
    [one] { $points } point too many
   *[other] { $points } points too many
}

## Rolls

sheet-needed = `{ $name }` needs a character sheet; `set { $name } 3` makes one
sheet-no-value = the sheet has no value for `{ $name }` yet; give it one, as in `set { $name } 3`
sheet-not-computed = `{ $name }` is not computed on this sheet yet; set the statistics of its formula with `char`
sheet-nothing-chosen = `$` stands for the chosen statistic, and there is none here; write a statistic's name
sheet-value-glued = `{ $text }` touches a number; put a sign such as `+` or `*` between them
sheet-which-statistic = say which statistic to roll: { $names }
sheet-which-die = say which saved die to roll: { $names }
sheet-no-dice = there is no saved die yet; save one with `char`
sheet-excluded = `{ $name }` is excluded from rolls; choose another statistic
sheet-die-blank = the die `{ $name }` is left for each character to fill in; save yours with `char`
sheet-die-no-statistic = the die `{ $name }` has a `$`, so its name needs a statistic in parentheses, as in `Shove (Strength)`
sheet-option-twice = `{ $first }` and `{ $second }` give the same option; keep one
sheet-in-expression = in the expression, { $problem }
sheet-in-threshold = in the threshold `{ $typed }`, { $problem }
sheet-threshold-ignored = the threshold `{ $text }` is ignored, as neither it nor the roll has a sign such as `>=`
sheet-opposition-ignored = the opposition `{ $text }` is ignored, as the roll has no test
sheet-critical-skipped = `{ $name }` is not judged: { $problem }
sheet-no-roll-for = there is no standard roll here, so name a game, as in `coc { $name }` or `dnd +{ $name }`. A game master can set one, as in `template roll coc $`
sheet-no-advantage = `{ $text }` has no single die to roll twice; leave the advantage out
sheet-formula-circle = the formulas of { $names } go round in a circle; give one of them only statistics that players set
sheet-name-near-miss = did you mean { $names }? To add a new number, put its name in quotes: `"{ $typed }"`

## Counters

sheet-nothing-to-change = `{ $name }` has no value to change yet; give it one first, such as `12/12`
sheet-sign-in-doubt = that could set `{ $name }` or change it; write `{ $name }={ $sign }{ $size }` to set it, or `{ $name }{ $sign }={ $size }` to change it
sheet-maximum-too-low = the maximum of `{ $name }` must be above 0
sheet-run-out = { $change } (down to 0)

## Dicelette's files

sheet-beyond-count = more than { $most } statistics
sheet-beyond-formulas = formulas that use formulas ({ $names })
sheet-beyond-games = rolls that are games ({ $names })
