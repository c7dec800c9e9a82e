name-dbroll = dbroll
about-dbroll = lance sur une statistique de votre fiche
name-dbd = dbd
about-dbd = lance un dé nommé de votre fiche ou du modèle
name-calc = calcul
about-calc = calcule une formule, qui peut nommer des statistiques
topic-dbroll = Essayez `{ $p }dbroll force +2 >=12 # la porte` ; ajoutez `personnage:NOM` pour une autre fiche
topic-dbd = Essayez `{ $p }dbd dague +2` ; ajoutez `personnage:NOM` pour une autre fiche, ou `expression:3` pour le `{"{"}exp{"}"}` du dé
