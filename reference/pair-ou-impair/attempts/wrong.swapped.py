# message: Vos deux réponses sont inversées. Quel est le reste d'un nombre pair ?
# message.en: Your two answers are the wrong way round. What is the remainder of an even number?
nombre = int(input("Un entier ? "))
if nombre % 2 == 1:
    print("pair")
else:
    print("impair")
