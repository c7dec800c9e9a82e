name-gm = gm
about-gm = the channel's game masters, who get the secret rolls
name-gm-list = list
about-gm-list = lists the game masters
name-gm-add = add
about-gm-add = names a game master; by default, you
name-gm-rm = rm
about-gm-rm = takes the role from a game master
name-sr = sr
about-sr = rolls in secret, for you and the game masters
name-blind = blind
about-blind = rolls in secret, for the game masters alone
name-selfroll = selfroll
about-selfroll = rolls in secret, for you alone
topic-sr = It may also be a command that rolls, as in `{ $p }sr dbroll perception`

mydata-game-master = your place as game master of { $count } { $count ->
        [one] channel
       *[other] channels
    }
gm-none = this channel has no game master; a moderator names one with `{ $add } NAME`
gm-list = { $count ->
        [one] the game master is
       *[other] the game masters are
    } { $names }
gm-added = saved: { $name } is a game master here, and gets the secret rolls
gm-removed = saved: { $name } is no longer a game master here
gm-not-one = that is not one of this channel's game masters; `{ $list }` lists them
secret-not-a-roll = `{ $word }` cannot be done in secret; give a roll
