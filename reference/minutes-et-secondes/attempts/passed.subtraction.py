total = int(input("Combien de secondes ?"))
m = int(total / 60)
print(f"{m} min {total - 60 * m} s")
