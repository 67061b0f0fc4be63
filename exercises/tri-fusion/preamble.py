journal_des_fusions = []


def fusion(a, b):
    """Renvoie la liste triée des éléments de a et de b, qui doivent être triées."""
    resultat = []
    i, j = 0, 0
    while i < len(a) and j < len(b):
        if a[i] <= b[j]:
            resultat.append(a[i])
            i += 1
        else:
            resultat.append(b[j])
            j += 1
    resultat = resultat + a[i:] + b[j:]
    if a and b:
        journal_des_fusions.append(list(resultat))
    return resultat


def fusions_faites(tri, t):
    """Renvoie les résultats des fusions que fait tri(t)."""
    journal_des_fusions.clear()
    tri(t)
    return list(journal_des_fusions)
