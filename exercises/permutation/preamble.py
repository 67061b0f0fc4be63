def case_vide(tableau, i):
    """L'indice de la i-ième case qui vaut None, en comptant à partir de 0."""
    return [k for k in range(len(tableau)) if tableau[k] is None][i]
