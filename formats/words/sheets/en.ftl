## Templates

sheets-json = this is not valid JSON at line { $line }, column { $column }; look there for a missing or extra comma, quote or brace
sheets-not-an-object = this is not a template, which is one JSON object with fields such as `statistics`
sheets-field-type = `{ $field }` must be { $kind ->
    [flag] `true` or `false`, without quotes
    [number] a number of at most 18 digits, without quotes
    [face] a whole number
    [text] a text in quotes
   *[object] an object, in braces
}
sheets-field-missing = `{ $field }` needs a `{ $key }`; add one
sheets-field-twice = `{ $field }` stands twice; keep one

## Characters

sheets-row = row { $row }: { $problem }
sheets-too-many = at row { $row } the sheets pass the limit of { $most } bytes stored for one place; import fewer
sheets-more-rows = { $more ->
    [one] and { $more } more bad row
   *[other] and { $more } more bad rows
}
sheets-no-header = no row names the columns `user` and `charName`; add that header, and save the file as CSV
sheets-columns-missing = { $count ->
    [one] the column { $names } is missing; add it
   *[other] the columns { $names } are missing; add them
}, or first import the template that the file was made for
sheets-column-twice = the column `{ $name }` stands twice; keep one
sheets-unclosed-quote = a quote `"` is never closed; close it, and double any quote inside the cell
sheets-extra-cell = `{ $cell }` stands beyond the last column; put double quotes around a cell that holds the separator
sheets-formula-error = the spreadsheet has turned `{ $name }` into `{ $cell }`; type it again with `'` before it
sheets-no-user = `user` must be the player's id or account, on one short line
sheets-id-rounded = the spreadsheet has rounded the id in `{ $name }` to `{ $cell }`; type the whole id again with `'` before it
sheets-not-a-flag = `{ $name }` is `{ $cell }`; write `true` or `false`
sheets-blank-statistic = `{ $name }` is blank; write a number, or `?` to leave it unset
sheets-not-a-number = `{ $name }` is `{ $cell }`; write a plain number, such as `8`, `-1` or `1.5`
sheets-ambiguous-number = `{ $name }` is `{ $cell }`, which can be read in two ways; write `{ $whole }` or `{ $decimal }`
sheets-name-twice = this player has a character `{ $name }` in row { $first } already; rename or remove one
sheets-nameless-twice = this player has a character with no name in row { $first } already; name or remove one
numbers-none = the file has no name with a number beside it or under it; save it as CSV, with a row such as `Listen,40` for each
numbers-no-name = `{ $cell }` has no name of its own before it; remove that column or, if it has maxima, head it `max`
numbers-too-long = the file is far too long for one character; keep only the names and their numbers
