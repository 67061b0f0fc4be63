# message: Votre réponse ne dépend que des lettres du milieu : une différence trouvée plus tôt est oubliée.
# message.en: Your answer depends only on the middle letters: a difference found earlier is forgotten.
def est_palindrome(mot):
    reponse = True
    for i in range(len(mot) // 2):
        reponse = mot[i] == mot[len(mot) - 1 - i]
    return reponse
