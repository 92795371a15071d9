"""Cityscapes: draws the city that a plan describes."""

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


def jump(x: float, y: float) -> None:
    """Moves without drawing, and faces east."""
    penup()
    goto(x, y)
    setheading(0)


def polygon(corners: "list[tuple[float, float]]", colour: str) -> None:
    jump(*corners[0])
    color("black", colour)
    pendown()
    begin_fill()
    for corner in corners[1:] + corners[:1]:
        goto(corner)
    end_fill()
    penup()


def block(x: float, y: float, width: float, height: float, colour: str) -> None:
    """A rectangle with the middle of its base at (x, y)."""
    half = width / 2
    polygon([(x - half, y), (x + half, y), (x + half, y + height), (x - half, y + height)], colour)


def dome(x: float, y: float, radius: float, colour: str) -> None:
    jump(x + radius, y)
    color("black", colour)
    pendown()
    begin_fill()
    left(90)
    circle(radius, 180)
    left(90)
    forward(2 * radius)
    end_fill()
    penup()


def office_floor(x: float, y: float, level: int) -> None:
    block(x, y, 150, 40, "slate gray")
    for across in range(-54, 55, 27):
        block(x + across, y + 8, 20, 24, "light cyan")


def office_roof(x: float, y: float) -> None:
    block(x, y, 100, 14, "dim gray")
    polygon([(x - 8, y + 14), (x + 8, y + 14), (x, y + 90)], "silver")
    jump(x, y + 90)
    dot(10, "red")


def house_floor(x: float, y: float, level: int) -> None:
    block(x, y, 120, 44, "firebrick")
    # An arched window on each side, and a door on the ground floor.
    for across in (-36, 36):
        block(x + across, y + 8, 22, 16, "gold")
        dome(x + across, y + 24, 11, "gold")
    if level == 0:
        block(x, y, 24, 34, "saddle brown")


def house_roof(x: float, y: float) -> None:
    block(x + 35, y, 16, 55, "dark red")
    polygon([(x - 72, y), (x + 72, y), (x, y + 60)], "dark slate gray")


def pagoda_floor(x: float, y: float, level: int) -> None:
    half = 80 - 4 * level
    block(x, y, 2 * half - 30, 30, "wheat")
    block(x, y, 26, 22, "crimson")
    polygon([(x - half - 12, y + 30), (x + half + 12, y + 30), (x + half - 20, y + 46), (x - half + 20, y + 46)], "teal")


def pagoda_roof(x: float, y: float) -> None:
    polygon([(x - 24, y), (x + 24, y), (x, y + 34)], "teal")
    for bead in range(4):
        jump(x, y + 38 + 11 * bead)
        dot(14 - 2 * bead, "goldenrod")


def observatory_floor(x: float, y: float, level: int) -> None:
    block(x, y, 110, 36, "lavender")
    block(x, y + 30, 124, 6, "slate blue")
    for across in (-32, 0, 32):
        jump(x + across, y + 15)
        dot(18, "midnight blue")


def observatory_roof(x: float, y: float) -> None:
    # The telescope overhangs the right-hand wall.
    polygon([(x, y + 10), (x + 104, y + 62), (x + 94, y + 82), (x - 4, y + 22)], "dark orange")
    dome(x, y, 50, "white")


# Each style's floor, the height of that floor, and its roof.
STYLES = {
    "A": (office_floor, 40, office_roof),
    "B": (house_floor, 44, house_roof),
    "C": (pagoda_floor, 46, pagoda_roof),
    "D": (observatory_floor, 36, observatory_roof),
}


def build_city(plan: list) -> None:
    """Draws every building of the plan."""
    for site, style, floors, _option in plan:
        x, y = SITES[site - 1]
        draw_floor, floor_height, draw_roof = STYLES[style]
        for level in range(floors):
            draw_floor(x, y + level * floor_height, level)
        draw_roof(x, y + floors * floor_height)


create_drawing_canvas()
speed("fastest")
tracer(False)
title("My city")
build_city(random_plan())
release_drawing_canvas()
