name-template = modèle
about-template = les règles communes aux fiches d’ici
name-template-show = voir
about-template-show = affiche le modèle
name-template-stat = statistique
about-template-stat = ajoute une statistique, ou fixe ses bornes ; `-` n’en met pas
name-template-formula = formule
about-template-formula = crée une statistique calculée à partir des autres
name-template-exclude = exclure
about-template-exclude = écarte une statistique de `dbroll`
name-template-total = total
about-template-total = fixe les points à répartir entre les statistiques ; 0 pour aucun
name-template-roll = jet
about-template-roll = fixe ce que lance `dbroll`, avec `$` pour la statistique
name-template-die = dé
about-template-die = enregistre un dé nommé, commun à tous
name-template-critical = critiques
about-template-critical = fixe les faces naturelles qui sont des critiques ; 0 pour aucune
name-template-outcome = issue
about-template-outcome = ajoute un critique personnalisé, affiché sous son nom
name-template-names = noms
about-template-names = indique si chaque fiche doit avoir un nom
name-template-rm = supprimer
about-template-rm = retire une statistique, un dé ou une issue ; les fiches gardent leurs valeurs
name-template-clear = effacer
about-template-clear = vide le modèle ; les fiches gardent leurs valeurs
name-template-import = importer
about-template-import = lit le modèle de Dicelette, ou ses personnages
name-template-export = exporter
about-template-export = écrit le modèle dans un fichier
name-char = perso
about-char = les fiches de personnage
name-char-show = voir
about-char-show = affiche une fiche
name-char-list = liste
about-char-list = liste les fiches
name-char-create = créer
about-char-create = crée une fiche
name-char-set = modifier
about-char-set = fixe ou modifie des nombres, comme `set`
name-char-die = dé
about-char-die = enregistre un dé nommé sur une fiche
name-char-unset = retirer
about-char-unset = supprime un dé, ou un nombre qui n’est pas du modèle
name-char-use = choisir
about-char-use = choisit la fiche de vos jets
name-char-rename = renommer
about-char-rename = renomme une fiche
name-char-private = privée
about-char-private = cache une fiche aux autres joueurs
name-char-give = donner
about-char-give = attribue une fiche à un joueur
name-char-rm = supprimer
about-char-rm = supprime une fiche
name-char-import = importer
about-char-import = lit vos nombres dans un tableur ou, pour un modérateur, les personnages de Dicelette
name-char-export = exporter
about-char-export = vous donne vos fiches, et à un modérateur celles de tous
field-character = personnage
topic-template = Commencez par `{ $p }template stat Force 1 10, Agilité 1 10` et `{ $p }template roll 1d20+$>=15`, où `$` est la statistique
topic-char = `{ $p }set Force 8, PV 12/12` crée votre fiche, `{ $p }char rename Ysaure` la nomme, et `{ $p }char die Dague = 1d4+Force` ajoute un jet

mydata-sheets = { $count } { $count ->
        [one] fiche
       *[other] fiches
    }
template-none = il n’y a pas de modèle ici ; un modérateur ou un meneur de jeu en commence un avec `{ $p }template stat Force 1 10` et `{ $p }template roll 1d20+$>=15`, ou en importe un
template-heading = le modèle a { $rules }
template-too-costly = mettre à jour { $count } fiches dépasse la limite de { $most } étapes de calcul par commande ; réduisez les statistiques ou les formules, ou supprimez des fiches
template-saved = enregistré dans le modèle : { $what }
template-removed = retiré du modèle : { $what }
template-cleared = le modèle est effacé ; les fiches gardent leurs valeurs
template-file = voici le modèle
template-roll = le jet `{ $roll }`
template-no-roll = pour l’instant aucun jet type
template-critical-success = une réussite critique sur { $face }
template-critical-failure = un échec critique sur { $face }
template-total = { $points } points à répartir
template-exact-total = exactement { $points } points à répartir
template-needs-name = un nom sur chaque fiche
template-statistics = Statistiques
template-dice = Dés
template-outcomes = Issues
template-between = { $name } (de { $min } à { $max })
template-at-least = { $name } ({ $min } ou plus)
template-at-most = { $name } (jusqu’à { $max })
template-computed = { $name } = `{ $formula }`
template-excluded = { $what } (sans jet)
template-die = { $name } `{ $roll }`
template-concerns = Pour { $name } : { $news }
template-concerns-more = Cela concerne { $count } { $count ->
        [one] autre fiche, qui garde ses valeurs
       *[other] autres fiches, qui gardent leurs valeurs
    }
char-none = vous n’avez pas cette fiche ici ; créez-en une avec `{ $create } NOM`
char-nameless = la fiche sans nom
char-ambiguous = plusieurs joueurs ont une fiche de ce nom ; précisez : { $names }
char-limit = cela dépasse la limite de { $most } fiches par joueur ici ; supprimez-en une d’abord
char-created = enregistré : { $name }
char-not-usual = `{ $command }` en fait celle de vos jets
char-saved = enregistré pour { $name } : { $what }
char-saved-private = enregistré sur la fiche privée
char-unset = plus de { $what }
char-renamed = c’est le nouveau nom de { $old }
char-private-relayed = je ne peux pas vous écrire en privé à travers une passerelle, et vous ne pourriez plus voir une fiche privée
char-now-private = seuls son joueur et les modérateurs la voient, en privé
char-now-public = tout le monde peut la voir
char-chosen = enregistré : vous jouez désormais { $name }
char-not-yours = { $name } est à un autre joueur ; nommez-la à chaque jet avec `personnage:`, ou prenez-la avec `{ $p }char give`
char-removed = supprimé : { $name }
char-given = enregistré : { $name } appartient désormais à { $player }
char-yours = vos fiches
char-usual = { $name } (en jeu)
char-others = Celles des autres
char-file = voici { $count ->
        [one] la fiche
       *[other] les { $count } fiches
    }
char-is-private = cette fiche est privée
char-some-private = certaines fiches sont privées
char-sent = { $instead } : je vous ai répondu en privé
char-not-sent = { $instead }, et je n’ai pas pu vous joindre en privé ; autorisez mes messages privés
import-unknown-file = le fichier n’est ni un modèle en JSON, ni un tableau avec les colonnes `user` et `charName`
import-template = modèle enregistré, avec { $statistics } { $statistics ->
        [one] statistique
       *[other] statistiques
    } et { $dice } { $dice ->
        [one] dé
       *[other] dés
    }
import-template-first = il n’y a pas de modèle ici ; importez-le d’abord
import-no-such-user = aucune ligne n’a l’utilisateur `{ $user }`
import-whose-row = ligne { $number } : je ne sais pas qui est `{ $user }` ; donnez un identifiant Discord, un utilisateur Matrix ou un compte IRC, dans le fichier ou sous la forme `UTILISATEUR=JOUEUR`
import-row = ligne { $number } : { $cause }
import-sheets = { $count } { $count ->
        [one] fiche enregistrée
       *[other] fiches enregistrées
    }
import-sheets-replaced = Elles en remplacent { $count } de { $count ->
        [one] même nom
       *[other] mêmes noms
    }
import-sheets-stray = { $count } d’entre elles { $count ->
        [one] appartient à un joueur
       *[other] appartiennent à des joueurs
    } d’une autre plateforme, jusqu’à ce qu’un modérateur les attribue avec `char give`
char-give-more = plusieurs fiches répondent à ce nom ; précisez-le
char-refused-private = c’est impossible, et la fiche est privée
char-private-one = une fiche privée
char-name-unusable = ce nom ne peut pas servir pour ce joueur ; choisissez-en un autre
char-as-commands = je vous ai envoyé les commandes qui recréent { $count ->
        [one] votre fiche
       *[other] vos { $count } fiches
    }
char-all-by-operator = Pour un fichier de toutes les fiches, la personne qui m’héberge a `dicegate export { $source }`
char-no-files = il n’y a pas de fichiers ici
char-no-attachments = il n’y a pas de pièces jointes ici ; collez vos nombres après `{ $set }`, ou demandez à qui m’héberge de lancer `dicegate import --into { $place } FILE`
name-set = fixer
about-set = fixe ou modifie des nombres de votre fiche, et la crée au besoin
topic-set = Essayez `{ $p }set Trouver Objet Caché 60, PV 12/12`, puis `{ $p }coc trouver` ou `{ $p }hp -3`. `Chance=-1` fixe, et `Chance+=2` ou `Chance-=1d6` modifie
set-unreadable = je ne peux pas lire `{ $part }` ; donnez un nombre à chaque nom, comme dans `{ $p }set Force 8, PV 12/12`
set-not-a-number = `{ $text }` doit donner un seul nombre
set-new-sheet = enregistré sur une nouvelle fiche, { $name } : { $what }. `{ $rename } NOM` nomme votre personnage
set-shown = { $name } : { $number }
set-rolled = { $change } ({ $working })
set-more = et { $count } de plus
export-beyond-dicelette = { $heading }. Je peux tout relire, mais Dicelette ne peut pas contenir { $what }
export-own-numbers = des nombres qui ne sont pas du modèle
export-maxima = les maximums des compteurs
