name-systems = systèmes
about-systems = liste les systèmes de jeu, ou en explique un

help-systems = un système de jeu lance le test de son jeu et donne le verdict, comme dans `{ $example }` ; `{ $help }` en explique un
help-system-entry = `{ $word }` { $title }
