"""The Cheese Shop."""

PRICE = 10


def buy_cheese(gold: int) -> "tuple[int, int]":
    print(f"You have {gold} gold to spend.")
    words = input("State [cheese quantity]: ").split()
    if words == ["back"]:
        return 0, 0
    if len(words) != 2 or words[0] != "cheddar" or not words[1].lstrip("-").isdecimal():
        print("Sorry, did not understand.")
        return 0, 0
    quantity = int(words[1])
    if quantity <= 0:
        print("Must purchase a positive amount of cheese.")
        return 0, 0
    if quantity * PRICE > gold:
        print("Insufficient gold.")
        return 0, 0
    print(f"Successfully purchase {quantity} cheddar.")
    return quantity * PRICE, quantity


def display_inventory(gold: int, cheese: int, trap: str) -> None:
    print(f"Gold - {gold}")
    print(f"Cheddar - {cheese}")
    print(f"Trap - {trap}")


def visit(gold: int, cheese: int, trap: str) -> "tuple[int, int]":
    print("Welcome to The Cheese Shop!")
    print(f"Cheddar - {PRICE} gold")
    while True:
        print()
        print("How can I help ye?")
        print("1. Buy cheese")
        print("2. View inventory")
        print("3. Leave shop")
        choice = input()
        if choice == "1":
            spent, bought = buy_cheese(gold)
            gold -= spent
            cheese += bought
        elif choice == "2":
            display_inventory(gold, cheese, trap)
        elif choice == "3":
            return gold, cheese


if __name__ == "__main__":
    visit(125, 0, "Cardboard and Hook Trap")
