help-comment = attack
help-rolls = roll with { $rolls }; `/r` works too
help-rolls-in = I read { $dialect } here: roll with { $rolls }; more in `{ $more }`
help-dialects = To roll exactly as one table does, name it, as in `{ $example }`: { $dialects }
help-commands = Ask about any of these, as in `{ $help }`: { $commands }
help-unknown = I have no help on `{ $topic }`; try `{ $near }`, or `{ $help }` for the list
help-form = `{ $usage }`: { $about }
help-forms = `{ $command }`: { $about }. It takes { $forms }
help-dialect = { $title }: { $examples }
help-example = `{ $roll }` { $meaning }
help-choose-dialect = Choose it for the channel with `{ $channel }`, or for yourself with `{ $own }`
help-system = { $title }: `{ $usage }`: { $help }
help-systems = a game system rolls its game's test and gives the verdict, as in `{ $example }`; `{ $help }` explains one
help-system-entry = `{ $word }` { $title }
help-house-system = it rolls `{ $roll }`: { $verdicts }

example-add = adds a bonus
example-keep = keeps the best three
example-explode = explodes
example-count = counts the dice of 8 or more
example-advantage = rolls with advantage
example-test = tests the total
example-reroll = rerolls 1 and 2 once
example-repeat = rolls three times

## More on a command. `$p` is the channel's prefix.

topic-macro = After `{ $p }macro add sword 1d8+3`, type `{ $p }sword`. One with arguments: `{ $p }macro add "hit {"{"}bonus{"}"}" 1d20+{"{"}bonus{"}"}`. `True` makes the pattern a regular expression, with `\1` for its first group. `{ $p }macro my add` makes one for you alone, in every channel, and `{ $p }macro server add` one for a Discord server
topic-rrr = `{ $p }rrr 4 1d20+5 15` rolls four attacks against 15
topic-odds = Try `{ $p }odds 2d20kh1+5>=15`, `{ $p }odds 2d6 vs 1d12` or `{ $p }odds coc 65`
topic-translate = Try `{ $p }translate foundry 4d6kh3`; name the roll's own dialect before it if that is not this channel's
topic-prefix = `{ $p }prefix !r` leaves the bare `!` to another bot. If you forget the prefix, say `prefix` to me by name
topic-template = Start with `{ $p }template stat Strength 1 10, Agility 1 10` and `{ $p }template roll 1d20+$>=15`, where `$` is the statistic
topic-char = Start with `{ $p }char create Ysaure Strength=8 Agility=5` and `{ $p }char die Dagger = 1d4+Agility`
topic-dbroll = Try `{ $p }dbroll strength +2 >=12 # the door`; add `character:NAME` for another sheet
topic-dbd = Try `{ $p }dbd dagger +2`; add `character:NAME` for another sheet, or `expression:3` for the die's `{"{"}exp{"}"}`
topic-sr = It may also be a command that rolls, as in `{ $p }sr dbroll perception`
topic-init = `{ $p }init add Ogre +2` rolls a d20. A tie goes to the higher bonus, and then by lot
topic-table = After `{ $p }table add loot 3: [[2d6]] gold | a dagger`, type `{ $p }table loot`; `3:` is a weight
