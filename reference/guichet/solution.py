class Guichet:
    def __init__(self):
        self.tires = 0
        self.appeles = 0

    def tirer(self):
        self.tires += 1
        return self.tires

    def appeler(self):
        if self.en_attente() > 0:
            self.appeles += 1
            return self.appeles

    def en_attente(self):
        return self.tires - self.appeles
