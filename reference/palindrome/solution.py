def est_palindrome(mot):
    gauche = 0
    droite = len(mot) - 1
    while gauche < droite:
        if mot[gauche] != mot[droite]:
            return False
        gauche = gauche + 1
        droite = droite - 1
    return True
