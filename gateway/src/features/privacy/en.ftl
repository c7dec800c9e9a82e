name-mydata = mydata
about-mydata = tells what is stored about you
name-forgetme = forgetme
about-forgetme = tells what is stored about you and, with `confirm`, removes it everywhere

mydata-nothing = I have nothing stored about you (`{ $player }`)
mydata-summary = about you (`{ $player }`) I have { $held }; `{ $forget }` removes it all
mydata-rolls = { $count } past { $count ->
        [one] roll
       *[other] rolls
    }
mydata-places = Places: { $places }
mydata-too-much = Not all fits in one file. Where it has no content for a place, use `{ $export }` there
mydata-sent = I have sent you the details in private
mydata-not-sent = For the details, ask me in private
mydata-forgotten = I have forgotten you, and removed { $held }
mydata-traces = a few notes, such as your last roll or change
forgetme-asks = that would remove { $held }, everywhere, and cannot be undone; to go ahead, say `{ $command }`
