## Help

game-help = { $help }. Essayez `{ $example }`
game-help-roll = il lance `{ $roll }`
game-help-own-dice = il lance ses propres dés
game-help-row = { $words } si `{ $test }`
game-help-else = sinon { $words }
game-damage = dégâts
game-counts-as = compte pour

## Refusals of a roll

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
game-takes-at-most = `{ $name }` demande un nombre d’au plus { $high }
game-takes-one-of = `{ $name }` demande une valeur parmi { $choices }
game-takes-die = `{ $name }` demande un dé de d{ $low } à d{ $high }
game-needs-text = il manque `{ $text }`
game-not-letters = `{ $text }` ne désigne pas des dés ; leurs lettres sont { $letters }
game-no-pool = le nombre de dés vient en premier
game-pool-too-large = une réserve compte au plus { $most } dés, et celle-ci en a { $pool }
game-no-earlier-roll = il n’y a pas de jet précédent dont reprendre les dés
game-needs-from = après un nombre de dés, `{ $name }` demande `from` et les faces précédentes
game-wrong-count = `from` demande une face par dé, donc { $count } et non { $found }
game-impossible-face = un d{ $sides } n’a pas de face { $face }
game-push-too-many = `{ $name }` relance au plus { $most } dés
game-push-no-such-die = il ne reste aucun dé montrant { $face } que `{ $name }` puisse relancer
game-push-names-no-dice = les règles disent quels dés `{ $name }` relance, on n’en choisit donc pas
game-push-no-die = il n’y a aucun dé que `{ $name }` relancerait
game-in-line = à la ligne { $line } du fichier du jeu, { $problem }
game-overflows = un nombre est trop grand, ou une puissance négative ; bornez-le avec `min` et `max`
game-divides-by-zero = une formule divise par zéro ; protégez-la avec `if`
game-no-value = il manque un nombre ; donnez un `default` à son option, ou testez-la avec `given`
game-endless = toutes les faces explosent, et le jet ne finit jamais ; laissez une face l’arrêter

## Odds

game-odds-modifier = le modificateur a trop de dés pour un calcul exact : { $problem }
game-odds-no-verdict = Rien de particulier
game-odds-no-band = sans verdict
game-odds-too-many = ces dés peuvent tomber de plus de { $most } façons que le jeu distingue ; demandez pour moins de dés

## A game in one line

game-line-else = sinon autrement
game-line-no-rows = un jeu demande un jet puis ses verdicts, comme dans `2d6 | 10+: Touché | sinon: Raté`
game-line-no-colon = `{ $text }` demande un test, un deux-points et un verdict, comme dans `7-9: Réussite partielle`
game-line-bad-test = `{ $text }` n’est pas un test ; écrivez un nombre, un intervalle comme `7-9`, une comparaison comme `<={"{"}talent{"}"}`, ou `sinon`
game-line-backwards = l’intervalle `{ $text }` est à l’envers ; écrivez d’abord sa borne basse
game-line-never-reached = `{ $text }` ne s’appliquerait jamais, car le premier test qui convient l’emporte ; placez-le plus tôt

## A game's file

game-file-line = ligne { $line } : { $problem }
game-file-too-long = le fichier d’un jeu fait au plus { $most } octets ; raccourcissez-le
game-file-not-toml = ce n’est pas du TOML ({ $cause }) ; écrivez `clé = "texte"` ou `clé = 3`, chaque clé une fois, et fermez guillemets et crochets
game-file-lacks = il manque quelque chose ici ; ajoutez une ligne comme `{ $example }`
game-file-key-misspelt = `{ $key }` n’est pas une clé ici ; écrivez `{ $near }`
game-file-key-unknown = `{ $key }` n’est pas une clé ici ; les clés sont { $keys }
game-file-keys-clash = `{ $first }` et `{ $second }` ne vont pas ensemble ; retirez-en un
game-file-empty = `{ $key }` est vide ; écrivez son texte, ou retirez cette clé
game-file-wants-text = `{ $key }` demande un texte ; mettez-le entre guillemets droits
game-file-wants-number = `{ $key }` demande un nombre entier d’au plus 18 chiffres, sans guillemets
game-file-wants-flag = `{ $key }` demande `true` ou `false`, sans guillemets
game-file-wants-table = `{ $key }` demande des clés avec leurs valeurs ; écrivez-les entre accolades, ou sous un titre entre crochets
game-file-wants-letter = `letter` demande une lettre de a à z
game-file-wants-one-of = `{ $key }` demande une valeur parmi { $choices }
game-file-text-too-long = `{ $key }` fait au plus { $most } caractères ; raccourcissez-le
game-file-too-many = `{ $key }` admet { $most } entrées ; retirez-en
game-file-too-many-counters = un jeu a au plus { $most } compteurs ; faites-en partager un à plusieurs groupes de dés
game-file-bad-game-name = `{ $name }` ne peut pas nommer un jeu ; prenez un mot d’au moins deux lettres ou chiffres, qui commence par une lettre
game-file-name-is-dice = `{ $name }` est déjà un jet ; donnez un autre nom au jeu
game-file-bad-name = `{ $name }` ne peut pas être un nom ; prenez jusqu’à { $most } lettres, chiffres et `_`, en commençant par une lettre
game-file-bad-option = `{ $name }` ne peut pas se taper comme option ; prenez au moins deux lettres, et rien d’autre
game-file-bad-sign = `{ $key }` demande des lettres, des chiffres, `/` ou `:`
game-file-name-twice = `{ $name }` est déjà pris ; choisissez un autre nom
game-file-name-reserved = `{ $name }` a déjà un sens dans un jeu ; choisissez un autre nom
game-file-name-misspelt = rien ne s’appelle `{ $name }` ; écrivez `{ $near }`, ou définissez-le sous `[values]`
game-file-name-unknown = rien ne s’appelle `{ $name }` ; définissez-le comme argument, option, compteur ou valeur
game-file-not-an-argument = `given` demande le nom d’un argument ou d’une option, et `{ $name }` n’en est pas un
game-file-circular = `{ $name }` dépend de lui-même ; brisez le cercle
game-file-type-twice = un jeu n’a qu’un argument du type de `{ $name }` ; retirez-le
game-file-after-modifier = le modificateur est le dernier argument ; placez `{ $name }` avant lui
game-file-nothing-before = `before` relie un nombre à celui du dessus, et celui-ci est le premier ; retirez-le
game-file-no-such-option = `instead_of` demande une option placée plus haut, et `{ $name }` n’en est pas une
game-file-range-backwards = aucun nombre ne va de { $low } à { $high } ; corrigez `min` ou `max`
game-file-roll-or-dice = un jeu a soit un `roll`, soit des groupes de dés sous `[dice.NOM]` ; donnez-lui l’un des deux
game-file-needs-dice = `{ $name }` demande des groupes de dés ; écrivez-les sous `[dice.NOM]` à la place de `roll`
game-file-letters = la `letter` d’un groupe et un argument de type `letters` vont ensemble ; ajoutez celui qui manque
game-file-no-such-symbol = `{ $name }` n’est pas un symbole ; ajoutez-le sous `[symbols]`
game-file-no-such-part = `{ $name }` n’est pas une partie du verdict ; nommez-en une de `[verdict]`
game-file-explode-in-order = des dés à `explode` ne peuvent être gardés ni comptés selon leur ordre ; écrivez `compound`, qui ajoute au même dé
game-file-push-without-option = `{ $key }` demande une option de type `push` ; ajoutez-en une sous `[options]`
game-file-push-not-plain = des dés qu’on peut forcer ne peuvent pas aussi se relancer, exploser, suivre leur ordre ou dépendre d’autres dés ; retirez l’un des deux
game-file-no-total = le total n’est pas clair ; ajoutez `total = "…"` sous `[values]`
game-file-modifier-unused = le total oublie le modificateur ; ajoutez-y `+ { $name }`
game-file-counter-too-early = `{ $key }` sert avant que `{ $name }` soit compté ; prenez des arguments, ou des compteurs des dés du dessus
game-file-total-too-early = `{ $key }` sert avant que le modificateur et le total soient connus ; ne les y mettez pas
game-file-die-unknown = `{ $key }` ne porte pas sur un seul dé ; comptez les faces avec `sum`, `max` ou `min`, et prenez ce compteur
game-file-order-unknown = `{ $key }` sert avant que les dés soient classés ; n’y mettez ni `position` ni `repeat`
game-file-row-after-last = la ligne du dessus n’a pas de `if`, celle-ci ne s’appliquerait donc jamais ; placez-la en dernier
game-file-braces = des accolades contiennent un nom (jusqu’à { $most }), ou après un nom `un|plusieurs` ; fermez-les, ou doublez une accolade pour l’afficher
game-file-formula-unfinished = une formule finit trop tôt ; ajoutez le nombre, le nom ou la `)` qui manque
game-file-formula-unexpected = une formule est illisible à partir de `{ $text }` ; prenez des nombres entiers, des noms, `+ - * / %`, des comparaisons, `and`, `or` et `not`
game-file-formula-not-a-number = `{ $text }` n’est pas un entier d’au plus 18 chiffres ; une formule ne lance pas de dés, et multiplie avec `*`
game-file-formula-two-comparisons = une comparaison ne peut pas en suivre une autre ; écrivez `a <= b and b <= c`
game-file-formula-no-function = `{ $name }` n’est pas employé comme une fonction ; ce sont { $functions }
game-file-formula-too-long = cette formule est trop longue, avec les valeurs qu’elle emploie ; simplifiez-la
game-file-roll-fails = `{ $roll }` ne peut pas être lancé : { $problem }
game-file-roll-comment = son `roll` finit par un commentaire, `{ $comment }` ; retirez-le
game-file-example-fails = corrigez ou retirez l’exemple `{ $roll }` : { $problem }
game-file-example-differs = l’exemple `{ $roll }` donne le total { $total } et le verdict « { $verdict } » ; corrigez la règle ou l’exemple
