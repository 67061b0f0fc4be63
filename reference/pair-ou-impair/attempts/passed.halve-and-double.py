n = int(input())
mot = "impair"
if n // 2 * 2 == n:
    mot = "pair"
print(mot)
