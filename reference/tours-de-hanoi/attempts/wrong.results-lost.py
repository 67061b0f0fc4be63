# message: Seul le déplacement du plus grand disque est renvoyé. Que deviennent les listes des appels récursifs ?
# message.en: Only the move of the largest disc is returned. What becomes of the lists from the recursive calls?
def hanoi(n, depart, arrivee, relais):
    if n == 0:
        return []
    hanoi(n - 1, depart, relais, arrivee)
    hanoi(n - 1, relais, arrivee, depart)
    return [(depart, arrivee)]
