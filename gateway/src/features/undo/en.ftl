name-undo = undo
about-undo = takes back your last change here
topic-undo = Say it again for the change before. It never rolls again, and leaves later changes by others as they are

undo-done = undid your `{ $command }`, and restored what was there before
undo-done-with = undid your `{ $command }`: { $restored }
undo-restored = restored { $entry }
undo-removed = removed { $entry }
undo-changed = restored { $name } to { $value }, from { $was }
undo-entry = { $name } ({ $value })
undo-more = and { $count } more
undo-nothing = you have nothing to undo here
undo-nothing-more = you have nothing more here that can be undone
undo-overtaken = I cannot undo your `{ $command }`, because what it changed has been changed since
undo-denied = I cannot undo your `{ $command }`: { $denial }
undo-goes-on = Another `{ $undo }` takes back your change before that one
