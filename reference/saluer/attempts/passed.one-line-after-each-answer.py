print(f"Bonjour {input('Comment vous appelez-vous ?')} !")
print(f"Vous habitez {input()}.")
