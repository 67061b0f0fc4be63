# message: Quand personne n'attend, votre guichet appelle quand même un numéro, qui n'a pas encore été tiré.
# message.en: When nobody waits, your counter still calls a number, which has not been taken yet.
class Guichet:
    def __init__(self):
        self.tires = 0
        self.appeles = 0

    def tirer(self):
        self.tires += 1
        return self.tires

    def appeler(self):
        self.appeles += 1
        return self.appeles

    def en_attente(self):
        return self.tires - self.appeles
