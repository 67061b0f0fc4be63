def case_vide(tableau, i):
    vues = 0
    for indice in range(len(tableau)):
        if tableau[indice] is None:
            if vues == i:
                return indice
            vues += 1
    raise ValueError("il n'y a pas assez de cases vides")
