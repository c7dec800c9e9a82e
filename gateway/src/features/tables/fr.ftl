name-table = table
about-table = les tables aléatoires
name-table-list = liste
about-table-list = liste les tables
name-table-roll = tirer
about-table-roll = tire dans une table ; `roll` est facultatif
name-table-add = ajouter
about-table-add = ajoute des entrées à une table, séparées par `|`
name-table-show = voir
about-table-show = affiche les entrées d’une table et leurs chances
name-table-rm = supprimer
about-table-rm = supprime une table, ou une entrée par son numéro
topic-table = Après `{ $p }table add butin 3: [[2d6]] écus | une dague`, tapez `{ $p }table butin` ; `3:` est un poids

table-none = ce salon n’a pas de table ; créez-en une avec `{ $p }table add butin 3: [[2d6]] écus | une dague`
table-list = { $count } { $count ->
        [one] table
       *[other] tables
    }
table-heading = `{ $name }` compte { $count } { $count ->
        [one] entrée
       *[other] entrées
    }
table-saved = enregistré : { table-heading }
table-removed = supprimé : `{ $name }`, avec { $count } { $count ->
        [one] entrée
       *[other] entrées
    }
table-entry-removed = supprimé de `{ $name }` : `{ $text }`
table-no-entry = les entrées de `{ $name }` vont de 1 à { $count }
table-picks = une table se tire de 1 à { $most } fois d’un coup
table-limit = cela dépasse la limite de { $most } tables par salon ; supprimez-en une d’abord
table-entry-too-long = une entrée compte au plus { $most } caractères ; séparez les entrées par `|`
table-weight = un poids va de 1 à { $most }
mydata-tables = { $count } { $count ->
        [one] table
       *[other] tables
    }
