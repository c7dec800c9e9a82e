name-settings = réglages
about-settings = affiche le lieu et les réglages de ce salon
name-dialect = dialecte
about-dialect = affiche ou choisit la notation dans laquelle les jets sont lus
name-prefix = préfixe
about-prefix = affiche ou choisit ce qui précède les commandes
name-lang = langue
about-lang = affiche ou choisit la langue des réponses
name-inline = en-ligne
about-inline = affiche ou choisit si `[[1d20]]` est lancé dans une phrase
name-rounding = arrondi
about-rounding = affiche ou choisit l’arrondi des divisions de tilttek
name-style = style
about-style = affiche ou choisit comment les dés sont montrés : tels quels, triés, ou pas du tout
topic-prefix = `{ $p }prefix !r` laisse le `!` seul à un autre bot. Si vous oubliez le préfixe, dites-moi `prefix` en m’appelant par mon nom

settings-all = nous sommes dans `{ $place }` : { $settings }
settings-value = { $key } `{ $value }`{ $scope ->
        [my] {" "}(le vôtre)
        [server] {" "}(du serveur)
       *[other] {""}
    }
settings-own-dialect = et votre propre dialecte est `{ $dialect }`
settings-one = { $setting } ; `{ $command }` prend { $values } ou `default`
settings-prefix = { $setting } ; `{ $command } ?` en choisit un autre, et `{ $command } !r` laisse le `!` seul aux autres bots
settings-saved = enregistré : { $scope ->
        [my] pour vous
        [server] sur ce serveur
       *[other] dans ce salon
    }, { $key } vaut `{ $value }`
settings-overridden = { $scope ->
        [my] Le vôtre
       *[other] Celui de ce salon
    }, `{ $value }`, reste prioritaire
settings-try-prefix = Ici, lancez avec `{ $roll }` et demandez `{ $help }` ; je réponds toujours à mon nom
settings-try-inline = Essayez : `Je frappe [[1d20+5]] pour [[2d6+3]]`
settings-history-kept = Les jets précédents restent jusqu’à `{ $command }`
