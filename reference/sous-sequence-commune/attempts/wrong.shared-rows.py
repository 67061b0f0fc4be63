# message: Toutes les lignes de votre table sont identiques : c'est sans doute la même liste, répétée.
# message.en: All the rows of your table are the same: they are probably one list, repeated.
def longueurs(a, b):
    table = [[0] * (len(b) + 1)] * (len(a) + 1)
    for i in range(1, len(a) + 1):
        for j in range(1, len(b) + 1):
            if a[i - 1] == b[j - 1]:
                table[i][j] = table[i - 1][j - 1] + 1
            else:
                table[i][j] = max(table[i - 1][j], table[i][j - 1])
    return table


def sous_sequence(a, b):
    table = longueurs(a, b)
    lettres = ""
    i, j = len(a), len(b)
    while i > 0 and j > 0:
        if a[i - 1] == b[j - 1]:
            lettres = a[i - 1] + lettres
            i, j = i - 1, j - 1
        elif table[i - 1][j] == table[i][j]:
            i -= 1
        else:
            j -= 1
    return lettres
