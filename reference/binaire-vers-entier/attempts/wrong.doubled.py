# message: Votre résultat est le double du bon. Quel poids donnez-vous au bit de droite ?
# message.en: Your result is twice the right one. What weight do you give the rightmost bit?
def vers_entier(bits):
    return sum([2 ** (len(bits) - i) for i in range(len(bits)) if bits[i] == "1"])
