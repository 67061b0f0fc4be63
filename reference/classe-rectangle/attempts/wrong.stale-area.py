# message: Les dimensions changent, mais l'aire reste celle du rectangle de départ. À quel moment est-elle calculée ?
# message.en: The dimensions change, but the area is still that of the first rectangle. When is it computed?
class Rectangle:
    def __init__(self, largeur, hauteur):
        self.largeur = largeur
        self.hauteur = hauteur
        self.surface = largeur * hauteur

    def aire(self):
        return self.surface

    def perimetre(self):
        return 2 * (self.largeur + self.hauteur)

    def agrandir(self, facteur):
        self.largeur = self.largeur * facteur
        self.hauteur = self.hauteur * facteur
