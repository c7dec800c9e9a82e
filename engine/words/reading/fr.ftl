notice-advantage-cancelled = l’avantage et le désavantage s’annulent
notice-dice-in-comment = non lancé, car dans le commentaire : { $dice } ; mettez `;` devant un autre jet, sans `#` avant lui
reading-decimal-comma = écrivez `{ $number }` pour un nombre à virgule, ou `;` entre deux jets
reading-no-dice = aucun dé ; pour l’ajouter à un d20, écrivez `1d20{ $bonus }`
reading-sides-left-out = `{ $dice }` est lu comme `{ $dice }{ $sides }`
reading-d66 = un dé à 66 faces ; pour les dizaines et les unités, écrivez `1d6*10+1d6`
reading-as-in = { $done }, comme dans { $dialect }
reading-other = lu comme dans { $dialect }
reading-reroll-once = un dé { $rule } est relancé une fois
reading-reroll-until = un dé { $rule } est relancé tant qu’il le reste
reading-explode = un dé { $rule } explose
reading-explode-summed = { reading-explode }, et les dés sont additionnés
reading-sum-passes = somme { $test }
line-rounded = arrondi
reading-spoiler = le jet de ce spoiler est impossible ; envoyez-le-moi en privé, sans les barres, pour savoir pourquoi
reading-explode-once = un dé { $rule } ajoute un seul dé
reading-w = `{ $dice }` est lu comme `d{ $sides }`
reading-two-signs = écrivez `rollem { $each }` pour modifier chaque dé, ou `{ $sum }` pour ajouter au total
reading-left-to-right = Dice Maiden calcule ceci de gauche à droite, et les autres multiplient d’abord ; mettez `maiden` devant le jet, ou des parenthèses
reading-bang-is-a-comment = ici `!` ouvre un commentaire, et aucun dé n’explose ; pour cela, écrivez `ie`
reading-cancel-alone = `c` est sans effet : il lui faut un `f` avant lui
reading-alias = `{ $alias }` vaut `{ $roll }`
reading-alias-unsupported = `{ $alias }` est un jet de Dice Maiden pour { $game }, et je n’ai pas ce jet
reading-alias-out-of-range = `{ $alias }` n’accepte pas ce nombre
reading-alias-alone = `{ $alias }` lance un jeu, qui n’accepte pas ce qui le suit
reading-count-and-sum = ces dés sont additionnés, et d’autres sont comptés ; donnez son `t` à chaque groupe
reading-too-many-modifiers = un groupe de dés accepte au plus { $most } modificateurs
reading-set = { $size } × { $face }
reading-fortune = { reading-set } : réussite { $size ->
        [2] simple
        [3] critique
        [4] extrême
       *[other] impossible
    }
