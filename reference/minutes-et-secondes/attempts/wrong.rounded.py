# message: Votre programme compte parfois une minute de trop. Il ne faut pas arrondir : seules les minutes complètes
#  comptent.
# message.en: Your program sometimes counts a minute too many. Do not round: only full minutes count.
duree = int(input("Durée en secondes ? "))
print(round(duree / 60), "min", duree % 60, "s")
