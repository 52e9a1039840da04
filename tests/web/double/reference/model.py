known_to_the_ta = int(input("Number: "))
print("Twice:", 2 * known_to_the_ta)
