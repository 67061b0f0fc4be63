# message: Les nombres non nuls sont bien recopiés au début, mais la fin du tableau garde ses anciennes valeurs.
# message.en: The numbers that are not zero are copied to the front, but the end of the array keeps its old values.
def tasser(t):
    libre = 0
    for i in range(len(t)):
        if t[i] != 0:
            t[libre] = t[i]
            libre += 1
