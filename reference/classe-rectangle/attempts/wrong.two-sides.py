# message: Votre périmètre ne compte que deux des quatre côtés.
# message.en: Your perimeter counts only two of the four sides.
class Rectangle:
    def __init__(self, largeur, hauteur):
        self.largeur = largeur
        self.hauteur = hauteur

    def aire(self):
        return self.largeur * self.hauteur

    def perimetre(self):
        return self.largeur + self.hauteur

    def agrandir(self, facteur):
        self.largeur = self.largeur * facteur
        self.hauteur = self.hauteur * facteur
