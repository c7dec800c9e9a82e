limit-odds-work = steps of work for one set of odds
