def initiales(nom):
    return "".join(mot[0].upper() + "." for mot in nom.replace("-", " ").split())
