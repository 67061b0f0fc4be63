# message: Deux fractions très proches sont déclarées égales. Un flottant est arrondi : ne comparez que des entiers.
# message.en: Two very close fractions are found equal. A float is rounded: compare integers only.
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
        return self.numerateur / self.denominateur == autre.numerateur / autre.denominateur

    def __add__(self, autre):
        numerateur = self.numerateur * autre.denominateur + autre.numerateur * self.denominateur
        return Fraction(numerateur, self.denominateur * autre.denominateur)
