# message: Le numéro d'un nouveau ticket dépend du nombre de personnes qui attendent. Après un appel, un même numéro est
#   donc distribué deux fois.
# message.en: A new ticket's number depends on how many people wait. So after a call, the same number is given out
#   twice.
class Guichet:
    def __init__(self):
        self.attente = []

    def tirer(self):
        numero = len(self.attente) + 1
        self.attente.append(numero)
        return numero

    def appeler(self):
        if self.attente == []:
            return None
        return self.attente.pop(0)

    def en_attente(self):
        return len(self.attente)
