class File:
    def __init__(self):
        self.entree = Pile()
        self.sortie = Pile()

    def enfiler(self, element):
        self.entree.empiler(element)

    def est_vide(self):
        return self.entree.est_vide() and self.sortie.est_vide()

    def defiler(self):
        if self.sortie.est_vide():
            while not self.entree.est_vide():
                self.sortie.empiler(self.entree.depiler())
        return self.sortie.depiler()
