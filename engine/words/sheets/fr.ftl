## Names

sheet-name-unknown = { $kind ->
    [statistic] il n’y a pas de statistique `{ $typed }`
    [die] il n’y a pas de dé enregistré `{ $typed }`
    [critical] il n’y a pas de critique personnalisé `{ $typed }`
    [character] il n’y a pas de personnage `{ $typed }`
   *[other] rien ne s’appelle `{ $typed }`
}
sheet-name-near = { $problem } ; vouliez-vous dire { $names } ?
sheet-name-choose = { $problem } ; choisissez parmi { $names }
sheet-name-ambiguous = `{ $typed }` peut désigner { $names } ; précisez le nom
sheet-name-blank = un nom ne peut pas être vide
sheet-name-twice = `{ $name }` figure deux fois ; n’en gardez qu’un, car la casse et les accents ne comptent pas
sheet-too-long = `{ $text }` est trop long ; ne dépassez pas { $most } caractères
sheet-not-one-line = `{ $text }` doit tenir sur une ligne, sans tabulation, caractère de contrôle ni espace autour
sheet-too-many = { $kind ->
    [statistic] il peut y avoir au plus { $most } statistiques ; retirez-en une d’abord
    [critical] il peut y avoir au plus { $most } critiques personnalisés ; retirez-en un d’abord
   *[die] il peut y avoir au plus { $most } dés enregistrés ; retirez-en un d’abord
}

## Templates

sheet-in-text = `{ $text }` : { $problem }
sheet-in-roll = dans le dé type, { $problem }
sheet-in-formula = dans la formule de `{ $name }`, { $problem }
sheet-in-critical = dans le critique personnalisé `{ $name }`, { $problem }
sheet-in-die = dans le dé `{ $name }`, { $problem }
sheet-bounds-backwards = le maximum de `{ $name }`, { $max }, doit dépasser son minimum, { $min }
sheet-formula-itself = `{ $name }` renvoie à elle-même ; n’utilisez que d’autres statistiques
sheet-formula-chosen = `$` seul ne désigne rien ; écrivez le nom d’une statistique
sheet-formula-dice = il ne peut pas y avoir de dés ; enregistrez-la plutôt comme un dé
sheet-roll-critical-block = il ne peut y avoir ni `{ $success }` ni `{ $failure }` ; réglez plutôt les critiques du modèle
sheet-critical-sign = `{ $sign }` n’est pas un signe ; écrivez `<`, `>`, `<=`, `>=`, `==` ou `!=`
sheet-no-roll = le modèle n’a pas de jet ; un meneur de jeu ou un modérateur en définit un avec `template roll`, comme `1d20+$>=15` ou `dnd +$`
sheet-statistic-in-use = `{ $name }` sert encore, modifiez donc d’abord ce qui l’utilise (sans elle : { $problem })

## Sheets

sheet-needs-name = ici, tout personnage doit avoir un nom ; donnez-en un
sheet-name-taken = ce joueur a déjà un personnage `{ $name }` ; choisissez un autre nom
sheet-nameless-taken = ce joueur a déjà un personnage sans nom ; nommez celui-ci
sheet-below-minimum = `{ $name }` doit valoir au moins { $min }, et non { $value }
sheet-above-maximum = `{ $name }` doit valoir au plus { $max }, et non { $value }
sheet-is-computed = `{ $name }` est calculée par `{ $formula }` ; fixez les statistiques de cette formule
sheet-still-used = `{ $name }` figure dans le modèle : elle peut être modifiée, mais pas retirée
sheet-total-exact = la somme des statistiques doit faire exactement { $total } ({ $points }) ; fixez-en plusieurs à la fois pour déplacer des points
sheet-review-missing = reste à fixer : { $names }
sheet-review-unused = valeurs conservées, mais absentes du modèle : { $names }
sheet-review-out-of-bounds = hors limites : { $names }
sheet-review-uncomputed = aucun résultat pour la formule de { $names }
sheet-review-recomputed = `{ $name }` valait { $old } et sa formule donne maintenant { $new }
sheet-review-points-left = { $points ->
    [one] { $points } point restant
   *[other] { $points } points restants
}
sheet-review-overspent = { $points ->
    [one] { $points } point de trop
   *[other] { $points } points de trop
}

## Rolls

sheet-needed = `{ $name }` demande une fiche de personnage ; `set { $name } 3` en crée une
sheet-no-value = la fiche n’a pas encore de valeur pour `{ $name }` ; donnez-lui-en une, comme dans `set { $name } 3`
sheet-not-computed = `{ $name }` n’est pas encore calculée sur cette fiche ; fixez les statistiques de sa formule avec `char`
sheet-nothing-chosen = `$` désigne la statistique choisie, et il n’y en a pas ici ; écrivez le nom d’une statistique
sheet-value-glued = `{ $text }` touche un nombre ; mettez entre eux un signe comme `+` ou `*`
sheet-which-statistic = indiquez la statistique à lancer : { $names }
sheet-which-die = indiquez le dé enregistré à lancer : { $names }
sheet-no-dice = il n’y a pas encore de dé enregistré ; enregistrez-en un avec `char`
sheet-excluded = `{ $name }` est exclue des jets ; choisissez une autre statistique
sheet-die-blank = le dé `{ $name }` est à remplir pour chaque personnage ; enregistrez le vôtre avec `char`
sheet-die-no-statistic = le dé `{ $name }` contient `$` : son nom demande une statistique entre parenthèses, comme dans `Bousculade (Force)`
sheet-option-twice = `{ $first }` et `{ $second }` donnent la même option ; n’en gardez qu’un
sheet-in-expression = dans l’expression, { $problem }
sheet-in-threshold = dans le seuil `{ $typed }`, { $problem }
sheet-threshold-ignored = le seuil `{ $text }` est ignoré, car ni lui ni le jet n’a de signe comme `>=`
sheet-opposition-ignored = l’opposition `{ $text }` est ignorée, car le jet n’a pas de test
sheet-critical-skipped = `{ $name }` n’est pas jugé : { $problem }
sheet-no-roll-for = il n’y a pas de jet standard ici ; nommez un jeu, comme dans `coc { $name }` ou `dnd +{ $name }`. Un meneur de jeu peut en définir un, comme dans `template roll coc $`
sheet-no-advantage = `{ $text }` n’a pas de dé seul à lancer deux fois ; retirez l’avantage
sheet-formula-circle = les formules de { $names } tournent en rond ; n’utilisez dans l’une d’elles que des statistiques fixées par les joueurs
sheet-name-near-miss = vouliez-vous dire { $names } ? Pour ajouter un nouveau nombre, mettez son nom entre guillemets : `"{ $typed }"`

## Compteurs

sheet-nothing-to-change = `{ $name }` n’a pas encore de valeur à modifier ; donnez-lui-en une d’abord, comme `12/12`
sheet-sign-in-doubt = cela peut fixer `{ $name }` ou le modifier ; écrivez `{ $name }={ $sign }{ $size }` pour le fixer, ou `{ $name }{ $sign }={ $size }` pour le modifier
sheet-maximum-too-low = le maximum de `{ $name }` doit dépasser 0
sheet-run-out = { $change } (tombé à 0)

## Fichiers de Dicelette

sheet-beyond-count = plus de { $most } statistiques
sheet-beyond-formulas = des formules qui utilisent des formules ({ $names })
sheet-beyond-games = des jets qui sont des jeux ({ $names })
