# message: Il manque les derniers éléments : quand une liste est épuisée, ceux qui restent dans l'autre sont oubliés.
# message.en: The last elements are missing: when one list runs out, those left in the other are forgotten.
def fusion(a, b):
    resultat = []
    i, j = 0, 0
    while i < len(a) and j < len(b):
        if a[i] <= b[j]:
            resultat.append(a[i])
            i += 1
        else:
            resultat.append(b[j])
            j += 1
    return resultat
