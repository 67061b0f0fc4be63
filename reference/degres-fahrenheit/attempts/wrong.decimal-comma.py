# message: Votre fonction renvoie deux nombres. En Python, une virgule sépare deux valeurs : elle ne sert pas aux
#  décimales.
# message.en: Your function returns two numbers. In Python, a comma separates two values: it does not mark decimals.
def fahrenheit(celsius):
    return celsius * 1, 8 + 32
