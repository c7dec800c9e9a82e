name-mydata = mes-données
about-mydata = indique ce qui est enregistré sur vous
name-forgetme = oublie-moi
about-forgetme = supprime tout ce qui est enregistré sur vous, partout et aussitôt

mydata-nothing = je n’ai rien d’enregistré sur vous (`{ $player }`)
mydata-summary = données vous concernant (`{ $player }`) : { $held } ; `{ $forget }` supprime tout aussitôt
mydata-rolls = { $count } { $count ->
        [one] jet passé
       *[other] jets passés
    }
mydata-places = Lieux : { $places }
mydata-sent = Je vous ai envoyé le détail en privé
mydata-not-sent = Pour le détail, demandez-le-moi en privé
mydata-forgotten = je vous ai oublié, et j’ai supprimé { $held }
