# message: Vos bits sont lus à l'envers : le poids 1 revient au bit de droite, et non à celui de gauche.
# message.en: Your bits are read backwards: the weight 1 belongs to the rightmost bit, not the leftmost.
def vers_entier(bits):
    return sum([2**i for i in range(len(bits)) if bits[i] == "1"])
