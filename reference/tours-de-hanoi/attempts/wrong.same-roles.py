# message: Les petits disques partent d'abord sur la tige d'arrivée, où ils bloquent le grand.
# message.en: The small discs first go to the destination peg, where they block the large one.
def hanoi(n, depart, arrivee, relais):
    if n == 0:
        return []
    degager = hanoi(n - 1, depart, arrivee, relais)
    ramener = hanoi(n - 1, relais, arrivee, depart)
    return degager + [(depart, arrivee)] + ramener
