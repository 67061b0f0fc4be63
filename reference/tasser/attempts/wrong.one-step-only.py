# message: Chaque nombre ne se rapproche du début que d'une case. Cela ne suffit pas quand plusieurs zéros le précèdent.
# message.en: Each number moves only one slot towards the front. That is not enough when several zeros come before it.
def tasser(t):
    for i in range(len(t) - 1):
        if t[i] == 0:
            t[i], t[i + 1] = t[i + 1], t[i]
