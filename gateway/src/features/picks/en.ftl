name-flip = flip
about-flip = flips a coin
name-choose = choose
about-choose = picks one of several choices, with commas between them

flip-heads = heads
flip-tails = tails
choose-among = one of { $count }
choose-example = choose left, right
choose-too-few = give two choices or more, as in `{ $example }`
