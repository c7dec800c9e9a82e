## Templates

sheets-json = ce JSON est invalide à la ligne { $line }, colonne { $column } ; cherchez-y une virgule, un guillemet ou une accolade en trop ou en moins
sheets-not-an-object = ceci n’est pas un modèle, c’est-à-dire un objet JSON avec des champs comme `statistics`
sheets-field-type = `{ $field }` doit être { $kind ->
    [flag] `true` ou `false`, sans guillemets
    [number] un nombre de 18 chiffres au plus, sans guillemets
    [face] un nombre entier
    [text] un texte entre guillemets
   *[object] un objet, entre accolades
}
sheets-field-missing = `{ $field }` demande un champ `{ $key }` ; ajoutez-le
sheets-field-twice = `{ $field }` figure deux fois ; n’en gardez qu’un

## Characters

sheets-row = ligne { $row } : { $problem }
sheets-too-many = à la ligne { $row }, les fiches dépassent la limite de { $most } octets stockés par lieu ; importez-en moins
sheets-more-rows = { $more ->
    [one] et { $more } autre ligne fautive
   *[other] et { $more } autres lignes fautives
}
sheets-no-header = aucune ligne ne nomme les colonnes `user` et `charName` ; ajoutez cet en-tête et enregistrez le fichier en CSV
sheets-columns-missing = { $count ->
    [one] il manque la colonne { $names } ; ajoutez-la
   *[other] il manque les colonnes { $names } ; ajoutez-les
}, ou importez d’abord le modèle qui correspond au fichier
sheets-column-twice = la colonne `{ $name }` figure deux fois ; n’en gardez qu’une
sheets-unclosed-quote = un guillemet `"` n’est jamais refermé ; fermez-le, et doublez ceux qui sont dans la cellule
sheets-extra-cell = `{ $cell }` se trouve après la dernière colonne ; mettez entre guillemets toute cellule qui contient le séparateur
sheets-formula-error = le tableur a changé `{ $name }` en `{ $cell }` ; retapez la cellule en commençant par `'`
sheets-no-user = `user` doit être l’identifiant ou le compte du joueur, sur une seule ligne courte
sheets-id-rounded = le tableur a arrondi l’identifiant de `{ $name }` en `{ $cell }` ; retapez-le en entier en commençant par `'`
sheets-not-a-flag = `{ $name }` vaut `{ $cell }` ; écrivez `true` ou `false`
sheets-blank-statistic = `{ $name }` est vide ; écrivez un nombre, ou `?` pour ne pas la fixer
sheets-not-a-number = `{ $name }` vaut `{ $cell }` ; écrivez un simple nombre, comme `8`, `-1` ou `1,5`
sheets-ambiguous-number = `{ $name }` vaut `{ $cell }`, qui se lit de deux façons ; écrivez `{ $whole }` ou `{ $decimal }`
sheets-name-twice = ce joueur a déjà un personnage `{ $name }` à la ligne { $first } ; renommez-en ou retirez-en un
sheets-nameless-twice = ce joueur a déjà un personnage sans nom à la ligne { $first } ; nommez-en ou retirez-en un
numbers-none = le fichier n’a aucun nom avec un nombre à côté ou en dessous ; enregistrez-le en CSV, avec pour chacun une ligne comme `Écouter;40`
numbers-no-name = `{ $cell }` n’a pas de nom devant lui ; supprimez cette colonne ou, si ce sont des maximums, intitulez-la `max`
numbers-too-long = le fichier est bien trop long pour un seul personnage ; ne gardez que les noms et leurs nombres
