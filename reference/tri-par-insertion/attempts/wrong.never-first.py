# message: Le premier élément de la liste n'est jamais décalé, même quand la valeur à insérer est plus petite que lui.
# message.en: The first element of the list is never shifted, even when the value to insert is smaller.
def inserer(t, i):
    valeur = t[i]
    j = i
    while j > 1 and t[j - 1] > valeur:
        t[j] = t[j - 1]
        j = j - 1
    t[j] = valeur
    return i - j


def tri_insertion(t):
    for i in range(1, len(t)):
        inserer(t, i)
        print(t)
