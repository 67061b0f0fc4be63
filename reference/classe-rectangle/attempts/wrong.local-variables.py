# message: Après `agrandir`, le rectangle n'a pas changé. Calculer les nouvelles dimensions ne suffit pas : où
#   sont-elles rangées ?
# message.en: After `agrandir`, the rectangle has not changed. Computing the new dimensions is not enough: where are
#   they stored?
class Rectangle:
    def __init__(self, largeur, hauteur):
        self.largeur = largeur
        self.hauteur = hauteur

    def aire(self):
        return self.largeur * self.hauteur

    def perimetre(self):
        return 2 * (self.largeur + self.hauteur)

    def agrandir(self, facteur):
        largeur = self.largeur * facteur
        hauteur = self.hauteur * facteur
