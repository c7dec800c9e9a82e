name-gm = mj
about-gm = les meneurs de jeu du salon, qui reçoivent les jets secrets
name-gm-list = liste
about-gm-list = liste les meneurs de jeu
name-gm-add = ajouter
about-gm-add = nomme un meneur de jeu ; vous, par défaut
name-gm-rm = retirer
about-gm-rm = retire son rôle à un meneur de jeu
name-sr = secret
about-sr = lance en secret, pour vous et les meneurs de jeu
name-blind = aveugle
about-blind = lance en secret, pour les seuls meneurs de jeu
name-selfroll = pour-moi
about-selfroll = lance en secret, pour vous seul
topic-sr = Ce peut aussi être une commande qui lance, comme dans `{ $p }sr dbroll perception`

mydata-game-master = votre rôle de meneur de jeu dans { $count } { $count ->
        [one] salon
       *[other] salons
    }
gm-none = ce salon n’a pas de meneur de jeu ; un modérateur en nomme un avec `{ $add } NOM`
gm-list = { $count ->
        [one] le meneur de jeu est
       *[other] les meneurs de jeu sont
    } { $names }
gm-added = enregistré : { $name } mène le jeu ici, et reçoit les jets secrets
gm-removed = enregistré : { $name } ne mène plus le jeu ici
gm-not-one = ce n’est pas un meneur de jeu de ce salon ; `{ $list }` les énumère
secret-not-a-roll = `{ $word }` ne peut pas se faire en secret ; donnez un jet
