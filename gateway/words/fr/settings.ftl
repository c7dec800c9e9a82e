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
settings-unknown = je ne peux pas lire ce qui est enregistré, car ma base de données est en panne ; réessayez plus tard. Les jets simples fonctionnent toujours
setting-unknown-value = { $key } doit valoir l’un de ceux-ci : { $values }
setting-wrong-prefix = un préfixe compte jusqu’à { $most } caractères, avec un signe et sans espace, et ne commence ni par un chiffre, ni par `@` ou `<` ; essayez `?` ou `!r`
