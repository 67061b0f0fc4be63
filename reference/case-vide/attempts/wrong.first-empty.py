# message: Vous renvoyez toujours la première case vide, quel que soit `i`.
# message.en: You always return the first empty slot, whatever `i` is.
def case_vide(tableau, i):
    return tableau.index(None)
