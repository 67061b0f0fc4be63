# message: Un élément récent double ceux qui attendaient déjà dans `sortie`. Quand a-t-on le droit de transvaser ?
# message.en: A recent item overtakes those that were already waiting in `sortie`. When is pouring allowed?
class File:
    def __init__(self):
        self.entree = Pile()
        self.sortie = Pile()

    def enfiler(self, element):
        self.entree.empiler(element)

    def est_vide(self):
        return self.entree.est_vide() and self.sortie.est_vide()

    def defiler(self):
        while not self.entree.est_vide():
            self.sortie.empiler(self.entree.depiler())
        return self.sortie.depiler()
