## Answers

translate-obstacle = `{ $construct }`: { $reason }
translate-no-target = there is no such dialect to translate to; choose among { $names }
translate-refused = { $target } would refuse `{ $text }`: { $problem }
translate-lacks = { $target } has no way to write { $what }

## Notices

translate-left-out = comments and labels are left out
translate-unreported = a report that changes no total, such as that of botches, is left out
translate-rounded-down = { $construct } is written rounded down; the roll rounds it { $rounding }.
translate-shows-sets = { $target } shows the sets of equal dice, and not their number
translate-colours = { $target } expects a colour for the name of each look
translate-layout = { $target } lays out lists, dice and results in a text in its own way

## What a table means otherwise

translate-but-order = { $target } would apply these modifiers in another order, which changes the result
translate-but-twice = { $target } cannot apply two such modifiers one after the other
translate-but-together = { $target } rerolls and explodes in one pass, added dice included, which changes the result
translate-but-many = these dice have too many modifiers to translate
translate-but-not-on-these = { $target } does not apply this modifier to such dice or values
translate-but-overlap = a die can be both a success and a failure, and { $target } counts such a die otherwise
translate-but-excess = there may be too few dice to keep or drop, and { $target } then acts otherwise
translate-but-no-dice = the number of dice may be 0, and { $target } then acts otherwise
translate-but-how-many = { $target } needs the number of dice for this, and it is not known before rolling
translate-but-by-rolls = { $target } adds new rolls to the same die, and would apply this to other values
translate-but-sets = { $target } shows the sets of equal dice as a text, which nothing can compute with
translate-but-braces = with arithmetic or a minus sign in these dice, { $target } would test their total
translate-but-cuts = the total can be a fraction, which { $target } cuts off; round it with `floor()`
translate-but-hundredths = { $target } rounds a total to two decimals, and this one can have more; round it with `floor()`
translate-but-exact = the roll rounds its total to two decimals, and { $target } does not; round it with `floor()`
translate-but-negatives = this can be negative, and { $target } then rounds it otherwise
translate-but-remainder = an operand can be negative, and the remainder then has another sign in { $target }
translate-but-power = the exponent can be negative, and { $target } does not round such a power
translate-but-verdict = { $target } gives no verdict beside a total; leave the test out, or translate it from Avrae, where it is 1 or 0
translate-but-judges = { $target } would not judge the same dice, or would act otherwise when no case holds
translate-but-left-to-right = { $target } has no parentheses, and works from left to right
translate-but-each-die = { $target } would apply the number to each die, and not to their count
translate-but-minus = { $target } subtracts a branch that begins with a minus sign
translate-but-text = { $target } would read part of this text as notation
translate-but-last-text = { $target } shows only the last text; quote the others in a final sentence
translate-but-manual = tilttek's rules of translation do not write this for { $target }

## What a table lacks

translate-a-dice = dice
translate-a-faces = dice with these faces
translate-a-computed = this computed number of dice or sides
translate-a-group = this group
translate-a-pooled = these modifiers across the dice of a group
translate-a-earlier-dice = this use of earlier dice
translate-a-reroll = this reroll
translate-a-unique = this reroll of equal dice
translate-a-explosion = this explosion
translate-a-compound = this explosion into the same die
translate-a-penetration = this penetrating explosion
translate-a-cap = this cap on explosions
translate-a-shared-cap = a cap that all the dice share
translate-a-doubles = rolling again on doubles
translate-a-bound = a minimum or a maximum for each die
translate-a-transformation = a change of the dice's values
translate-a-filter = this filter
translate-a-selection = this keep or drop
translate-a-successes = a count of successes
translate-a-failures = failures
translate-a-occurrences = a count of equal dice
translate-a-grouping = groups that reach a sum
translate-a-mark = these criticals
translate-a-paint = a look for dice
translate-a-sort = sorting
translate-a-modifier = one of these modifiers
translate-a-rolls = a modifier of the single rolls within an exploded die
translate-a-test = this test
translate-a-scope = a test with this scope
translate-a-unknown-face = the highest or lowest face of a die whose sides are not known
translate-a-argument = this modifier with anything but a fixed whole number
translate-a-negative = a negative number in a modifier
translate-a-operator = this operation
translate-a-function = this function
translate-a-rounding = this rounding
translate-a-fraction = a fraction, except for a division straight inside `floor()`, `ceil()` or `round()`
translate-a-reference = this reference to another result
translate-a-item = one item of a result, outside a sentence
translate-a-hidden = a roll that is not shown
translate-a-repeat = a repeat
translate-a-such-repeat = this kind of repeat
translate-a-inner-repeat = a repeat inside an expression
translate-a-shared-dice = dice that are rolled once for all the repeats
translate-a-text-list = a list of texts
translate-a-number-list = a pick from a list that gives a number
translate-a-sentence = a sentence
translate-a-placeholder = one of the values that this sentence quotes
translate-a-branch = a branch
translate-a-inner-branch = a branch or a comparison inside a calculation
translate-a-subject = a branch that works on the value that it tests
