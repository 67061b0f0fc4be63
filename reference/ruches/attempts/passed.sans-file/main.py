def tournee(colonie):
    noms, generation = [], [colonie]
    while generation:
        noms += [mere.nom for mere in generation]
        generation = [fille for mere in generation for fille in mere.filles]
    return noms
