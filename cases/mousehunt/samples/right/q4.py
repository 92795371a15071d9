"""One round of training."""

DEFAULT_TRAP = "Cardboard and Hook Trap"
LEFT_TRAP = "High Strain Steel Trap"
RIGHT_TRAP = "Hot Tub Trap"


def travel() -> None:
    print("Larry: Call me Larry. I teach hunting.")
    print("Larry: The Meadow is the place to learn.")
    input("Press Enter to travel to the Meadow...")
    print("The walk takes all morning.")
    print("Larry: We camp here.")


def choose_trap() -> str:
    print("Larry: First, a trap.")
    input("Press Enter to view traps that Larry is holding...")
    print("Larry is holding...")
    print(f"Left: {LEFT_TRAP}")
    print(f"Right: {RIGHT_TRAP}")
    hand = input('Select a trap by typing "left" or "right": ').strip()
    if hand == "left":
        trap = LEFT_TRAP
    elif hand == "right":
        trap = RIGHT_TRAP
    else:
        print("Invalid command! No trap selected.")
        print("Larry: Suit yourself.")
        return DEFAULT_TRAP
    print("Larry: Excellent choice.")
    print(f'Your "{trap}" is now set!')
    print("Larry: It needs bait.")
    print("Larry hands over one cheddar.")
    return trap


def sound_horn() -> str:
    print("Sound the horn to call for the mouse...")
    return input('Sound the horn by typing "yes": ')


def play_round() -> str:
    trap = choose_trap()
    has_trap = trap != DEFAULT_TRAP
    sounded = sound_horn() == "yes"
    if has_trap and sounded:
        print("Caught a Brown mouse!")
        print("Larry: Well done.")
        print("Larry: You are ready.")
    else:
        print("Nothing happens.")
        if has_trap or sounded:
            print("To catch a mouse, you need both trap and cheese!")
    return trap


if __name__ == "__main__":
    travel()
    play_round()
