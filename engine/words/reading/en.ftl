notice-advantage-cancelled = advantage and disadvantage cancel
notice-dice-in-comment = not rolled, being in the comment: { $dice }; put `;` before a roll of its own, with no `#` before it
reading-decimal-comma = write `{ $number }` for a fraction, or `;` between two rolls
reading-no-dice = no dice; to add it to a d20, write `1d20{ $bonus }`
reading-sides-left-out = `{ $dice }` is read as `{ $dice }{ $sides }`
reading-d66 = a die of 66 sides; for tens and units, write `1d6*10+1d6`
reading-as-in = { $done }, as in { $dialect }
reading-other = read as in { $dialect }
reading-reroll-once = a die { $rule } is rerolled once
reading-reroll-until = a die { $rule } is rerolled until it is not
reading-explode = a die { $rule } explodes
reading-explode-summed = { reading-explode }, and the dice are added up
reading-sum-passes = sum { $test }
line-rounded = rounded
reading-spoiler = the roll in that spoiler cannot be made; send it to me in private, without the bars, to see why
reading-explode-once = a die { $rule } adds one die
reading-w = `{ $dice }` is read as `d{ $sides }`
reading-two-signs = write `rollem { $each }` to change each die, or `{ $sum }` to add to the total
reading-left-to-right = Dice Maiden works this out from left to right, and others multiply first; put `maiden` before the roll, or use parentheses
reading-bang-is-a-comment = here `!` starts a comment, and no die explodes; for that, write `ie`
reading-cancel-alone = `c` had no effect: it needs an `f` before it
reading-alias = `{ $alias }` is `{ $roll }`
reading-alias-unsupported = `{ $alias }` is one of Dice Maiden's rolls for { $game }, and I do not have that roll
reading-alias-out-of-range = `{ $alias }` takes no such number
reading-alias-alone = `{ $alias }` rolls a game, which cannot take what follows it
reading-count-and-sum = these dice are added up, and others are counted; give each set its own `t`
reading-too-many-modifiers = one set of dice takes at most { $most } modifiers
reading-set = { $size } × { $face }
reading-fortune = { reading-set }: { $size ->
        [2] basic
        [3] critical
        [4] extreme
       *[other] impossible
    } success
