name-settings = settings
about-settings = shows this channel's place and settings
name-dialect = dialect
about-dialect = shows or sets the notation that rolls are read in
name-prefix = prefix
about-prefix = shows or sets what commands start with
name-lang = lang
about-lang = shows or sets the language of replies
name-inline = inline
about-inline = shows or sets whether `[[1d20]]` in a sentence is rolled
name-rounding = rounding
about-rounding = shows or sets how tilttek's divisions round
name-style = style
about-style = shows or sets whether dice are shown as they fell, sorted, or not at all
topic-prefix = `{ $p }prefix !r` leaves the bare `!` to another bot. If you forget the prefix, say `prefix` to me by name

settings-all = this is `{ $place }`: { $settings }
settings-value = { $key } `{ $value }`{ $scope ->
        [my] {" "}(your own)
        [server] {" "}(the server's)
       *[other] {""}
    }
settings-own-dialect = and your own dialect is `{ $dialect }`
settings-one = { $setting }; `{ $command }` takes { $values } or `default`
settings-prefix = { $setting }; `{ $command } ?` sets another, and `{ $command } !r` leaves the bare `!` to other bots
settings-saved = saved: { $scope ->
        [my] your
        [server] this server's
       *[other] this channel's
    } { $key } is `{ $value }`
settings-overridden = { $scope ->
        [my] Your own
       *[other] This channel's own
    }, `{ $value }`, still comes first
settings-try-prefix = Here, roll with `{ $roll }` and ask with `{ $help }`; I always answer to my name
settings-try-inline = Try: `I swing [[1d20+5]] for [[2d6+3]]`
settings-history-kept = Earlier rolls stay until `{ $command }`
