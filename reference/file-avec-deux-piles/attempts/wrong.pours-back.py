# message: Les éléments sortent dans le bon ordre, mais ils retournent dans `entree` après chaque départ. Un élément
#   ne doit être transvasé qu'une fois.
# message.en: Items leave in the right order, but they go back to `entree` after each departure. An item should be
#   poured only once.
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
        premier = self.sortie.depiler()
        while not self.sortie.est_vide():
            self.entree.empiler(self.sortie.depiler())
        return premier
