# message: Votre fonction lit un caractère après la fin du mot. Quel est le dernier indice d'un mot de 5 lettres ?
# message.en: Your function reads a character past the end of the word. What is the last index of a word of 5 letters?
def est_palindrome(mot):
    gauche = 0
    droite = len(mot)
    while gauche < droite:
        if mot[gauche] != mot[droite]:
            return False
        gauche = gauche + 1
        droite = droite - 1
    return True
