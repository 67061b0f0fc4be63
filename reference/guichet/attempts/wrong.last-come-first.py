# message: Votre guichet appelle la dernière personne arrivée, et non celle qui attend depuis le plus longtemps.
# message.en: Your counter calls the person who came last, not the one who has waited longest.
class Guichet:
    def __init__(self):
        self.attente = []
        self.dernier = 0

    def tirer(self):
        self.dernier += 1
        self.attente.append(self.dernier)
        return self.dernier

    def appeler(self):
        if self.attente == []:
            return None
        return self.attente.pop()

    def en_attente(self):
        return len(self.attente)
