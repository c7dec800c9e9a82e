name-history = historique
about-history = les jets passés du salon
name-history-list = liste
about-history-list = montre les derniers jets, ou ceux d’un joueur, dix au plus
name-history-export = exporter
about-history-export = donne les jets de ce salon dans un fichier CSV
name-history-on = activer
about-history-on = conserve les jets de ce salon
name-history-off = désactiver
about-history-off = ne conserve plus les jets de ce salon
name-history-clear = effacer
about-history-clear = compte les jets passés de ce salon et, avec `confirm`, les supprime
name-stats = chance
about-stats = compare à des dés honnêtes la chance des joueurs, ou la fréquence de chaque face
topic-stats = `{ $p }stats d20` compte les faces de ce dé, et `{ $p }stats faces` celles des plus lancés

history-heading = { $count ->
        [one] le dernier jet ici
       *[other] les { $count } derniers jets ici, du plus ancien au plus récent
    }
history-now-off = Les nouveaux ne sont pas conservés
history-empty = aucun dé n’a encore été lancé ici
history-off = ce salon ne garde pas d’historique ; un modérateur l’active avec `{ $command }`
history-not-kept = qui m’héberge a désactivé l’historique
history-clear-asks = cela supprimerait { $count } { $count ->
        [one] jet passé
       *[other] jets passés
    } de ce salon, sans retour ; pour le faire, dites `{ $command }`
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
history-heading-of = { $count ->
        [one] le dernier jet ici, pour { $name }
       *[other] les { $count } derniers jets ici, pour { $name }, du plus ancien au plus récent
    }
history-exported = { $count ->
        [one] le dernier jet
       *[other] les { $count } derniers jets
    } ici, avec l’heure UTC
stats-faces = la fréquence de chaque face ici
stats-faces-of = la fréquence de chaque face ici, pour { $name }
stats-no-faces = je n’ai compté aucun dé de cette sorte ici
stats-other-die = je compte les faces des { $dice }
stats-die = { $dice } d{ $sides }, { $verdict } ({ $fair } par face en moyenne)
stats-faces-few = trop peu pour juger
stats-even = aussi réguliers que des dés honnêtes
stats-uneven = aussi irréguliers que des dés honnêtes le sont environ 1 fois sur { $once_in }
