name-init = initiative
about-init = l’ordre du tour
name-init-list = liste
about-init-list = affiche l’ordre du tour
name-init-add = ajouter
about-init-add = ajoute des combattants, comme dans `Gobelin x4 +2 pv 2d6`
name-init-next = suivant
about-init-next = passe au suivant
name-init-rm = retirer
about-init-rm = retire quelqu’un de l’ordre du tour
name-init-clear = effacer
about-init-clear = met fin au combat
topic-init = `{ $p }init +2` vous inscrit, `{ $p }init add Gobelin x4 +2 pv 2d6` ajoute des monstres, et `{ $p }init next` passe au suivant. Une égalité est tranchée par le bonus, puis par le sort

init-empty = l’ordre du tour est vide ; remplissez-le avec `{ $example }`
init-not-private = tout le monde voit l’ordre du tour, dont les jets ne peuvent pas être privés ; retirez le `p`
init-needs-number = une place dans l’ordre du tour demande un jet qui donne un nombre
init-place = place { $place } sur { $count } dans l’ordre du tour
init-turn-passes = et le tour passe au suivant
init-replaces = au lieu de son { $total }
init-tie-bonus = l’égalité avec { $name } est tranchée par le bonus
init-tie-lot = l’égalité avec { $name } a été tirée au sort
init-not-started = ordre du tour, que lance `{ $next }`
init-round = round { $round }
init-turn = à { $name } de jouer
init-then = , puis { $name }
init-removed = { $name } quitte l’ordre du tour
init-removed-turn = { $removed } ; round { $round } : { $turn }
init-cleared = l’ordre du tour est effacé
init-begin = lancez l’initiative : chaque joueur s’inscrit avec `{ $p }init +2`, les monstres arrivent avec `{ $p }init add Gobelin x4 +2 pv 2d6`, et `{ $p }init next` commence
init-no-earlier = il n’y a pas de tour précédent
init-next-button = Suivant
init-needs-hp = donnez les points de vie par un nombre ou un jet, comme dans `{ $p }init add Gobelin +2 pv 2d6`
init-needs-count = ajoutez-en au moins un
init-name-unusable = ce nom ne peut pas servir ici ; choisissez-en un autre

name-init-join = rejoindre
about-init-join = lance pour la place de votre personnage dans l’ordre du tour
name-init-begin = commencer
about-init-begin = commence le combat
name-init-back = retour
about-init-back = revient d’un tour en arrière

## États

name-init-note = noter
about-init-note = donne un état à un combattant, comme `à terre 2 rounds`
name-init-unnote = lever
about-init-unnote = met fin à un état d’un combattant, ou à tous
field-condition = état
field-condition-about = comme `à terre`, ou `béni 3 rounds`
init-noted = { $name } : { $what }
init-unnoted = { $name } n’est plus { $what }
init-no-notes = ce combattant n’a aucun état
init-note-unusable = donnez un état d’au plus { $most } caractères, et peut-être sa durée, comme dans `{ $example }`
init-note-for = { $rounds ->
        [0] { $text } jusqu’à son prochain tour
        [one] { $text } pour 1 round
       *[other] { $text } pour { $rounds } rounds
    }
init-note-ended = n’est plus { $text }

## Combattants cachés

name-init-hide = cacher
about-init-hide = cache un combattant aux joueurs
name-init-unhide = montrer
about-init-unhide = montre aux joueurs un combattant caché
init-is-hidden = caché
init-turn-hidden = au tour du meneur de jeu
init-now-hidden = ce combattant est caché, jusqu’à `{ $command }`
init-now-seen = { $name } apparaît dans l’ordre du tour
init-removed-hidden = ce combattant quitte l’ordre du tour
init-done-unseen = enregistré

## Points de vie

name-hp = pv
about-hp = affiche ou modifie les points de vie de votre personnage, ou d’un combattant
topic-hp = `{ $p }hp 20/20` donne des points de vie à votre personnage, `{ $p }hp -7` et `{ $p }hp +1d8+3` les modifient, et `{ $p }hp Gobelin2 -5` blesse un combattant
hp-name = PV
hp-level = PV { $level }
hp-none = il n’y a pas encore de points de vie à afficher ou à modifier ; donnez-les avec `{ $example }`
hp-unreadable = donnez un nombre ou un jet après le signe, comme dans `{ $p }hp -7`
hp-looks = { $name } est { $state }
hp-loses = { $name } perd { $amount }, et est { $state }
hp-regains = { $name } récupère { $amount }, et est { $state }
hp-unhurt = indemne
hp-hurt = blessé
hp-bloodied = en sang
hp-near-death = à l’agonie
hp-down = hors de combat
