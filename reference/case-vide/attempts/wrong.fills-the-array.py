# message: L'indice est juste, mais le tableau a été modifié.
# message.en: The index is right, but the array was changed.
def case_vide(tableau, i):
    for _ in range(i):
        tableau[tableau.index(None)] = "prise"
    return tableau.index(None)
