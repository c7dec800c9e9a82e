name-macro = macro
about-macro = des noms courts pour les jets
name-macro-list = liste
about-macro-list = liste les macros, page par page, ou celles qui contiennent un texte
name-macro-add = ajouter
about-macro-add = ajoute une macro, ou remplace celle de ce motif
name-macro-rm = supprimer
about-macro-rm = supprime une macro, par son numéro ou son motif
name-macro-move = déplacer
about-macro-move = change la place d’une macro dans l’ordre
name-macro-export = exporter
about-macro-export = écrit les macros dans un fichier
name-macro-import = importer
about-macro-import = ajoute les macros d’un fichier de DiceParser, Rolisteam ou dicegate
topic-macro = Après `{ $p }macro add épée 1d8+3`, tapez `{ $p }épée`. Avec des arguments : `{ $p }macro add "coup {"{"}bonus{"}"}" 1d20+{"{"}bonus{"}"}`. `True` fait du motif une expression régulière, avec `\1` pour son premier groupe. `{ $p }macro my add` en crée une pour vous, dans tous les salons, et `{ $p }macro server add` pour un serveur Discord

mydata-macros = { $count } { $count ->
        [one] macro
       *[other] macros
    }
macro-owner = { $scope ->
        [my] vous avez
        [server] ce serveur a
        [operator] l’opérateur a
       *[other] ce salon a
    }
macro-count = { macro-owner } { $count } { $count ->
        [one] macro
       *[other] macros
    }
macro-none = { $scope ->
        [my] vous n’avez
        [server] ce serveur n’a
       *[other] ce salon n’a
    } aucune macro ; essayez `{ $example }`
macro-others = D’autres s’appliquent aussi : { $commands }
macro-pattern = Motif :
macro-command = Commande :
macro-saved = macro { $id } { $scope ->
        [my] enregistrée pour vous
        [server] enregistrée pour le serveur
       *[other] enregistrée pour le salon
    } : `{ $pattern }` → `{ $replacement }`
macro-remembers = Elle sera toujours lue comme en { $dialect }
macro-replaced = Elle valait `{ $replacement }`
macro-disturbs = Attention : elle modifie la notation ordinaire, et `{ $roll }` devient `{ $made }` ; `{ $undo }` la supprime
macro-hidden-by-command = Attention : `{ $word }` est une commande, qui l’emporte en début de message
macro-never-applies = Attention : les macros ne touchent ni aux commentaires ni au texte entre guillemets, et celle-ci ne servira jamais ; commencez-la par une lettre
macro-hides-shorthand = Elle prend la place de ma commande `{ $word }`
macro-hides-system = Elle prend la place du système de jeu { $system }
macro-removed = supprimé : `{ $pattern }` → `{ $replacement }`
macro-moved = enregistré : `{ $pattern }` est désormais la macro { $id }
macro-not-found = il n’y a pas de macro `{ $typed }` ; `{ $list }` donne leurs numéros
macro-limit = cela dépasse la limite de { $most } macros par portée ; supprimez-en d’abord
import-macros = { $count } { $count ->
        [one] macro enregistrée
       *[other] macros enregistrées
    }
import-macros-replaced = Le fichier en remplace { $count } de { $count ->
        [one] même motif
       *[other] mêmes motifs
    }
import-macros-off = Laissées de côté, car désactivées dans le fichier : { $count }
import-macros-disturb = Attention : `{ $pattern }` modifie la notation ordinaire, et `{ $roll }` devient `{ $made }`
macro-runs-no-command = non enregistrée : une macro tient lieu d’un jet, et ne peut pas lancer la commande `{ $word }`
macro-no-roll = non enregistrée, car `{ $replacement }` n’est pas un jet : { $cause }
macro-no-roll-but = non enregistrée, car `{ $replacement }` n’est pas un jet ; vous voulez peut-être dire `{ $meant }`
macro-awaits = Attention : elle ne peut pas être lancée tant que `{ $word }` n’est pas aussi une macro
macro-only-text = Attention : seule, ce n’est pas un jet : { $cause }
macro-next = La macro { $id } est maintenant `{ $pattern }`
macro-is-regex = (expression régulière)
