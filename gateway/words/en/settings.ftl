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
settings-unknown = I cannot read what is saved, because my store has failed; try again later. Plain rolls still work
setting-unknown-value = { $key } must be one of { $values }
setting-wrong-prefix = a prefix has up to { $most } characters, with a sign and no space, and starts with no digit, `@` or `<`; try `?` or `!r`
