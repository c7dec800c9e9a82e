name-init = init
about-init = turn order
name-init-list = list
about-init-list = shows the turn order
name-init-add = add
about-init-add = adds fighters, as in `Goblin x4 +2 hp 2d6`
name-init-next = next
about-init-next = passes the turn on
name-init-rm = rm
about-init-rm = takes somebody out of the turn order
name-init-clear = clear
about-init-clear = ends the fight
topic-init = `{ $p }init +2` joins, `{ $p }init add Goblin x4 +2 hp 2d6` adds monsters, and `{ $p }init next` passes the turn. A tie goes to the higher bonus, and then by lot

init-empty = the turn order is empty; add to it with `{ $example }`
init-not-private = everybody sees the turn order, so its rolls cannot be private; leave out the `p`
init-needs-number = a place in the turn order needs a roll that gives a number
init-place = place { $place } of { $count } in the turn order
init-turn-passes = and the turn passes on
init-replaces = instead of their { $total }
init-tie-bonus = the tie with { $name } goes to the higher bonus
init-tie-lot = the tie with { $name } was settled by lot
init-not-started = turn order, which `{ $next }` starts
init-round = round { $round }
init-turn = { $name }'s turn
init-then = , then { $name }
init-removed = { $name } is out of the turn order
init-removed-turn = { $removed }; round { $round }: { $turn }
init-cleared = the turn order is cleared
init-begin = roll for initiative: each player joins with `{ $p }init +2`, monsters come with `{ $p }init add Goblin x4 +2 hp 2d6`, and `{ $p }init next` starts
init-no-earlier = there is no earlier turn
init-next-button = Next
init-needs-hp = give the hit points as a number or a roll, as in `{ $p }init add Goblin +2 hp 2d6`
init-needs-count = add at least one
init-name-unusable = that name cannot be used here; choose another

name-init-join = join
about-init-join = rolls for your character's place in the turn order
name-init-begin = begin
about-init-begin = starts the fight
name-init-back = back
about-init-back = goes back one turn

## Conditions

name-init-note = note
about-init-note = gives a fighter a condition, as in `prone 2 rounds`
name-init-unnote = unnote
about-init-unnote = ends a fighter's condition, or all of them
field-condition = condition
field-condition-about = such as `prone`, or `blessed 3 rounds`
init-noted = { $name }: { $what }
init-unnoted = { $name } is no longer { $what }
init-no-notes = that fighter has no condition
init-note-unusable = give a condition of up to { $most } characters, and perhaps its rounds, as in `{ $example }`
init-note-for = { $rounds ->
        [0] { $text } until its next turn
        [one] { $text } for 1 round
       *[other] { $text } for { $rounds } rounds
    }
init-note-ended = no longer { $text }

## Hidden fighters

name-init-hide = hide
about-init-hide = keeps a fighter from the players
name-init-unhide = unhide
about-init-unhide = shows a hidden fighter to the players
init-is-hidden = hidden
init-turn-hidden = the game master's turn
init-now-hidden = that fighter is hidden, until `{ $command }`
init-now-seen = { $name } appears in the turn order
init-removed-hidden = that fighter is out of the turn order
init-done-unseen = saved

## Hit points

name-hp = hp
about-hp = shows or changes the hit points of your character, or of a fighter
topic-hp = `{ $p }hp 20/20` gives your character hit points, `{ $p }hp -7` and `{ $p }hp +1d8+3` change them, and `{ $p }hp Goblin2 -5` hurts a fighter
hp-name = HP
hp-level = HP { $level }
hp-none = there are no hit points to show or change yet; give them with `{ $example }`
hp-unreadable = give a number or a roll after the sign, as in `{ $p }hp -7`
hp-looks = { $name } is { $state }
hp-loses = { $name } takes { $amount }, and is { $state }
hp-regains = { $name } regains { $amount }, and is { $state }
hp-unhurt = unhurt
hp-hurt = hurt
hp-bloodied = bloodied
hp-near-death = near death
hp-down = down
