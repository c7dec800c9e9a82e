## Help

game-help-dnd = un d20 plus MOD ; `adv` et `dis` gardent le meilleur ou le pire de deux, et `vs` (ou `dc`) est le DD. `attack`, `ac` (la CA) ou `crit` (le plus petit dé critique) en fait une attaque. Essayez `dnd +5 adv dc 15`
game-help-pf2e = un d20 plus MOD, avec quatre degrés de réussite contre le DD `vs` (ou `dc`) ; `adv` est la fortune et `dis` l’infortune. Essayez `pf2e +9 dc 20`
game-help-coc = un d100 qui ne doit pas dépasser la compétence SKILL, avec jusqu’à deux dés bonus (`bonus`) ou malus (`penalty`) ; `hard` demande la moitié, et `extreme` le cinquième. Essayez `coc 65 bonus 1`
game-help-vtm = des d10, dont `hunger` (0 à 5) dés de Soif ; `vs` est la difficulté. Ensuite `vtm willpower` relance jusqu’à trois dés ratés, et `vtm willpower 10,3` ces faces-là. Essayez `vtm 6 hunger 2 vs 3`
game-help-wod = des d10 contre la difficulté `vs` (6 par défaut), chaque 1 retirant un succès ; `spec` compte les 10 deux fois, et `willpower` (Volonté) ajoute un succès. Essayez `wod 5 vs 7 spec`
game-help-cofd = des d10 qui réussissent sur 8 ; un dé qui atteint `again` (8 à 10) en ajoute un autre, `rote` relance une fois les échecs, et un POOL de 0 est un dé de chance. Essayez `cofd 6 again 9`
game-help-swade = le meilleur d’un dé de Trait (d4 à d12) et d’un dé Joker, contre `vs` (4 par défaut) ; `wild` change les faces du dé Joker, et un `extra` n’en a pas. Essayez `swade d8+1`
game-help-shadowrun = des d6 dont les 5 et 6 sont des succès, jusqu’à `limit` ; `vs` est le seuil, et `edge` ajoute un dé par 6 et lève la limite. Essayez `shadowrun 9 limit 5 vs 3`
game-help-blades = le plus haut de POOL d6, ou le plus bas de deux pour un POOL de 0 ; `resist` donne le coût en stress. Essayez `blades 3`
game-help-pbta = deux d6 plus MOD, pour une réussite totale à 10 et partielle à 7 ; `adv` et `dis` gardent les deux meilleurs ou les deux pires de trois. Essayez `pbta +1`
game-help-fate = quatre dés Fate plus MOD, lus sur l’échelle ; `vs` est l’opposition. Essayez `fate +3 vs 2`
game-help-ironsworn = un d6 plus MOD contre deux d10 ; un élan (`momentum`) négatif annule le d6 qui le montre, et `progress` (0 à 10) remplace le d6. Essayez `ironsworn +2`
game-help-yze = des d6 qui réussissent sur 6, et des dés de `stress` dont le 1 fait paniquer ; `vs` est le nombre de 6 requis. Ensuite `yze push` force le jet, en relançant tout sauf les 6. Essayez `yze 5 stress 2`
game-help-cpr = un d10 plus MOD, qui doit dépasser `vs` (ou `dv`) ; un 10 ajoute un second dé, et un 1 en retire un. Essayez `cpr +12 dv 15`
game-help-daggerheart = un d12 d’Espoir et un d12 de Peur plus MOD, contre `vs` ; `adv` ajoute un d6, et `dis` en retire un. Essayez `daggerheart +2 vs 14`
game-help-genesys = des dés par couleur, précédés au besoin de leur nombre : `b` fortune, `g` aptitude, `y` maîtrise, `k` infortune, `p` difficulté, `r` défi. Essayez `genesys 2g 1y 2p`

## Refusals

game-with-usage = { $problem } ; écrivez `{ $usage }`
game-option-in-comment = `{ $text }` est une option : placez-la avant le commentaire, ou commencez celui-ci par `#`
game-modifier-not-a-number = le modificateur doit être un seul nombre ou jet, sans test
game-dice-or-comment = `{ $text }` peut être des dés ou un mot : commencez le commentaire par `#`
game-unknown-option = `{ $text }` n’est pas une option ici (un commentaire se met après `#`)
game-option-twice = `{ $name }` est donné deux fois
game-options-clash = `{ $first }` et `{ $second }` ne vont pas ensemble
game-takes-number = `{ $name }` demande un nombre
game-takes-at-least = `{ $name }` demande un nombre d’au moins { $low }
game-takes-between = `{ $name }` demande un nombre de { $low } à { $high }
game-no-pool = le nombre de dés vient en premier
game-pool-too-large = une réserve compte au plus { $most } dés, et celle-ci en a { $pool }
game-no-earlier-roll = il n’y a pas de jet précédent dont reprendre les dés
game-needs-from = après un nombre de dés, `{ $name }` demande `from` et les faces précédentes
game-wrong-count = `from` demande une face par dé, donc { $count } et non { $found }
game-impossible-face = un d{ $sides } n’a pas de face { $face }
game-willpower-too-many = la Volonté relance au plus { $most } dés
game-willpower-no-such-die = il ne reste aucun dé normal qui montre { $face }, et les dés de Soif ne se relancent pas
game-willpower-no-die = aucun dé normal n’a échoué, et les dés de Soif ne se relancent pas
game-push-names-no-dice = forcer un jet relance tout sauf les 6, sans choisir de dés
game-push-after-panic = un jet ne peut plus être forcé quand un dé de stress montre 1
game-push-no-die = tous les dés montrent 6, il n’y a donc rien à relancer
game-trait-die = le dé de Trait est `d4`, `d6`, `d8`, `d10` ou `d12`
game-wild-die = `wild` demande 4, 6, 8, 10 ou 12
game-progress-alone = `progress` ne prend pas de modificateur
game-not-a-colour = `{ $text }` ne désigne pas des dés de couleur `b`, `g`, `y`, `k`, `p` ou `r`

## Odds

game-odds-modifier = le modificateur a trop de dés pour un calcul exact : { $problem }
game-odds-no-verdict = Rien de particulier
game-odds-no-band = sans verdict
game-odds-advantage = Au moins un avantage
game-odds-threat = Au moins une menace
game-odds-triumph = Au moins un Triomphe
game-odds-despair = Au moins un Désastre

## The roles of dice, and the symbols on them

game-role-tens = dizaines
game-role-units = unités
game-role-hunger = Soif
game-role-chance = dé de chance
game-role-trait = Trait
game-role-wild = Joker
game-role-action = action
game-role-challenge = défi
game-role-stress = stress
game-role-hope = Espoir
game-role-fear = Peur
game-role-advantage = avantage
game-role-disadvantage = désavantage
game-role-boost = fortune
game-role-ability = aptitude
game-role-proficiency = maîtrise
game-role-setback = infortune
game-role-difficulty = difficulté

game-symbol-blank = vierge
game-symbol-success = succès
game-symbol-advantage = avantage
game-symbol-failure = échec
game-symbol-threat = menace
game-symbol-triumph = Triomphe
game-symbol-despair = Désastre

## The first part of a verdict

game-says-critical-success = Réussite critique
game-says-success = Réussite
game-says-failure = Échec
game-says-critical-failure = Échec critique
game-says-natural-20 = 20 naturel
game-says-natural-10 = 10 naturel
game-says-natural-1 = 1 naturel
game-says-critical-hit = Coup critique
game-says-attack-hit = Touché
game-says-attack-miss = Raté
game-says-extreme-success = Réussite extrême
game-says-hard-success = Réussite majeure
game-says-regular-success = Réussite ordinaire
game-says-fumble = Maladresse
game-says-messy-critical = Réussite brutale
game-says-total-failure = Échec total
game-says-bestial-failure = Échec bestial
game-says-botch = Échec critique
game-says-exceptional-success = Réussite exceptionnelle
game-says-dramatic-failure = Échec dramatique
game-says-glitch = Complication
game-says-critical-glitch = Échec critique
game-says-full-success = Réussite totale
game-says-partial-success = Réussite partielle
game-says-bad-outcome = Issue défavorable
game-says-clear-stress = Effacez 1 stress
game-says-take-stress = Subissez { $count } stress
game-says-move-strong-hit = Réussite totale
game-says-move-weak-hit = Réussite partielle
game-says-strong-hit = Coup fort
game-says-weak-hit = Coup faible
game-says-miss = Échec
game-says-success-with-hope = Réussite avec Espoir
game-says-success-with-fear = Réussite avec Peur
game-says-failure-with-hope = Échec avec Espoir
game-says-failure-with-fear = Échec avec Peur
game-says-with-hope = Avec Espoir
game-says-with-fear = Avec Peur
game-says-rung = { $count ->
        [-2] Atroce
        [-1] Mauvais
        [0] Médiocre
        [1] Moyen
        [2] Passable
        [3] Bon
        [4] Excellent
        [5] Formidable
        [6] Fantastique
        [7] Épique
       *[8] Légendaire
    }

## The later parts of a verdict

game-adds-success-with-style = réussite avec style
game-adds-success = réussite
game-adds-tie = égalité
game-adds-failure = échec
game-adds-natural-20 = 20 naturel
game-adds-natural-10 = 10 naturel
game-adds-natural-1 = 1 naturel
game-adds-bestial-if-it-fails = bestial en cas d’échec
game-adds-glitch = complication
game-adds-match = double
game-adds-panic = panique
game-adds-raises = { $count } { $count ->
        [one] Prouesse
       *[other] Prouesses
    }
game-adds-advantage = { $count } { $count ->
        [one] avantage
       *[other] avantages
    }
game-adds-threat = { $count } { $count ->
        [one] menace
       *[other] menaces
    }
game-adds-triumph = { $count } { $count ->
        [one] Triomphe
       *[other] Triomphes
    }
game-adds-despair = { $count } { $count ->
        [one] Désastre
       *[other] Désastres
    }

game-help-bands = il lance `{ $roll }` : { $verdicts }
game-usage = il faut d’abord un nombre entier ; écrivez `{ $usage }`
