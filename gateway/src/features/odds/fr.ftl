name-odds = probabilités
about-odds = calcule les probabilités d’un jet, ou en compare deux avec `vs`
topic-odds = Essayez `{ $p }odds 2d20kh1+5>=15`, `{ $p }odds 2d6 vs 1d12` ou `{ $p }odds coc 65`

odds-heading = probabilités de `{ $roll }`
odds-against = `{ $one }` contre `{ $other }`
odds-higher = supérieur
odds-equal = égal
odds-lower = inférieur
odds-yes = oui
odds-no = non
odds-quoted = « { $what } »
odds-always = toujours { $total }
odds-mean = moyenne { $mean }, écart type ±{ $deviation }
odds-range = de { $low } à { $high }
odds-range-up = à partir de { $low }
odds-range-down = jusqu’à { $high }
odds-middle = 90 % entre { $low } et { $high }
odds-chart = { $low } { $bars } { $high }
odds-more-totals = Et { $count } { $count ->
        [one] autre total
       *[other] autres totaux
    }
odds-exact = calcul exact
odds-cut = hors une queue de moins de 1e-12
odds-simulated = simulation de { $rolls } jets, marge d’erreur ±{ $margin }
odds-fails = { $chance } des jets n’aboutissent pas : { $cause }
odds-needs-numbers = seuls des jets qui donnent un nombre peuvent être comparés
odds-axis = total
odds-axis-in-steps = total, par tranches de { $width }
odds-axis-simulated = { $axis } (simulation)
odds-legend = { $roll } : moyenne { $mean }
odds-only-two = je compare deux jets à la fois
