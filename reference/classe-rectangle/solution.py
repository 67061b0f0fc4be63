class Rectangle:
    def __init__(self, largeur, hauteur):
        self.largeur = largeur
        self.hauteur = hauteur

    def aire(self):
        return self.largeur * self.hauteur

    def perimetre(self):
        return 2 * (self.largeur + self.hauteur)

    def agrandir(self, facteur):
        self.largeur = self.largeur * facteur
        self.hauteur = self.hauteur * facteur
