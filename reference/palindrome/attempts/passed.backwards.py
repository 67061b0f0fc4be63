def est_palindrome(mot):
    envers = ""
    for lettre in mot:
        envers = lettre + envers
    return envers == mot
