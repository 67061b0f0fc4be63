def case_vide(tableau, i):
    return [k for k, valeur in enumerate(tableau) if valeur is None][i]
