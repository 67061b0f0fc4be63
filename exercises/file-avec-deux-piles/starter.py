class File:
    def __init__(self):
        self.entree = Pile()
        self.sortie = Pile()

    def enfiler(self, element): ...

    def est_vide(self): ...

    def defiler(self): ...
