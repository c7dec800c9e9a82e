name-systems = systems
about-systems = lists the game systems, or explains one

help-systems = a game system rolls its game's test and gives the verdict, as in `{ $example }`; `{ $help }` explains one
help-system-entry = `{ $word }` { $title }
