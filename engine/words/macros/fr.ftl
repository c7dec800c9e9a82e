macro-faulty = la macro `{ $pattern }` : { $cause }
macro-no-pattern = son motif est vide
macro-too-long = une de ses parties dépasse { $most } caractères ; raccourcissez-la
macro-scope-too-costly = ensemble, les motifs de ces macros sont trop coûteux ; préférez `[a-z]` à `\w`, ou supprimez-en
macro-case-too-costly = ces macros ont trop de classes étendues sous `(?i)` ; écrivez les deux casses, comme dans `[a-zA-Z]`, et omettez `(?i)`
macro-too-costly = son motif est trop coûteux ; réduisez les groupes et les répétitions, et préférez `[a-z]` à `\w`
macro-look-around = un motif ne peut regarder ni en avant ni en arrière ; capturez ce texte dans un groupe, et remettez-le avec `\1`
macro-back-reference = un motif ne peut pas se référer à un groupe ; `\1` va dans le remplacement
macro-brackets = la parenthèse ou le crochet du caractère { $at } est sans partenaire ; faites-le précéder de `\` pour le désigner lui-même
macro-unreadable = son expression régulière est illisible au caractère { $at } ; faites précéder un signe de `\` pour le désigner lui-même
macro-needs-a-name = son motif demande un mot à lui en plus des arguments, comme dans `coup {"{"}bonus{"}"}`
macro-argument-unused = le remplacement doit utiliser `{ $name }`, et le motif le contenir une seule fois
macro-usage = cette macro s’utilise ainsi : `{ $pattern }`
macro-cycle = la macro `{ $pattern }` revient à elle-même par d’autres ; changez-en une
macro-glued = la macro `{ $name }` touche un nombre ; écrivez `{ $name }+2` pour ajouter, `2*{ $name }` pour doubler, ou `2#{ $name }` pour la lancer deux fois
macro-is-a-test = la macro `{ $name }` finit par un test, donc un bonus ne peut pas la suivre ; donnez-lui un argument, comme dans `"{ $name } {"{"}n=0{"}"}" 1d20+{"{"}n{"}"}>=15`
