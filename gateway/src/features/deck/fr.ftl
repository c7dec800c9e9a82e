name-deck = paquet
about-deck = le paquet de cartes du salon
name-deck-show = voir
about-deck-show = indique combien de cartes il reste
name-deck-draw = piocher
about-deck-draw = pioche des cartes
name-deck-shuffle = mélanger
about-deck-shuffle = remet toutes les cartes, et mélange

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
