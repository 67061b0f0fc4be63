from math import gcd


class Fraction:
    def __init__(self, numerateur, denominateur):
        diviseur = gcd(numerateur, denominateur)
        if denominateur < 0:
            diviseur = -diviseur
        self.numerateur = numerateur // diviseur
        self.denominateur = denominateur // diviseur

    def __str__(self):
        if self.denominateur == 1:
            return str(self.numerateur)
        return str(self.numerateur) + "/" + str(self.denominateur)

    def __eq__(self, autre):
        return self.numerateur == autre.numerateur and self.denominateur == autre.denominateur

    def __add__(self, autre):
        numerateur = self.numerateur * autre.denominateur + autre.numerateur * self.denominateur
        return Fraction(numerateur, self.denominateur * autre.denominateur)
