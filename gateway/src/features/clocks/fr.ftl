name-clock = horloge
about-clock = montre, crée ou avance les compteurs du salon
field-change = changement
field-change-about = comme `+1`, `-1d6`, `=3` ou `0/6`
topic-clock = `{ $p }clock Alerte 0/6` en crée une, `{ $p }clock Alerte +1` remplit un segment, et `{ $p }clock Alerte rm` la supprime

clock-none = il n’y a pas d’horloge ici ; créez-en une avec `{ $new }`
clock-unknown = { $problem } ; `{ $new }` crée une horloge
clock-whole-numbers = une horloge prend des nombres entiers, comme `0/6`, `+1` ou `=3`
clock-full = (pleine)
clock-removed = horloge supprimée : { $clock }
