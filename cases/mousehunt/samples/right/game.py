"""The whole game."""

import random

import name
import q1  # noqa: F401 - importing it prints the title screen
import q4
import shop
import train


def hunt(gold: int, cheese: int, points: int) -> "tuple[int, int, int]":
    streak = 0
    while True:
        answer = q4.sound_horn()
        if answer == "stop hunt":
            break
        streak += 1
        if answer != "yes":
            print("Do nothing.")
        elif cheese == 0:
            print("Nothing happens. You are out of cheese!")
        else:
            cheese -= 1
            if random.random() <= 0.5:
                print("Caught a Brown mouse!")
                gold += 125
                points += 115
                streak = 0
            else:
                print("Nothing happens.")
        print(f"My gold: {gold}, My points: {points}")
        print()
        if streak == 5:
            if input("Do you want to continue the hunt? ") == "no":
                break
            streak = 0
    return gold, cheese, points


def main() -> None:
    print()
    print("What's ye name, Hunter?")
    hunter = input()
    if not name.is_valid_name(hunter):
        hunter = "Bob"
    print(f"Welcome to the Kingdom, Hunter {hunter}!")

    trap = q4.DEFAULT_TRAP
    print("Would you like some training first?")
    if input('Press "Enter" to start training or "skip" to Start Game: ') != "skip":
        print()
        trap = train.main()

    gold, cheese, points = 125, 0, 0
    while True:
        print()
        print(f"What do ye want to do now, Hunter {hunter}?")
        print("1. Exit game")
        print("2. Join the Hunt")
        print("3. The Cheese Shop")
        choice = input()
        if choice == "1":
            return
        if choice == "2":
            gold, cheese, points = hunt(gold, cheese, points)
        elif choice == "3":
            gold, cheese = shop.visit(gold, cheese, trap)


if __name__ == "__main__":
    main()
