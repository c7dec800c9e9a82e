name-table = table
about-table = random tables
name-table-list = list
about-table-list = lists the tables
name-table-roll = roll
about-table-roll = picks from a table; `roll` may be left out
name-table-add = add
about-table-add = adds entries to a table, with `|` between them
name-table-show = show
about-table-show = shows a table's entries and their chances
name-table-rm = rm
about-table-rm = removes a table, or one entry by its number
topic-table = After `{ $p }table add loot 3: [[2d6]] gold | a dagger`, type `{ $p }table loot`; `3:` is a weight

table-none = this channel has no tables; make one with `{ $p }table add loot 3: [[2d6]] gold | a dagger`
table-list = { $count } { $count ->
        [one] table
       *[other] tables
    }
table-heading = `{ $name }` has { $count } { $count ->
        [one] entry
       *[other] entries
    }
table-saved = saved: { table-heading }
table-removed = removed `{ $name }`, with its { $count } { $count ->
        [one] entry
       *[other] entries
    }
table-entry-removed = removed `{ $text }` from `{ $name }`
table-no-entry = the entries of `{ $name }` go from 1 to { $count }
table-picks = a table is rolled from 1 to { $most } times at once
table-limit = that passes the limit of { $most } tables in a channel; remove one first
table-entry-too-long = an entry has at most { $most } characters; set entries apart with `|`
table-weight = a weight goes from 1 to { $most }
mydata-tables = { $count } { $count ->
        [one] table
       *[other] tables
    }
