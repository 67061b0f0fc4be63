def ecarts(notes):
    return notes - notes.mean(axis=0)
