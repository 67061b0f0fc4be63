class Rectangle:
    def __init__(self, a, b):
        self.mesurer(a, b)

    def mesurer(self, a, b):
        self.largeur, self.hauteur = a, b
        self.surface, self.tour = a * b, a + b + a + b

    def aire(self):
        return self.surface

    def perimetre(self):
        return self.tour

    def agrandir(self, k):
        self.mesurer(k * self.largeur, k * self.hauteur)
        return self
