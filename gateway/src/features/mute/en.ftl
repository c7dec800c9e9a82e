name-mute = mute
about-mute = has me answer nothing else in this channel, or with `off` answer again

mute-on = saved: I answer nothing here until `{ $command }`
mute-off = saved: I answer here again
mute-refused = I am muted in this channel; a moderator ends that with `{ $command }`
