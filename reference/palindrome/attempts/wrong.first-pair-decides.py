# message: Votre réponse ne dépend que de la première et de la dernière lettre. Que sait-on vraiment quand elles sont
#   égales ?
# message.en: Your answer depends only on the first and last letters. What do you really know when they are equal?
def est_palindrome(mot):
    for i in range(len(mot)):
        if mot[i] == mot[len(mot) - 1 - i]:
            return True
        else:
            return False
    return True
