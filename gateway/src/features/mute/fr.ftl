name-mute = silence
about-mute = me fait taire dans ce salon ou, avec `off`, répondre à nouveau

mute-on = enregistré : je ne réponds plus ici jusqu’à `{ $command }`
mute-off = enregistré : je réponds à nouveau ici
mute-refused = je dois me taire dans ce salon ; un modérateur y met fin avec `{ $command }`
