## Game masters and secret rolls

gm-none = this channel has no game master; a moderator names one with `{ $add } NAME`
gm-list = { $count ->
        [one] the game master is
       *[other] the game masters are
    } { $names }
gm-added = saved: { $name } is a game master here, and gets the secret rolls
gm-removed = saved: { $name } is no longer a game master here
gm-not-one = that is not one of this channel's game masters; `{ $list }` lists them
secret-sent = rolled in secret; the result went to { $reached }
secret-partly-sent = { secret-sent }, but { $missed } could not be reached in private
secret-not-sent = rolled in secret, but { $missed } could not be reached in private, so nobody has the result; allow private messages from me, and roll again
secret-not-a-roll = `{ $word }` cannot be done in secret; give a roll

## Turn order

init-empty = the turn order is empty; add to it with `{ $example }`
init-needs-number = a place in the turn order needs a roll that gives a number
init-place = place { $place } of { $count } in the turn order
init-replaces = instead of their { $total }
init-tie-bonus = the tie with { $name } goes to the higher bonus
init-tie-lot = the tie with { $name } was settled by lot
init-not-started = turn order, which `{ $next }` starts
init-round = round { $round }
init-turn = { $name }'s turn
init-then = , then { $name }
init-removed = { $name } is out of the turn order
init-removed-turn = { $removed }; round { $round }: { $name }'s turn
init-cleared = the turn order is cleared

## Tables and the deck

table-none = this channel has no tables; make one with `{ $p }table add loot 3: [[2d6]] gold | a dagger`
table-list = { $count } { $count ->
        [one] table
       *[other] tables
    }
table-heading = `{ $name }` has { $count } { $count ->
        [one] entry
       *[other] entries
    }
table-saved = saved: { table-heading }
table-removed = removed `{ $name }`, with its { $count } { $count ->
        [one] entry
       *[other] entries
    }
table-entry-removed = removed `{ $text }` from `{ $name }`
table-no-entry = the entries of `{ $name }` go from 1 to { $count }
table-picks = a table is rolled from 1 to { $most } times at once
table-limit = that passes the limit of { $most } tables in a channel; remove one first
table-entry-too-long = an entry has at most { $most } characters; set entries apart with `|`
table-weight = a weight goes from 1 to { $most }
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

## History and luck

history-heading = { $count ->
        [one] the last roll here
       *[other] the last { $count } rolls here, oldest first
    }
history-now-off = New ones are not kept
history-empty = no dice have been rolled here yet
history-off = this channel keeps no history; a moderator turns it on with `{ $command }`
history-not-kept = whoever runs me has turned the history off
history-cleared = this channel's history is cleared
history-now = just now
history-minutes = { $minutes } min ago
history-hours = { $hours } h ago
history-days = { $days } days ago
stats-nothing = I have no dice of `{ $name }` here
stats-heading = { $dice } { $dice ->
        [one] die
       *[other] dice
    } in { $rolls } { $rolls ->
        [one] roll
       *[other] rolls
    } here: { $verdict }
stats-too-early = too few yet to tell luck from anything
stats-ordinary = just what fair dice do
stats-streak = they have run { $side ->
        [high] high
       *[other] low
    }, as fair dice do about 1 time in { $once_in }, one way or the other. The next roll owes nothing to it
stats-rare = they have run remarkably { $side ->
        [high] high
       *[other] low
    }: fair dice stray that far only about 1 time in { $once_in }. If it lasts, tell whoever runs me
stats-few = { $dice } { $dice ->
        [one] die
       *[other] dice
    }, too few to judge
stats-luck = { $dice } dice, luckier than { $share } of fair runs
stats-d20 = On { $d20s } d20: mean { $mean } (fair 10.5), { $twenties } × 20 and { $ones } × 1 (fair { $fair } each)
secret-no-reroll = that secret roll cannot be rerolled so
secret-refused = that secret roll cannot be made: { $problem }
secret-failed = that secret roll failed as it was rolled; roll it openly to see why
mydata-tables = { $count } { $count ->
        [one] table
       *[other] tables
    }
