name-history = history
about-history = the channel's past rolls
name-history-list = list
about-history-list = shows the last rolls, or one player's, up to ten
name-history-export = export
about-history-export = gives this channel's rolls as a CSV file
name-history-on = on
about-history-on = keeps this channel's rolls
name-history-off = off
about-history-off = stops keeping this channel's rolls
name-history-clear = clear
about-history-clear = tells how many past rolls this channel has and, with `confirm`, removes them
name-stats = stats
about-stats = shows the players' luck, or how often each face came, beside what fair dice would give
topic-stats = `{ $p }stats d20` counts the faces of that die, and `{ $p }stats faces` those of the commonest

history-heading = { $count ->
        [one] the last roll here
       *[other] the last { $count } rolls here, oldest first
    }
history-now-off = New ones are not kept
history-empty = no dice have been rolled here yet
history-off = this channel keeps no history; a moderator turns it on with `{ $command }`
history-not-kept = whoever runs me has turned the history off
history-clear-asks = that would remove this channel's { $count } past { $count ->
        [one] roll
       *[other] rolls
    }, and cannot be undone; to go ahead, say `{ $command }`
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
history-heading-of = { $count ->
        [one] the last roll of { $name } here
       *[other] the last { $count } rolls of { $name } here, oldest first
    }
history-exported = the last { $count ->
        [one] roll
       *[other] { $count } rolls
    } here, with times in UTC
stats-faces = how often each face came here
stats-faces-of = how often each face came for { $name } here
stats-no-faces = I have counted no such dice here
stats-other-die = I count the faces of { $dice }
stats-die = { $dice } d{ $sides }, { $verdict } (fair { $fair } each)
stats-faces-few = too few to judge
stats-even = as even as fair dice are
stats-uneven = as uneven as fair dice are about 1 time in { $once_in }
