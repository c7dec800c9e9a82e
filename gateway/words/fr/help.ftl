help-comment = attaque
help-rolls = lancez avec { $rolls } ; `/r` fonctionne aussi
help-rolls-in = je lis le { $dialect } ici : lancez avec { $rolls } ; la suite dans `{ $more }`
help-dialects = Pour lancer exactement comme une table, nommez-la, comme dans `{ $example }` : { $dialects }
help-commands = Demandez le détail, comme dans `{ $help }` : { $commands }
help-unknown = je n’ai pas d’aide sur `{ $topic }` ; essayez `{ $near }`, ou `{ $help }` pour la liste
help-form = `{ $usage }` : { $about }
help-forms = `{ $command }` : { $about }. Elle prend { $forms }
help-dialect = { $title } : { $examples }
help-example = `{ $roll }` { $meaning }
help-choose-dialect = Choisissez-le pour le salon avec `{ $channel }`, ou pour vous avec `{ $own }`
help-system = { $title } : `{ $usage }` : { $help }
help-systems = un système de jeu lance le test de son jeu et donne le verdict, comme dans `{ $example }` ; `{ $help }` en explique un
help-system-entry = `{ $word }` { $title }
help-house-system = il lance `{ $roll }` : { $verdicts }

example-add = ajoute un bonus
example-keep = garde les trois meilleurs
example-explode = explose
example-count = compte les dés à 8 ou plus
example-advantage = lance avec avantage
example-test = teste le total
example-reroll = relance une fois les 1 et les 2
example-repeat = lance trois fois

## More on a command. `$p` is the channel's prefix.

topic-macro = Après `{ $p }macro add épée 1d8+3`, tapez `{ $p }épée`. Avec des arguments : `{ $p }macro add "coup {"{"}bonus{"}"}" 1d20+{"{"}bonus{"}"}`. `True` fait du motif une expression régulière, avec `\1` pour son premier groupe. `{ $p }macro my add` en crée une pour vous, dans tous les salons, et `{ $p }macro server add` pour un serveur Discord
topic-rrr = `{ $p }rrr 4 1d20+5 15` lance quatre attaques contre 15
topic-odds = Essayez `{ $p }odds 2d20kh1+5>=15`, `{ $p }odds 2d6 vs 1d12` ou `{ $p }odds coc 65`
topic-translate = Essayez `{ $p }translate foundry 4d6kh3` ; nommez le dialecte du jet devant lui si ce n’est pas celui du salon
topic-prefix = `{ $p }prefix !r` laisse le `!` seul à un autre bot. Si vous oubliez le préfixe, dites-moi `prefix` en m’appelant par mon nom
topic-template = Commencez par `{ $p }template stat Force 1 10, Agilité 1 10` et `{ $p }template roll 1d20+$>=15`, où `$` est la statistique
topic-char = Commencez par `{ $p }char create Ysaure Force=8 Agilité=5` et `{ $p }char die Dague = 1d4+Agilité`
topic-dbroll = Essayez `{ $p }dbroll force +2 >=12 # la porte` ; ajoutez `personnage:NOM` pour une autre fiche
topic-dbd = Essayez `{ $p }dbd dague +2` ; ajoutez `personnage:NOM` pour une autre fiche, ou `expression:3` pour le `{"{"}exp{"}"}` du dé
topic-sr = Ce peut aussi être une commande qui lance, comme dans `{ $p }sr dbroll perception`
topic-init = `{ $p }init add Ogre +2` lance un d20. Une égalité est tranchée par le bonus, puis par le sort
topic-table = Après `{ $p }table add butin 3: [[2d6]] écus | une dague`, tapez `{ $p }table butin` ; `3:` est un poids
