## Answers

translate-obstacle = `{ $construct }` : { $reason }
translate-no-target = aucun dialecte ne porte ce nom ; choisissez parmi { $names }
translate-refused = { $target } refuserait `{ $text }` : { $problem }
translate-lacks = { $target } ne permet pas d’écrire { $what }

## Notices

translate-left-out = les commentaires et les étiquettes sont omis
translate-unreported = un décompte sans effet sur le total, comme celui des échecs critiques, est omis
translate-rounded-down = { $construct } s’écrit arrondi vers le bas ; le jet l’arrondit { $rounding ->
        [PositiveInfinity] vers le haut
        [TowardsZero] vers zéro
        [HalfAwayFromZero] au plus proche
       *[other] au plus proche, les demis vers le haut
    }
translate-shows-sets = { $target } affiche les séries de dés identiques, et non leur nombre
translate-colours = { $target } attend une couleur comme nom de chaque apparence
translate-layout = { $target } présente à sa façon les listes, les dés et les résultats dans un texte

## What a table means otherwise

translate-but-order = { $target } appliquerait ces modificateurs dans un autre ordre, ce qui change le résultat
translate-but-twice = { $target } ne sait pas appliquer deux de ces modificateurs l’un après l’autre
translate-but-together = { $target } relance et fait exploser en une seule passe, dés ajoutés compris, ce qui change le résultat
translate-but-many = ces dés ont trop de modificateurs pour être traduits
translate-but-not-on-these = { $target } n’applique pas ce modificateur à ces dés ou à ces valeurs
translate-but-overlap = un dé peut être à la fois une réussite et un échec, et { $target } le compte alors autrement
translate-but-excess = il peut y avoir trop peu de dés à garder ou à écarter, et { $target } agit alors autrement
translate-but-no-dice = le nombre de dés peut être nul, et { $target } agit alors autrement
translate-but-how-many = { $target } a besoin ici du nombre de dés, qui n’est pas connu avant le jet
translate-but-by-rolls = { $target } ajoute les nouveaux lancers au même dé, et appliquerait ceci à d’autres valeurs
translate-but-sets = { $target } donne les séries de dés identiques sous forme de texte, inutilisable dans un calcul
translate-but-braces = avec un calcul ou un signe moins dans ces dés, { $target } testerait leur total
translate-but-cuts = le total peut être fractionnaire, et { $target } le tronque ; arrondissez-le avec `floor()`
translate-but-hundredths = { $target } arrondit un total à deux décimales, et celui-ci peut en avoir plus ; arrondissez-le avec `floor()`
translate-but-exact = le jet arrondit son total à deux décimales, et pas { $target } ; arrondissez-le avec `floor()`
translate-but-negatives = ceci peut être négatif, et { $target } l’arrondit alors autrement
translate-but-remainder = un opérande peut être négatif, et le reste a alors un autre signe dans { $target }
translate-but-power = l’exposant peut être négatif, et { $target } n’arrondit pas une telle puissance
translate-but-verdict = { $target } ne donne pas de verdict à côté d’un total ; retirez le test, ou traduisez-le depuis Avrae, où il vaut 1 ou 0
translate-but-judges = { $target } ne jugerait pas les mêmes dés, ou agirait autrement quand aucun cas ne s’applique
translate-but-left-to-right = { $target } n’a pas de parenthèses, et calcule de gauche à droite
translate-but-each-die = { $target } appliquerait le nombre à chaque dé, et non à leur décompte
translate-but-minus = { $target } soustrait une branche qui commence par un signe moins
translate-but-text = { $target } lirait une partie de ce texte comme de la notation
translate-but-last-text = { $target } n’affiche que le dernier texte ; citez les autres dans une phrase finale
translate-but-manual = les règles de traduction de tilttek n’écrivent pas ceci pour { $target }

## What a table lacks

translate-a-dice = des dés
translate-a-faces = des dés ayant ces faces
translate-a-computed = ce nombre calculé de dés ou de faces
translate-a-group = ce groupe
translate-a-pooled = ces modificateurs sur l’ensemble des dés d’un groupe
translate-a-earlier-dice = cette reprise de dés précédents
translate-a-reroll = cette relance
translate-a-unique = cette relance des dés identiques
translate-a-explosion = cette explosion
translate-a-compound = cette explosion cumulée sur un même dé
translate-a-penetration = cette explosion pénétrante
translate-a-cap = cette limite d’explosions
translate-a-shared-cap = une limite commune à tous les dés
translate-a-doubles = un nouveau lancer sur un double
translate-a-bound = un minimum ou un maximum par dé
translate-a-transformation = une transformation des valeurs des dés
translate-a-filter = ce filtre
translate-a-selection = cette sélection de dés
translate-a-successes = un décompte de réussites
translate-a-failures = des échecs
translate-a-occurrences = un décompte de dés identiques
translate-a-grouping = des groupes atteignant une somme
translate-a-mark = ces critiques
translate-a-paint = une apparence de dés
translate-a-sort = un tri
translate-a-modifier = l’un de ces modificateurs
translate-a-rolls = un modificateur portant sur chaque lancer d’un dé explosé
translate-a-test = ce test
translate-a-scope = un test ayant cette portée
translate-a-unknown-face = la face la plus haute ou la plus basse d’un dé aux faces inconnues
translate-a-argument = ce modificateur avec autre chose qu’un entier fixe
translate-a-negative = un nombre négatif dans un modificateur
translate-a-operator = cette opération
translate-a-function = cette fonction
translate-a-rounding = cet arrondi
translate-a-fraction = une fraction, hormis une division placée directement dans `floor()`, `ceil()` ou `round()`
translate-a-reference = ce renvoi à un autre résultat
translate-a-item = un élément d’un résultat, hors d’une phrase
translate-a-hidden = un jet qui ne s’affiche pas
translate-a-repeat = une répétition
translate-a-such-repeat = ce type de répétition
translate-a-inner-repeat = une répétition dans une expression
translate-a-shared-dice = des dés lancés une seule fois pour toutes les répétitions
translate-a-text-list = une liste de textes
translate-a-number-list = un tirage dans une liste qui donne un nombre
translate-a-sentence = une phrase
translate-a-placeholder = l’une des valeurs que cite cette phrase
translate-a-branch = une branche conditionnelle
translate-a-inner-branch = une branche ou une comparaison dans un calcul
translate-a-subject = une branche qui modifie la valeur qu’elle teste
