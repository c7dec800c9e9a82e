name-mydata = mes-données
about-mydata = indique ce qui est enregistré sur vous
name-forgetme = oublie-moi
about-forgetme = indique ce qui est enregistré sur vous et, avec `confirm`, le supprime partout

mydata-nothing = je n’ai rien d’enregistré sur vous (`{ $player }`)
mydata-summary = données vous concernant (`{ $player }`) : { $held } ; `{ $forget }` supprime tout
mydata-rolls = { $count } { $count ->
        [one] jet passé
       *[other] jets passés
    }
mydata-places = Lieux : { $places }
mydata-too-much = Tout ne tient pas dans un fichier. Pour un lieu dont le contenu manque, utilisez `{ $export }` sur place
mydata-sent = Je vous ai envoyé le détail en privé
mydata-not-sent = Pour le détail, demandez-le-moi en privé
mydata-forgotten = je vous ai oublié, et j’ai supprimé { $held }
mydata-traces = quelques notes, comme votre dernier jet ou votre dernière modification
forgetme-asks = cela supprimerait { $held }, partout et sans retour ; pour le faire, dites `{ $command }`
