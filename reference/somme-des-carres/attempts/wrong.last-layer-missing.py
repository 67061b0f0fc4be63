# message: Il manque le dernier étage dans votre total. La fin d'un `range` n'est pas comprise.
# message.en: The last layer is missing from your total. The end of a `range` is not included.
etages = int(input("Combien d'étages ? "))
total = 0
for k in range(1, etages):
    total = total + k * k
print(total)
