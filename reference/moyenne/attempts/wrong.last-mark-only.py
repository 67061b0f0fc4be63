# message: Seule la dernière note compte dans votre total : il est remplacé, ou remis à 0, à chaque tour.
# message.en: Only the last mark counts in your total: it is replaced, or reset to 0, at each turn.
def moyenne(notes):
    if len(notes) == 0:
        return None
    total = 0
    for note in notes:
        total = note
    return total / len(notes)
