class Pile:
    """Une pile : le dernier élément empilé est le premier dépilé."""

    def __init__(self):
        self.contenu = []

    def est_vide(self):
        return len(self.contenu) == 0

    def empiler(self, element):
        self.contenu.append(element)

    def depiler(self):
        if self.est_vide():
            raise IndexError("la pile est vide")
        return self.contenu.pop()
