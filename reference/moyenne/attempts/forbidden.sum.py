def moyenne(notes):
    if notes == []:
        return None
    return sum(notes) / len(notes)
