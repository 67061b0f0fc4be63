# message: Vous soustrayez la moyenne de l'élève, et non celle du devoir.
# message.en: You subtract the student's mean, and not the test's.
def ecarts(notes):
    return notes - notes.mean(axis=1, keepdims=True)
