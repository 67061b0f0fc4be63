# message: Avec une liste vide, votre fonction divise par 0. Relisez ce qu'elle doit renvoyer dans ce cas.
# message.en: With an empty list, your function divides by 0. Read again what it must return in that case.
def moyenne(notes):
    total = 0
    for note in notes:
        total = total + note
    return total / len(notes)
