# message: Le résultat est bon sur de petites listes, mais trop long à obtenir : les mêmes éléments sont parcourus
#   encore et encore.
# message.en: The result is right on small lists, but takes too long: the same elements are gone through again and
#   again.
def fusion(a, b):
    resultat = list(a)
    for x in b:
        k = 0
        while k < len(resultat) and resultat[k] < x:
            k += 1
        resultat.insert(k, x)
    return resultat
