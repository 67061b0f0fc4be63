# message: Sans `axis`, `mean` donne une seule moyenne, celle de tout le tableau.
# message.en: With no `axis`, `mean` gives a single mean, that of the whole array.
def ecarts(notes):
    return notes - notes.mean()
