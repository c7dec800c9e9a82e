# Words that players type, which are understood whatever the channel's language.
typed-me = me
typed-versus = vs vs.
typed-on = on true yes
typed-off = off false no
typed-or = or
typed-remove = rm remove delete
# With no spaces.
typed-hit-points = hp hitpoints
typed-initiative = init initiative
typed-rounds = round rounds turn turns
typed-hidden = hidden
typed-for = for
