# message: Vous renvoyez le numéro de la case vide. Il faut son indice dans le tableau.
# message.en: You return the empty slot's number. Its index in the array is wanted.
def case_vide(tableau, i):
    vues = 0
    for indice in range(len(tableau)):
        if tableau[indice] is None:
            if vues == i:
                return vues
            vues += 1
