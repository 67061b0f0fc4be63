# message: Le résultat est bon, mais des éléments ont été retirés des listes reçues.
# message.en: The result is right, but elements have been removed from the given lists.
def fusion(a, b):
    resultat = []
    while a and b:
        resultat.append(a.pop(0) if a[0] <= b[0] else b.pop(0))
    return resultat + a + b
