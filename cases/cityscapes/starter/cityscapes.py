"""Cityscapes: draws the city that a plan describes. Your work goes in and above build_city."""

from math import *
from turtle import *  # type: ignore[assignment]  # Its degrees and radians hide those of math.

# The middle of each building's base. Site 1 is SITES[0]; the back row comes first.
SITES = [
    (-225, 0), (25, 0), (275, 0),
    (-375, -25), (-125, -25), (125, -25), (375, -25),
    (-275, -50), (-25, -50), (225, -50),
]  # fmt: skip


def create_drawing_canvas() -> None:
    """Opens the window, paints the sky and the grass, and numbers the sites."""
    setup(1100, 700)
    setworldcoordinates(-550, -95, 550, 605)
    bgcolor("sky blue")
    tracer(False)
    penup()
    color("pale green")
    goto(-600, 0)
    begin_fill()
    for corner in [(600, 0), (600, -150), (-600, -150), (-600, 0)]:
        goto(corner)
    end_fill()
    color("black")
    for number, (x, y) in enumerate(SITES, start=1):
        goto(x, y)
        dot(4)
        goto(x, y - 18)
        write(number, align="center")
    home()
    tracer(True)


def release_drawing_canvas() -> None:
    """Shows the finished drawing until the window is closed."""
    tracer(True)
    hideturtle()
    done()


def random_plan() -> list:
    """Makes, prints and returns a list of [site, style, floors, option]. It may be empty."""
    from random import choice, randint, random

    plan = []
    for site in range(1, len(SITES) + 1):
        if random() < 0.7:
            plan.append([site, choice("ABCD"), randint(1, 10), "X" if random() < 0.2 else "O"])
    print(plan)
    return plan


def build_city(plan: list) -> None:
    """Draws every building of the plan. The pen starts up, black, at (0, 0)."""


create_drawing_canvas()
speed("fastest")
tracer(False)  # Make this True to watch the turtle work.
title("My city")
build_city(random_plan())  # While you work, try a fixed plan such as [[2, "A", 3, "O"]].
release_drawing_canvas()
