# message: Les minutes et les secondes sont inversées. Lequel des deux nombres est le reste ?
# message.en: The minutes and the seconds are the wrong way round. Which of the two numbers is the remainder?
duree = int(input("Durée en secondes ? "))
print(duree % 60, "min", duree // 60, "s")
