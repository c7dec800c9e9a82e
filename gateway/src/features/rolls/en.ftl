name-r = r
about-r = rolls dice
name-roll = roll
about-roll = rolls dice
name-rr = rr
about-rr = repeats a roll, and adds up the totals
name-rrr = rrr
about-rrr = repeats a roll, and counts the totals that reach a number
name-again = again
about-again = makes your last roll here once more
topic-rrr = `{ $p }rrr 4 1d20+5 15` rolls four attacks against 15

reply-again = again
reply-secret = secret roll
reply-blind = blind roll
reply-without-store = saved settings and macros are out of reach
repeat-count = { $count } { $count ->
        [one] roll
       *[other] rolls
    }
repeat-reached = { $reached } of { $count } { $reached ->
        [one] reaches
       *[other] reach
    } { $target }
again-button = Roll again
again-nothing = I remember no roll of yours here; make one first
again-no-reroll = you have no `{ $system }` roll here that is still to be rerolled; make one first
secret-sent = rolled in secret; the result went to { $reached }
secret-partly-sent = { secret-sent }, but { $missed } could not be reached in private
secret-over-a-bridge = rolled in secret, but { $missed } could not be reached in private, so nobody has the result; a bridge carries no private messages, so ask me on my side of it
secret-not-sent = rolled in secret, but { $missed } could not be reached in private, so nobody has the result; allow private messages from me, and roll again
secret-no-reroll = that secret roll cannot be rerolled so
secret-refused = that secret roll cannot be made: { $problem }
secret-failed = that secret roll failed as it was rolled; roll it openly to see why
refusal-spoiler = that cannot be done, and saying why would give the spoiler away; try it in private, without the bars
roll-channel-link = Discord made a link to a channel of that `#`; put a space after it, or write `{ $example }`
roll-post-commands = a post takes plain rolls on any lines, but a command that rolls only by itself; send that one apart
