class Fraction:
    def __init__(self, n, d):
        a, b = n, d
        while b != 0:
            a, b = b, a % b
        self.numerateur, self.denominateur = n // a, d // a

    def __str__(self):
        return f"{self.numerateur}/{self.denominateur}".removesuffix("/1")

    def __eq__(self, f):
        return self.numerateur * f.denominateur == f.numerateur * self.denominateur

    def __add__(self, f):
        d = self.denominateur * f.denominateur
        return Fraction(d // self.denominateur * self.numerateur + d // f.denominateur * f.numerateur, d)
