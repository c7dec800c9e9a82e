translate-heading = from { $from } to { $to }
translate-declined = this { $from } roll cannot be written for { $to }: { $obstacles }
translate-system = a game system's roll has no notation to translate; give its dice, as in `2d6+1`
translate-too-long = the translation is too long for a message here; translate it in parts

odds-heading = odds of `{ $roll }`
odds-against = `{ $one }` against `{ $other }`
odds-higher = higher
odds-equal = equal
odds-lower = lower
odds-yes = yes
odds-no = no
odds-quoted = “{ $what }”
odds-no-verdict = no verdict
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
odds-number = { $number }
odds-axis = total
odds-axis-in-steps = total, in steps of { $width }
odds-axis-simulated = { $axis } (simulated)
odds-legend = { $roll }: mean { $mean }
odds-only-two = I compare two rolls at a time
