class File:
    def __init__(self):
        self.entree, self.sortie = Pile(), Pile()
        self.arrives = self.prets = 0

    def enfiler(self, x):
        self.arrives += 1
        self.entree.empiler(x)

    def est_vide(self):
        return self.arrives + self.prets == 0

    def defiler(self):
        if self.prets == 0:
            for _ in range(self.arrives):
                self.sortie.empiler(self.entree.depiler())
            self.arrives, self.prets = 0, self.arrives
        self.prets -= 1
        return self.sortie.depiler()
