name-odds = odds
about-odds = works out the odds of a roll, or compares two with `vs`
topic-odds = Try `{ $p }odds 2d20kh1+5>=15`, `{ $p }odds 2d6 vs 1d12` or `{ $p }odds coc 65`

odds-heading = odds of `{ $roll }`
odds-against = `{ $one }` against `{ $other }`
odds-higher = higher
odds-equal = equal
odds-lower = lower
odds-yes = yes
odds-no = no
odds-quoted = “{ $what }”
odds-always = always { $total }
odds-mean = mean { $mean }, spread ±{ $deviation }
odds-range = range { $low } to { $high }
odds-range-up = range { $low } and up
odds-range-down = range up to { $high }
odds-middle = middle 90%: { $low } to { $high }
odds-chart = { $low } { $bars } { $high }
odds-more-totals = And { $count } more { $count ->
        [one] total
       *[other] totals
    }
odds-exact = exact
odds-cut = with a tail of less than 1e-12 cut off
odds-simulated = simulated with { $rolls } rolls, margin of error ±{ $margin }
odds-fails = { $chance } of the rolls fail: { $cause }
odds-needs-numbers = only rolls that give a number can be compared
odds-axis = total
odds-axis-in-steps = total, in steps of { $width }
odds-axis-simulated = { $axis } (simulated)
odds-legend = { $roll }: mean { $mean }
odds-only-two = I compare two rolls at a time
