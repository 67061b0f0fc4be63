# message: Vous décalez aussi les éléments égaux à la valeur à insérer, ce qui compte des décalages en trop.
# message.en: You also shift the elements that equal the value to insert, which counts too many shifts.
def inserer(t, i):
    valeur = t[i]
    j = i
    while j > 0 and t[j - 1] >= valeur:
        t[j] = t[j - 1]
        j = j - 1
    t[j] = valeur
    return i - j


def tri_insertion(t):
    for i in range(1, len(t)):
        inserer(t, i)
        print(t)
