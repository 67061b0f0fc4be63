def moyenne(notes):
    if len(notes) == 0:
        return None
    total = 0
    for note in notes:
        total = total + note
    return total / len(notes)
