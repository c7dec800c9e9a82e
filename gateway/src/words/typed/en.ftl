# Words that players type, which are understood whatever the channel's language.
typed-me = me
typed-versus = vs vs.
typed-on = on true yes
typed-off = off false no
typed-or = or
