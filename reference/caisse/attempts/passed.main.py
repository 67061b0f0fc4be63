def main():
    prix = sorted(int(ligne) for ligne in iter(input, ""))
    print(len(prix), sum(prix[len(prix) > 2 :]), sep="\n")


if __name__ == "__main__":
    main()
