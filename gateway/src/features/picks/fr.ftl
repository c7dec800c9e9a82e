name-flip = pile-ou-face
about-flip = tire à pile ou face
name-choose = choisir
about-choose = tire au sort un choix parmi plusieurs, séparés par des virgules

flip-heads = face
flip-tails = pile
choose-among = parmi { $count }
choose-example = choisir gauche, droite
choose-too-few = donnez au moins deux choix, comme dans `{ $example }`
