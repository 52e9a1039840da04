prices = dict(line.split() for line in open("prices.txt"))
item = input("Item: ")
if item in prices:
    amount = int(input("How many: "))
    print(f"Total: {int(prices[item]) * amount} coins.")
else:
    print("We do not sell that.")
