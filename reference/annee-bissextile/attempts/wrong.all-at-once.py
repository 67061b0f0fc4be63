# message: Votre programme répond toujours `non`. Une année ne peut pas être dans les deux cas à la fois : un seul
#  suffit.
# message.en: Your program always answers `non`. A year cannot be in both cases at once: one is enough.
annee = int(input("Quelle année ? "))
if annee % 4 == 0 and annee % 100 != 0 and annee % 400 == 0:
    print("oui")
else:
    print("non")
