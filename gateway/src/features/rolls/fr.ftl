name-r = lancer
about-r = lance des dés
name-roll = jet
about-roll = lance des dés
name-rr = répéter
about-rr = répète un jet, et additionne les totaux
name-rrr = répéter-contre
about-rrr = répète un jet, et compte les totaux qui atteignent un nombre
name-again = encore
about-again = refait votre dernier jet ici
topic-rrr = `{ $p }rrr 4 1d20+5 15` lance quatre attaques contre 15

reply-again = à nouveau
reply-secret = jet secret
reply-blind = jet à l’aveugle
reply-without-store = les réglages et les macros enregistrés sont inaccessibles
repeat-count = { $count } { $count ->
        [one] jet
       *[other] jets
    }
repeat-reached = { $reached } sur { $count } { $reached ->
        [one] atteint
       *[other] atteignent
    } { $target }
again-button = Relancer
again-nothing = je ne me souviens d’aucun de vos jets ici ; faites-en un d’abord
again-no-reroll = vous n’avez ici aucun jet `{ $system }` à relancer ; faites-en un d’abord
secret-sent = jet secret ; le résultat a été envoyé à { $reached }
secret-partly-sent = { secret-sent }, mais je n’ai pas pu joindre { $missed } en privé
secret-over-a-bridge = jet secret, mais je n’ai pas pu joindre { $missed } en privé, et personne n’a donc le résultat ; une passerelle ne transmet pas de messages privés, demandez-le-moi de mon côté
secret-not-sent = jet secret, mais je n’ai pas pu joindre { $missed } en privé, et personne n’a donc le résultat ; autorisez mes messages privés, puis relancez
secret-no-reroll = ce jet secret ne peut pas être relancé ainsi
secret-refused = ce jet secret est impossible : { $problem }
secret-failed = ce jet secret a échoué en cours de route ; lancez-le à découvert pour savoir pourquoi
refusal-spoiler = c’est impossible, et dire pourquoi dévoilerait le spoiler ; essayez en privé, sans les barres
roll-channel-link = Discord a fait de ce `#` un lien vers un salon ; mettez une espace après, ou écrivez `{ $example }`
roll-post-commands = un message accepte des jets simples sur toute ligne, mais une commande qui lance doit être seule ; envoyez-la à part
