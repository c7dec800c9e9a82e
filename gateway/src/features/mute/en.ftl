name-mute = mute
about-mute = silences me in this channel, until `mute off`

mute-on = saved: I answer nothing here until `{ $command }`
mute-off = saved: I answer here again
mute-refused = I am muted in this channel; a moderator ends that with `{ $command }`
