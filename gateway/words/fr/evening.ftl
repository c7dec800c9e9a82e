## Game masters and secret rolls

gm-none = ce salon n’a pas de meneur de jeu ; un modérateur en nomme un avec `{ $add } NOM`
gm-list = { $count ->
        [one] le meneur de jeu est
       *[other] les meneurs de jeu sont
    } { $names }
gm-added = enregistré : { $name } mène le jeu ici, et reçoit les jets secrets
gm-removed = enregistré : { $name } ne mène plus le jeu ici
gm-not-one = ce n’est pas un meneur de jeu de ce salon ; `{ $list }` les énumère
secret-sent = jet secret ; le résultat a été envoyé à { $reached }
secret-partly-sent = { secret-sent }, mais je n’ai pas pu joindre { $missed } en privé
secret-not-sent = jet secret, mais je n’ai pas pu joindre { $missed } en privé, et personne n’a donc le résultat ; autorisez mes messages privés, puis relancez
secret-not-a-roll = `{ $word }` ne peut pas se faire en secret ; donnez un jet

## Turn order

init-empty = l’ordre du tour est vide ; remplissez-le avec `{ $example }`
init-needs-number = une place dans l’ordre du tour demande un jet qui donne un nombre
init-place = place { $place } sur { $count } dans l’ordre du tour
init-replaces = au lieu de son { $total }
init-tie-bonus = l’égalité avec { $name } est tranchée par le bonus
init-tie-lot = l’égalité avec { $name } a été tirée au sort
init-not-started = ordre du tour, que lance `{ $next }`
init-round = round { $round }
init-turn = au tour de { $name }
init-then = , puis { $name }
init-removed = { $name } quitte l’ordre du tour
init-removed-turn = { $removed } ; round { $round } : au tour de { $name }
init-cleared = l’ordre du tour est effacé

## Tables and the deck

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
deck-state = il reste { $left } { $left ->
        [one] carte
       *[other] cartes
    } dans le paquet, pour { $drawn } { $drawn ->
        [one] tirée
       *[other] tirées
    } ; utilisez `{ $p }deck draw` ou `{ $p }deck shuffle`
deck-left = il reste { $left } { $left ->
        [one] carte
       *[other] cartes
    }
deck-too-few = le paquet ne suffit pas : { deck-left } ; `{ $shuffle }` y remet les autres
deck-shuffled = le paquet est mélangé, avec ses { $count } cartes
deck-rank = { $rank ->
        [1] A
        [11] V
        [12] D
        [13] R
       *[other] { $rank }
    }
deck-joker = { $number ->
        [0] joker noir
       *[other] joker rouge
    }

## History and luck

history-heading = { $count ->
        [one] le dernier jet ici
       *[other] les { $count } derniers jets ici, du plus ancien au plus récent
    }
history-now-off = Les nouveaux ne sont pas conservés
history-empty = aucun dé n’a encore été lancé ici
history-off = ce salon ne garde pas d’historique ; un modérateur l’active avec `{ $command }`
history-not-kept = qui m’héberge a désactivé l’historique
history-cleared = l’historique de ce salon est effacé
history-now = à l’instant
history-minutes = il y a { $minutes } min
history-hours = il y a { $hours } h
history-days = il y a { $days } jours
stats-nothing = je n’ai aucun dé de `{ $name }` ici
stats-heading = { $dice } { $dice ->
        [one] dé
       *[other] dés
    } en { $rolls } { $rolls ->
        [one] jet
       *[other] jets
    } ici : { $verdict }
stats-too-early = encore trop peu pour parler de chance
stats-ordinary = rien que de très normal pour des dés honnêtes
stats-streak = ils ont été { $side ->
        [high] hauts
       *[other] bas
    }, ce qui arrive à des dés honnêtes environ 1 fois sur { $once_in }, dans un sens ou dans l’autre. Le prochain jet n’en dépend pas
stats-rare = ils ont été remarquablement { $side ->
        [high] hauts
       *[other] bas
    } : des dés honnêtes ne s’écartent autant qu’environ 1 fois sur { $once_in }. Si cela dure, prévenez qui m’héberge
stats-few = { $dice } { $dice ->
        [one] dé
       *[other] dés
    }, trop peu pour juger
stats-luck = { $dice } dés, plus chanceux que { $share } des séries honnêtes
stats-d20 = Sur { $d20s } d20 : moyenne { $mean } (attendue 10,5), { $twenties } × 20 et { $ones } × 1 (attendu { $fair } chacun)
secret-no-reroll = ce jet secret ne peut pas être relancé ainsi
secret-refused = ce jet secret est impossible : { $problem }
secret-failed = ce jet secret a échoué en cours de route ; lancez-le à découvert pour savoir pourquoi
mydata-tables = { $count } { $count ->
        [one] table
       *[other] tables
    }
