# message: Votre fonction ne trouve `x` que s'il est en tête de liste. Un élément différent ne prouve pas que `x` est
#   absent.
# message.en: Your function finds `x` only at the head of the list. One different element does not prove that `x` is
#   missing.
def premier_indice(t, x):
    for i in range(len(t)):
        if t[i] == x:
            return i
        else:
            return None
