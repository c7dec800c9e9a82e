## Help

system-help-dnd = un d20 plus MOD ; `adv` et `dis` gardent le meilleur ou le pire de deux, et `vs` (ou `dc`) est le DD. `attack`, `ac` (la CA) ou `crit` (le plus petit dé critique) en fait une attaque. Essayez `dnd +5 adv dc 15`
system-help-pf2e = un d20 plus MOD, avec quatre degrés de réussite contre le DD `vs` (ou `dc`) ; `adv` est la fortune et `dis` l’infortune. Essayez `pf2e +9 dc 20`
system-help-coc = un d100 qui ne doit pas dépasser la compétence SKILL, avec jusqu’à deux dés bonus (`bonus`) ou malus (`penalty`) ; `hard` demande la moitié, et `extreme` le cinquième. Essayez `coc 65 bonus 1`
system-help-vtm = des d10, dont `hunger` (0 à 5) dés de Soif ; `vs` est la difficulté. Ensuite `vtm willpower` relance jusqu’à trois dés ratés, et `vtm willpower 10,3` ces faces-là. Essayez `vtm 6 hunger 2 vs 3`
system-help-wod = des d10 contre la difficulté `vs` (6 par défaut), chaque 1 retirant un succès ; `spec` compte les 10 deux fois, et `willpower` (Volonté) ajoute un succès. Essayez `wod 5 vs 7 spec`
system-help-cofd = des d10 qui réussissent sur 8 ; un dé qui atteint `again` (8 à 10) en ajoute un autre, `rote` relance une fois les échecs, et un POOL de 0 est un dé de chance. Essayez `cofd 6 again 9`
system-help-swade = le meilleur d’un dé de Trait (d4 à d12) et d’un dé Joker, contre `vs` (4 par défaut) ; `wild` change les faces du dé Joker, et un `extra` n’en a pas. Essayez `swade d8+1`
system-help-shadowrun = des d6 dont les 5 et 6 sont des succès, jusqu’à `limit` ; `vs` est le seuil, et `edge` ajoute un dé par 6 et lève la limite. Essayez `shadowrun 9 limit 5 vs 3`
system-help-blades = le plus haut de POOL d6, ou le plus bas de deux pour un POOL de 0 ; `resist` donne le coût en stress. Essayez `blades 3`
system-help-pbta = deux d6 plus MOD, pour une réussite totale à 10 et partielle à 7 ; `adv` et `dis` gardent les deux meilleurs ou les deux pires de trois. Essayez `pbta +1`
system-help-fate = quatre dés Fate plus MOD, lus sur l’échelle ; `vs` est l’opposition. Essayez `fate +3 vs 2`
system-help-ironsworn = un d6 plus MOD contre deux d10 ; un élan (`momentum`) négatif annule le d6 qui le montre, et `progress` (0 à 10) remplace le d6. Essayez `ironsworn +2`
system-help-yze = des d6 qui réussissent sur 6, et des dés de `stress` dont le 1 fait paniquer ; `vs` est le nombre de 6 requis. Ensuite `yze push` force le jet, en relançant tout sauf les 6. Essayez `yze 5 stress 2`
system-help-cpr = un d10 plus MOD, qui doit dépasser `vs` (ou `dv`) ; un 10 ajoute un second dé, et un 1 en retire un. Essayez `cpr +12 dv 15`
system-help-daggerheart = un d12 d’Espoir et un d12 de Peur plus MOD, contre `vs` ; `adv` ajoute un d6, et `dis` en retire un. Essayez `daggerheart +2 vs 14`
system-help-genesys = des dés par couleur, précédés au besoin de leur nombre : `b` fortune, `g` aptitude, `y` maîtrise, `k` infortune, `p` difficulté, `r` défi. Essayez `genesys 2g 1y 2p`

## Refusals

system-with-usage = { $problem } ; écrivez `{ $usage }`
system-unknown-option = `{ $text }` n’est pas une option ici (un commentaire se met après `#`)
system-option-twice = `{ $name }` est donné deux fois
system-options-clash = `{ $first }` et `{ $second }` ne vont pas ensemble
system-takes-number = `{ $name }` demande un nombre
system-takes-at-least = `{ $name }` demande un nombre d’au moins { $low }
system-takes-between = `{ $name }` demande un nombre de { $low } à { $high }
system-no-pool = le nombre de dés vient en premier
system-pool-too-large = une réserve compte au plus { $most } dés, et celle-ci en a { $pool }
system-no-earlier-roll = il n’y a pas de jet précédent dont reprendre les dés
system-needs-from = après un nombre de dés, `{ $name }` demande `from` et les faces précédentes
system-wrong-count = `from` demande une face par dé, donc { $count } et non { $found }
system-impossible-face = un d{ $sides } n’a pas de face { $face }
system-willpower-too-many = la Volonté relance au plus { $most } dés
system-willpower-no-such-die = il ne reste aucun dé normal qui montre { $face }, et les dés de Soif ne se relancent pas
system-willpower-no-die = aucun dé normal n’a échoué, et les dés de Soif ne se relancent pas
system-push-names-no-dice = forcer un jet relance tout sauf les 6, sans choisir de dés
system-push-after-panic = un jet ne peut plus être forcé quand un dé de stress montre 1
system-push-no-die = tous les dés montrent 6, il n’y a donc rien à relancer
system-trait-die = le dé de Trait est `d4`, `d6`, `d8`, `d10` ou `d12`
system-wild-die = `wild` demande 4, 6, 8, 10 ou 12
system-progress-alone = `progress` ne prend pas de modificateur
system-not-a-colour = `{ $text }` ne désigne pas des dés de couleur `b`, `g`, `y`, `k`, `p` ou `r`

## Odds

system-odds-modifier = le modificateur a trop de dés pour un calcul exact : { $problem }
system-odds-no-verdict = Rien de particulier
system-odds-advantage = Au moins un avantage
system-odds-threat = Au moins une menace
system-odds-triumph = Au moins un Triomphe
system-odds-despair = Au moins un Désastre

## The roles of dice, and the symbols on them

system-role-tens = dizaines
system-role-units = unités
system-role-hunger = Soif
system-role-chance = dé de chance
system-role-trait = Trait
system-role-wild = Joker
system-role-action = action
system-role-challenge = défi
system-role-stress = stress
system-role-hope = Espoir
system-role-fear = Peur
system-role-advantage = avantage
system-role-disadvantage = désavantage
system-role-boost = fortune
system-role-ability = aptitude
system-role-proficiency = maîtrise
system-role-setback = infortune
system-role-difficulty = difficulté

system-symbol-blank = vierge
system-symbol-success = succès
system-symbol-advantage = avantage
system-symbol-failure = échec
system-symbol-threat = menace
system-symbol-triumph = Triomphe
system-symbol-despair = Désastre

## The first part of a verdict

system-says-critical-success = Réussite critique
system-says-success = Réussite
system-says-failure = Échec
system-says-critical-failure = Échec critique
system-says-natural-20 = 20 naturel
system-says-natural-10 = 10 naturel
system-says-natural-1 = 1 naturel
system-says-critical-hit = Coup critique
system-says-attack-hit = Touché
system-says-attack-miss = Raté
system-says-extreme-success = Réussite extrême
system-says-hard-success = Réussite majeure
system-says-regular-success = Réussite ordinaire
system-says-fumble = Maladresse
system-says-messy-critical = Réussite brutale
system-says-total-failure = Échec total
system-says-bestial-failure = Échec bestial
system-says-botch = Échec critique
system-says-exceptional-success = Réussite exceptionnelle
system-says-dramatic-failure = Échec dramatique
system-says-glitch = Complication
system-says-critical-glitch = Échec critique
system-says-full-success = Réussite totale
system-says-partial-success = Réussite partielle
system-says-bad-outcome = Issue défavorable
system-says-clear-stress = Effacez 1 stress
system-says-take-stress = Subissez { $count } stress
system-says-move-strong-hit = Réussite totale
system-says-move-weak-hit = Réussite partielle
system-says-strong-hit = Coup fort
system-says-weak-hit = Coup faible
system-says-miss = Échec
system-says-success-with-hope = Réussite avec Espoir
system-says-success-with-fear = Réussite avec Peur
system-says-failure-with-hope = Échec avec Espoir
system-says-failure-with-fear = Échec avec Peur
system-says-with-hope = Avec Espoir
system-says-with-fear = Avec Peur
system-says-rung = { $count ->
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

system-adds-success-with-style = réussite avec style
system-adds-success = réussite
system-adds-tie = égalité
system-adds-failure = échec
system-adds-natural-20 = 20 naturel
system-adds-natural-10 = 10 naturel
system-adds-natural-1 = 1 naturel
system-adds-bestial-if-it-fails = bestial en cas d’échec
system-adds-glitch = complication
system-adds-match = double
system-adds-panic = panique
system-adds-raises = { $count } { $count ->
        [one] Prouesse
       *[other] Prouesses
    }
system-adds-advantage = { $count } { $count ->
        [one] avantage
       *[other] avantages
    }
system-adds-threat = { $count } { $count ->
        [one] menace
       *[other] menaces
    }
system-adds-triumph = { $count } { $count ->
        [one] Triomphe
       *[other] Triomphes
    }
system-adds-despair = { $count } { $count ->
        [one] Désastre
       *[other] Désastres
    }
