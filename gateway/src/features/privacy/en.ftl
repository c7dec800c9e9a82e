name-mydata = mydata
about-mydata = tells what is stored about you
name-forgetme = forgetme
about-forgetme = removes all that is stored about you, everywhere and at once

mydata-nothing = I have nothing stored about you (`{ $player }`)
mydata-summary = about you (`{ $player }`) I have { $held }; `{ $forget }` removes it all at once
mydata-rolls = { $count } past { $count ->
        [one] roll
       *[other] rolls
    }
mydata-places = Places: { $places }
mydata-sent = I have sent you the details in private
mydata-not-sent = For the details, ask me in private
mydata-forgotten = I have forgotten you, and removed { $held }
