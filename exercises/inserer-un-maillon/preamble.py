class Maillon:
    """Un maillon d'une liste chaînée. La liste vide est None."""

    def __init__(self, valeur, suivant):
        self.valeur = valeur
        self.suivant = suivant
