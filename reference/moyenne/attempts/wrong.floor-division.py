# message: Votre moyenne perd sa partie décimale. Quelle est la différence entre `/` et `//` ?
# message.en: Your mean loses its decimal part. What is the difference between `/` and `//`?
def moyenne(notes):
    if len(notes) == 0:
        return None
    total = 0
    for note in notes:
        total = total + note
    return total // len(notes)
