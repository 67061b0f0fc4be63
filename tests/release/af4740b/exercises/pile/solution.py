def sommet(pile):
    return pile[-1]
