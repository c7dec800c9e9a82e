name-dbroll = dbroll
about-dbroll = rolls a statistic of your sheet
name-dbd = dbd
about-dbd = rolls a named die of your sheet or of the template
name-calc = calc
about-calc = works out a formula, which may name statistics
topic-dbroll = Try `{ $p }dbroll strength +2 >=12 # the door`; add `character:NAME` for another sheet
topic-dbd = Try `{ $p }dbd dagger +2`; add `character:NAME` for another sheet, or `expression:3` for the die's `{"{"}exp{"}"}`
