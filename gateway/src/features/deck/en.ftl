name-deck = deck
about-deck = the channel's deck of cards
name-deck-show = show
about-deck-show = tells how many cards are left
name-deck-draw = draw
about-deck-draw = draws cards
name-deck-shuffle = shuffle
about-deck-shuffle = brings all the cards back, and shuffles

deck-state = the deck has { $left } { $left ->
        [one] card
       *[other] cards
    } left, with { $drawn } drawn; use `{ $p }deck draw` or `{ $p }deck shuffle`
deck-left = { $left } { $left ->
        [one] card
       *[other] cards
    } left
deck-too-few = the deck has only { deck-left }; `{ $shuffle }` brings the others back
deck-shuffled = the deck is shuffled, with all its { $count } cards
deck-rank = { $rank ->
        [1] A
        [11] J
        [12] Q
        [13] K
       *[other] { $rank }
    }
deck-joker = { $number ->
        [0] black joker
       *[other] red joker
    }
