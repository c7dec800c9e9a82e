name-systems = systèmes
about-systems = les systèmes de jeu, et ceux de votre table
name-systems-list = liste
about-systems-list = liste les systèmes de jeu, page par page, ou en cherche un
name-systems-add = ajouter
about-systems-add = ajoute un jeu d’après son jet et ses verdicts, ou remplace celui de ce nom
name-systems-rm = supprimer
about-systems-rm = retire un jeu ajouté ici
name-systems-export = exporter
about-systems-export = écrit un jeu dans un fichier, pour le modifier
name-systems-import = importer
about-systems-import = ajoute le jeu d’un fichier, ou remplace celui de ce nom
topic-systems = Après `{ $p }systems add brp 1d100 | <={"{"}valeur{"}"}: Réussite | sinon: Échec`, tapez `{ $p }brp 45`. Un test est un nombre, une plage comme `7-9`, une comparaison ou `sinon`, et le premier qui convient l’emporte. Pour aller plus loin, exportez un jeu proche, modifiez son fichier et importez-le

field-search = recherche
field-search-about = un jeu, une partie de son titre, ou une page
field-rules = règles
field-rules-about = par exemple 2d6 | 10+: Succès | 7-9: Oui, mais | sinon: Échec
field-game = jeu
field-game-about = le mot qui le lance
field-toml = toml
field-toml-about = son texte, à la place d’un fichier

systems-count = { $count } { $count ->
        [one] système de jeu lance son test et donne
       *[other] systèmes de jeu lancent leur test et donnent
    } le verdict ; `{ $help }` en explique un, et `{ $search }` cherche
systems-found = { $count } { $count ->
        [one] système de jeu trouvé
       *[other] systèmes de jeu trouvés
    } ; essayez `{ $help }`
systems-entry = `{ $word }` { $title }
systems-none = ce serveur n’a pas de jeu à lui ; essayez `{ $add }`
systems-none-found = aucun système de jeu n’a `{ $text }` dans son nom. `{ $all }` les liste, et un meneur de jeu peut en ajouter un : `{ $add }`
systems-not-found = il n’y a pas de jeu `{ $name }` ; `{ $list }` les montre

systems-saved = jeu `{ $usage }` enregistré pour { $scope ->
        [server] ce serveur
       *[other] ce salon
    } : { $help }
systems-imported = jeu `{ $name }` enregistré
systems-imported-over = jeu `{ $name }` enregistré, à la place de celui de ce nom
systems-replaced = Il remplace le précédent ({ $old }), que `{ $undo }` rétablit
systems-hides = Il prend la place du système de jeu { $title }
systems-hidden-by-game = Attention : ce salon a son propre `{ $name }`, qui l’emporte ici
systems-hidden-by-macro = Attention : il existe une macro `{ $name }`, qui l’emporte
systems-not-saved = le jeu n’est pas enregistré : { $cause }
systems-name-taken = `{ $name }` est le mot d’une commande ou d’un dialecte ; donnez un autre nom au jeu
systems-limit = cela dépasse la limite de { $most } jeux en un même lieu ; retirez-en un d’abord
systems-too-costly = les jeux d’ici seraient trop gros ensemble ; retirez-en un, ou raccourcissez-le
systems-no-attachments = il n’y a pas de pièces jointes ici ; demandez à la personne qui m’héberge de lancer `dicegate import --into { $place } FICHIER`
systems-file = le fichier de { $title }. Modifiez-le, puis joignez-le à `{ $import }`

systems-removed = jeu `{ $name }` retiré ({ $old }) ; `{ $undo }` le rétablit
systems-elsewhere = `{ $name }` est un jeu { $scope ->
        [server] du serveur
       *[other] du salon
    } ; écrivez `{ $rm }`
systems-inherited = `{ $name }` est un jeu du salon dont celui-ci hérite ; retirez-le là-bas
systems-fixed = `{ $name }` est fourni avec le bot, et ne peut pas être retiré ; un jeu ajouté sous ce nom prend sa place
