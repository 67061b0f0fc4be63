class Guichet:
    def __init__(self):
        self._file, self._dernier = [], 0

    def tirer(self):
        self._dernier += 1
        self._file.append(self._dernier)
        return self._dernier

    def appeler(self):
        return self._file.pop(0) if self._file else None

    def en_attente(self):
        return len(self._file)
