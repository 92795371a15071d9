"""Training for as long as the player likes."""

import q4


def main() -> str:
    q4.travel()
    while True:
        trap = q4.play_round()
        print()
        if input('Press Enter to continue training and "no" to stop training: ') == "no":
            return trap


if __name__ == "__main__":
    main()
