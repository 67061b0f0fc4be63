# message: Votre fonction ajoute 32 avant de multiplier. Relisez l'ordre des deux opérations.
# message.en: Your function adds 32 before it multiplies. Read the order of the two operations again.
def fahrenheit(celsius):
    return (celsius + 32) * 1.8
