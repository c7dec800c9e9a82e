limit-odds-work = étapes de calcul par demande de probabilités
