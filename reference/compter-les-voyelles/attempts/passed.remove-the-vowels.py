def compter_voyelles(texte):
    reste = texte.lower()
    for voyelle in "aeiouy":
        reste = reste.replace(voyelle, "")
    return len(texte) - len(reste)
