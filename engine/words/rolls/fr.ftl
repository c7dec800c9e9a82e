## Refusals

problem-with-fix = { $problem } ; { $fix }
problem-empty = il n’y a rien à lancer
problem-unexpected = `{ $text }` n’a pas de sens ici
problem-expected = il manque { $wanted }
problem-unclosed = il manque le `{ $sign }` fermant
problem-unknown-function = la fonction `{ $name }` n’existe pas
problem-arguments = `{ $name }` ne prend pas ce nombre de valeurs
problem-twice = `{ $text }` répète un modificateur ; donnez chacun une seule fois, avec un seul test
problem-not-applicable = `{ $text }` ne s’applique pas à ce qui le précède
problem-failures-alone = les échecs demandent un test de réussite juste avant eux, comme dans `6d10>7f=1`
problem-dice-not-allowed = il faut ici un nombre fixe, et non des dés
problem-no-dice = un jet demande au moins un dé
problem-no-sides = un dé doit avoir au moins une face
problem-backwards = cet intervalle est à l’envers ; mettez le plus petit nombre en premier
problem-dash-in-range = une plage de faces s’écrit avec deux points, sans tiret
problem-not-whole = il faut ici un nombre entier, et non { $found }
problem-too-small = il faut ici au moins { $least }, et non { $found }
problem-not-enough = ceci en demande { $wanted }, pour un maximum de { $most }
problem-needs-dice = il faut ici des dés, et non un nombre ou un texte
problem-needs-number = il faut ici un nombre, et non un texte ou une liste
problem-not-a-number = cette formule vaut vrai ou faux ; donnez-lui des nombres, comme dans `a > b ? 1 : 0`
problem-not-rolled = ces valeurs n’ont pas été lancées, et ne peuvent donc pas être relancées
problem-pool-test = un test sur l’ensemble des dés ne peut pas servir ici
problem-not-a-sum = chaque dé ne peut être jugé que dans un groupe de dés, ou une somme de groupes, avec des nombres fixes
problem-mixed-weights = une liste prend des poids ou des intervalles qui se suivent, mais pas les deux
problem-no-case = aucun cas ne correspond au jet ; terminez par un bloc sans test
problem-undefined = ceci n’a pas de résultat numérique
problem-needs-table = `{ $text }` n’existe que sur sa table virtuelle ; écrivez le nombre à sa place, ou `$dex` pour un nombre de votre fiche
problem-needs-sheet = `{ $text }` demande une fiche de personnage ; écrivez le nombre à sa place, ou notez-le comme dans `set Dex 3`
problem-limit = ceci dépasse la limite de { $most } { $unit }
problem-endless = ce jet serait sans fin, car aucune face ne l’arrête
problem-too-large = ce nombre est trop grand pour être exact
problem-division-by-zero = ceci divise par zéro
problem-no-such-result = il n’y a pas de résultat { $number } avant celui-ci
problem-no-such-item = il n’y a pas d’élément { $number } ; ils se comptent à partir de 0
problem-no-earlier-dice = aucun dé précédent ne peut servir ici
problem-circular = cette phrase se cite elle-même
problem-too-few-faces = le jet demande plus de faces qu’il n’en a reçu
problem-faces-left-over = le jet a laissé { $count } des faces données
problem-no-such-face = ce dé n’a pas de face { $face }

wanted-operand = un nombre ou des dés
wanted-number = un nombre
wanted-sides = le nombre de faces
wanted-test = un test comme `>4`
wanted-text = du texte

fix-respell = `{ $typed }` vient de { $owner } ; en { $dialect }, écrivez `{ $write }`
fix-other-dialect = { $title } sait le lire : mettez `{ $name }` avant le jet
fix-write = écrivez `{ $text }`
fix-mark-statistic = pour un nombre de votre fiche, écrivez `${ $name }`
fix-attach = mettez-le juste après ses dés, sans espace
fix-flag-first = pour un jet privé, mettez-le en premier : `p 1d20`
fix-add-or-comment = faites-le précéder de `+` pour l’ajouter, ou de `#` pour en faire un commentaire
fix-mark-comment = mettez `#` avant un commentaire

limit-command-characters = caractères par commande
limit-expanded-characters = caractères par commande après les macros
limit-dice = dés par commande
limit-sides = faces par dé
limit-nesting = niveaux d’imbrication
limit-repeats = répétitions par commande
limit-work = étapes de calcul par commande
limit-sentence-bytes = octets de texte par résultat

## Results

notice-advantage = avec avantage
notice-disadvantage = avec désavantage
notice-advantage-ignored = `{ $word }` est sans effet : il faut un jet qui commence par 1d20
notice-advantage-in-words = pour lancer ainsi, écrivez `{ $word }`
notice-notation-in-comment = `{ $text }` fait partie du commentaire, et n’a pas été ajouté

verdict-success = réussite
verdict-failure = échec
verdict-critical-success = réussite critique
verdict-critical-failure = échec critique

## What a pool counted

tally-successes = { $count } { $rule }
tally-failures = moins { $count } { $rule }
tally-spared = { $count } { $count ->
        [one] épargné
       *[other] épargnés
    }
tally-botches = { $count } { $count ->
        [one] échec critique
       *[other] échecs critiques
    }
tally-critical-glitch = { $count } à 1 : échec critique
tally-righteous-fury = { $count } sur la plus haute face : Juste Fureur
tally-holds = { $rule } : oui
tally-does-not-hold = { $rule } : non
tally-sets = { $count } { $count ->
        [one] série
       *[other] séries
    } d’au moins { $least } dés identiques
tally-groups = { $count } { $count ->
        [one] groupe
       *[other] groupes
    } de { $target } ou plus
tally-groups-or-more = au moins { tally-groups }

rule-equal = à { $value }
rule-not-equal = à autre chose que { $value }
rule-less = en dessous de { $value }
rule-at-most = à { $value } ou moins
rule-greater = au-dessus de { $value }
rule-at-least = à { $value } ou plus
rule-between = de { $low } à { $high }
rule-even = de valeur paire
rule-odd = de valeur impaire
rule-remainder = avec un reste par { $divisor } { $rule }
rule-highest-face = à la face la plus haute
rule-lowest-face = à la face la plus basse
rule-among-highest = parmi les plus hauts
rule-among-lowest = parmi les plus bas
rule-successful = en réussite
rule-not = pas { $rule }
rule-and = {" "}et { $rule }
rule-or = , ou { $rule }
rule-or-else = {" "}ou bien { $rule }
rule-as-rolled = { $rule } au lancer
rule-every-die = chaque dé { $rule }
rule-some-die = un des dés { $rule }
rule-sum = la somme { $rule }

die-more-rolls = … { $count } de plus
line-sum = somme
