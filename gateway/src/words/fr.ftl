field-roll = jet
field-roll-about = le jet, comme 1d20+5
field-times = fois
field-times-about = combien de fois
field-dc = seuil
field-dc-about = le nombre à atteindre
field-scope = portée
field-scope-about = ceux du salon, les vôtres ou ceux du serveur
field-page = page
field-page-about = la page
field-pattern = motif
field-pattern-about = ce qu’il faudra taper, comme épée
field-replacement = remplacement
field-replacement-about = ce que cela remplace, comme 1d8+3
field-regexp = regexp
field-regexp-about = si le motif est une expression régulière
field-macro = macro
field-macro-about = son numéro ou son motif
field-position = position
field-position-about = son nouveau numéro, à partir de 0
field-file = fichier
field-file-about = le fichier
field-json = json
field-json-about = son texte, à la place d’un fichier
field-dialect = dialecte
field-dialect-about = le dialecte
field-topic = sujet
field-topic-about = une commande, un dialecte ou un système de jeu
field-name = nom
field-name-about = son nom
field-min = min
field-min-about = sa valeur minimale
field-max = max
field-max-about = sa valeur maximale
field-formula = formule
field-formula-about = la formule, comme floor(Force/2)
field-statistic = statistique
field-statistic-about = la statistique
field-switch = état
field-switch-about = activé (on) ou désactivé (off)
field-points = points
field-points-about = le nombre de points
field-exact = exact
field-exact-about = une fiche doit tous les dépenser
field-success = réussite
field-success-about = la face d’une réussite critique
field-failure = échec
field-failure-about = la face d’un échec critique
field-test = test
field-test-about = sa condition, comme >=25
field-natural = naturel
field-natural-about = il regarde le dé naturel, et non le total
field-dbd = dbd
field-dbd-about = il vaut aussi pour les dés nommés
field-character-about = la fiche
field-values = valeurs
field-values-about = des statistiques, comme Force=8 Agilité=5
field-player = joueur
field-player-about = le joueur
field-players = joueurs
field-players-about = qui sont les utilisateurs du fichier, comme 1001=@mira
field-expression = expression
field-expression-about = un bonus, ou la valeur du exp du dé
field-success_threshold = seuil_reussite
field-success_threshold-about = le test, comme >=12
field-opposition = opposition
field-opposition-about = un second test, comme >1d12+8
field-comments = commentaires
field-comments-about = un commentaire
field-table = table
field-table-about = le nom de la table
field-entries = entrées
field-entries-about = comme 3: [[2d6]] écus | une dague
field-entry = entrée
field-entry-about = le numéro de l’entrée
field-choices = choix
field-choices-about = les choix, séparés par des virgules
field-style = style
field-style-about = la façon de montrer les dés
field-faces = faces
field-faces-about = un dé comme d20, ou faces pour les plus lancés, pour voir la fréquence de chaque face
field-count = nombre
field-count-about = combien
field-jokers = jokers
field-jokers-about = avec ou sans deux jokers
field-prefix = préfixe
field-prefix-about = comme ? ou !r
field-language = langue
field-language-about = la langue
field-confirm = confirmation
field-confirm-about = `confirm`, une fois vu ce qui serait supprimé
field-rounding = arrondi
field-rounding-about = la façon d’arrondir

reply-more = de plus
reply-too-many-dice = trop de dés à afficher
reply-sum = somme
reply-short-count = compté comme dans { $dialect }
reply-short-sum = en somme, { $sum } : { $verdict }
reply-as-in = comme en { $dialect }
reply-rerolls = { $count } relances…
reply-reroll = relance
percent = { $number } %
percent-tiny = moins de 0,0001 %
percent-almost-all = plus de 99,9999 %
page = Page { $number } sur { $pages } ; ensuite, `{ $command }`
refusal-cannot-roll = impossible de lancer
refusal-empty = { $problem } ; essayez `{ $example }`
refusal-store = rien n’a été enregistré ni lu, car ma base de données est en panne ; réessayez plus tard, et prévenez la personne qui m’héberge. Les jets simples fonctionnent toujours
several-rolls = un message ne prend qu’un préfixe ; joignez les jets par `;`, comme dans `{ $example }`
too-fast = cela dépasse la limite de { $per_minute } commandes par minute ; patientez un peu, puis réessayez
too-long-name = un nom compte au plus { $most } caractères
internal-fault = le bot a rencontré une erreur ; merci de prévenir qui l’héberge
usage-form = écrivez `{ $usage }` ; voir `{ $help }`
usage-forms = `{ $command }` prend l’un de ces mots : { $words } ; voir `{ $help }`
whole-name = pour le supprimer, donnez son nom entier : `{ $name }`
entries-limit = cela dépasse la limite de { $most } entrées ; supprimez-en d’abord
place-full = cela dépasse la limite de { $most } octets stockés par lieu ou par joueur ; supprimez d’abord des macros, des fiches ou des tables
account-full = rien n’a été enregistré, car vos données dépasseraient la limite de { $most } octets par compte ; supprimez des macros, des tables ou des fiches
store-full = rien n’a été enregistré, car ma base de données a atteint sa limite de { $most } octets ; prévenez la personne qui m’héberge
player-not-found = je ne sais pas qui est `{ $name }` ici ; { $platform ->
        [discord] mentionnez cette personne
        [matrix] donnez son identifiant complet
       *[other] donnez le pseudo de quelqu’un du salon
    }
scope-no-server = seul un serveur Discord a ses propres réglages, macros et jeux ; retirez `server`
scope-operators-file = les macros de l’opérateur sont dans le fichier de réglages du bot, et ne peuvent qu’être listées ici
rights-who = { $platform ->
        [discord] { $scope ->
            [server] permission Gérer le serveur
           *[other] permission Gérer les salons
        }
        [irc] opérateurs et demi-opérateurs du salon
       *[other] rang 50 ou plus
    }
rights-moderator = seuls les modérateurs le peuvent ({ $who })
rights-or-own = { $denial } ; pour modifier les vôtres, mettez `my` après le nom de la commande
rights-game-master = seuls les meneurs de jeu et les modérateurs le peuvent ({ $who })
file-missing = joignez le fichier à la commande, ou répondez-lui par la commande
file-no-attachments = il n’y a pas de pièces jointes ici ; collez un court JSON après la commande, ou demandez à la personne qui m’héberge de lancer `dicegate import --into { $place } FICHIER`
file-no-export = je ne peux pas envoyer ce fichier ici ; la personne qui m’héberge peut l’écrire avec `dicegate export { $source }`
file-not-fetched = je n’ai pas pu récupérer la pièce jointe ; renvoyez-la
file-too-large = le fichier dépasse la limite de { $most } octets
import-nothing = rien n’a été importé : { $cause }
mydata-dialect = votre dialecte `{ $dialect }`
refusal-unconfirmed = mon stockage n’a pas confirmé, et ce n’est peut-être pas enregistré ; vérifiez avant de réessayer
odds-number = { $number }
settings-unknown = je ne peux pas lire les réglages et les macros de ce salon, ou les vôtres, car ma base de données est en panne ; réessayez plus tard. Les dés simples comme `1d20+5` fonctionnent toujours
setting-unknown-value = { $key } doit valoir l’un de ceux-ci : { $values }
setting-wrong-prefix = un préfixe compte jusqu’à { $most } caractères, avec un signe et sans espace, et ne commence ni par un chiffre, ni par `@` ou `<` ; essayez `?` ou `!r`
button-too-old = ce bouton est trop ancien ; retapez la commande
afar-refused = vous ne pouvez agir d’ici que dans un salon où nous sommes tous deux, et où vous menez le jeu ; ce n’est pas le cas de `{ $channel }`
secret-from = dans { $channel }
secret-not-again = ce jet secret ne peut pas être refait ; tapez-le à nouveau
