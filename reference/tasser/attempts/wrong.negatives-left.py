# message: Votre fonction traite les nombres négatifs comme des zéros. Ils sont pourtant non nuls.
# message.en: Your function treats negative numbers as zeros. They are not zero.
def tasser(t):
    libre = 0
    for i in range(len(t)):
        if t[i] > 0:
            t[libre], t[i] = t[i], t[libre]
            libre += 1
