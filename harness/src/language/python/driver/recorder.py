"""Makes turtle draw into a list, in the program's own coordinates and without animation.

turtle edits what it has drawn, as `undo` and `clear` do, so shapes are read from the list only at the end.
"""

from __future__ import annotations

from itertools import count
from json import dumps
from math import cos, radians, sin
from typing import Any

from headless import colour_value, import_turtle

PIXELS_IN_A_POINT = 4 / 3
LONGEST_LINE = 42  # turtle starts a new item after this many points.
LONGEST_TEXT = 2000

turtle = import_turtle()
Vec2D, vector = turtle.Vec2D, tuple.__new__
plain_dot, plain_undo_move = turtle.RawTurtle.dot, turtle.RawTurtle._undogoto


class Item:
    """One thing on the canvas. Without a colour it is invisible."""

    points: Any = ()
    colour = outline = text = align = ""
    size: Any = 1

    def __init__(self, kind: str) -> None:
        self.kind = kind


# From back to front.
items: dict[int, Item] = {}
numbers = count(1)


def close_window() -> None:
    """The next call opens a new one, as in a new program."""
    turtle.Turtle._pen = turtle.Turtle._screen = turtle._Screen._root = turtle._Screen._canvas = None
    turtle.RawTurtle.screens.clear()
    items.clear()


def forget() -> None:
    """Hides what has been drawn so far, and leaves every turtle as it is."""
    finish_lines()
    for item in items.values():
        item.colour = item.outline = ""


def drawing(random: bool) -> str:
    """As the JSON of docs/protocol.md."""
    finish_lines()
    screen = turtle.Turtle._screen
    scale = abs(screen.xscale) if screen else 1.0
    shapes = []
    for item in items.values():
        if item.colour:
            words = f',"text":{dumps(item.text)},"align":"{item.align}"' if item.kind == "text" else ""
            shapes.append(shape(item.kind, item.points, item.colour, float(item.size) / scale, words))
        if item.outline:
            shapes.append(shape("line", item.points + item.points[:1], item.outline, float(item.size) / scale))
    background = colour_value(screen._bgcolor()) if screen else None
    return f'{{"shapes":[{",".join(shapes)}],"background":{dumps(background)},"random":{dumps(random)}}}'


def shape(kind: str, points: Any, colour: str, size: float, more: str = "") -> str:
    path = ",".join([f"[{x:.7g},{y:.7g}]" for x, y in points])
    return (
        f'{{"kind":"{kind}","points":[{path}],"colour":"{colour_value(colour) or "#000000"}","size":{size:.4g}{more}}}'
    )


def finish_lines() -> None:
    for each in turtle.Turtle._screen.turtles() if turtle.Turtle._screen else ():
        if len(each.currentLine) > 1:
            each._newLine()


def create(kind: str) -> int:
    number = next(numbers)
    items[number] = Item(kind)
    return number


def change(number: int, points: Any, colour: str | None, width: Any, top: bool) -> Item:
    """Like Tk, this ignores an item that has been deleted."""
    item = items.get(number) or Item("line")
    if top and number in items:
        items[number] = items.pop(number)
    if points is not None:
        item.points = list(points)
    if colour is not None:
        item.colour = colour
    if width is not None:
        item.size = width
    return item


def font_pixels(font: Any) -> float:
    """A font is ("Arial", 12, "bold") or "Arial 12 bold". A negative size is in pixels."""
    words = (
        font.split()
        if isinstance(font, str)
        else [str(part) for part in font]
        if isinstance(font, (tuple, list))
        else []
    )
    size = next((int(word) for word in words if word.lstrip("-").isdecimal()), 10)
    return -size if size < 0 else size * PIXELS_IN_A_POINT


class Canvas:
    """Replaces the methods of TurtleScreenBase, which is all of turtle that speaks to Tk."""

    background = "white"

    def _createline(self) -> int:
        return create("line")

    def _createpoly(self) -> int:
        return create("fill")

    def _drawline(
        self, number: int, points: Any = None, fill: Any = None, width: Any = None, top: bool = False
    ) -> None:
        change(number, points, fill, width, top)

    def _drawpoly(
        self, number: int, points: Any, fill: Any = None, outline: Any = None, width: Any = None, top: bool = False
    ) -> None:
        item = change(number, points, fill, width, top)
        item.outline = item.outline if outline is None else outline

    def _write(self: Any, position: Any, text: str, align: str, font: Any, colour: str) -> tuple[int, float]:
        """Also gives where the text ends, by an estimate that no machine's fonts can change."""
        part_after = {"left": 1.0, "center": 0.5, "right": 0.0}[align]
        number = create("text")
        item = change(number, [position], colour, font_pixels(font), False)
        item.text, item.align = text[:LONGEST_TEXT].encode(errors="replace").decode(), align
        return number, position[0] * self.xscale + part_after * len(text) * item.size * 0.55

    def _delete(self, number: Any) -> None:
        if number == "all":
            items.clear()
        items.pop(number, None)

    def _type(self, number: int) -> str | None:
        return items[number].kind.replace("dot", "line") if number in items else None

    def _iscolorstring(self, colour: str) -> bool:
        return colour_value(colour) is not None

    def _bgcolor(self, colour: str | None = None) -> str | None:
        self.background = colour or self.background
        return self.background if colour is None else None

    def _rescale(self, *_factors: float) -> None:
        """Nothing is kept in pixels."""


class Pen:
    """Replaces methods of RawTurtle. Its own spend nearly all their time on animation and on copies for `undo`."""

    def _update(self) -> None:
        pass

    _drawturtle = _update_data = _update

    def _go(self: Any, distance: float) -> None:
        (x, y), (across, up) = self._position, self._orient
        self._goto(vector(Vec2D, (x + across * distance, y + up * distance)))

    def _goto(self: Any, end: Any) -> None:
        if (end[0] - end[1]) * 0.0:  # Infinite; anything but numbers fails here too, while the student's line is known.
            raise turtle.TurtleGraphicsError(f"cannot go to {end}")
        line, is_filling = self.currentLine, self._fillpath is not None
        if self.undobuffer:
            modes = (self._drawing, self._pencolor, self._pensize, is_filling)
            self.undobuffer.push(
                ("go", self._position, end, modes, (self.currentLineItem, line, len(line), len(self.items)))
            )
        if self._drawing:
            line.append(end)
        if is_filling:
            self._fillpath.append(end)
        if self._creatingPoly:
            self._poly.append(end)
        self._position = end
        if len(line) > LONGEST_LINE:
            self._newLine()

    def _undogoto(self: Any, entry: Any) -> None:
        """Makes the copies that `_goto` put off."""
        *move, (number, line, length, item_count) = entry
        drawn = line[:length] if length > 1 else [(0, 0), (0, 0)]
        speed, self._speed = self._speed, 0
        plain_undo_move(self, (*move, (number, line[:length], drawn, self.items[:item_count])))
        self._speed = speed

    def _rotate(self: Any, angle: float) -> None:
        if self.undobuffer:
            self.undobuffer.push(("rot", angle, self._degreesPerAU))
        turn, (x, y) = radians(angle * self._degreesPerAU), self._orient
        along, aside = cos(turn), sin(turn)
        self._orient = vector(Vec2D, (x * along - y * aside, y * along + x * aside))

    def dot(self: Any, size: Any = None, *colour: Any) -> None:
        """turtle draws a dot as a line of no length, which a pen that merely stays put does too."""
        known = len(self.items)
        plain_dot(self, size, *colour)
        if len(self.currentLine) > 1:
            self._newLine()
        if len(self.items) > known:
            item = items.get(self.items[-2])
            if item and len(item.points) == 2 and item.points[0] == item.points[1]:
                item.kind, item.points = "dot", item.points[:1]


for ours, theirs in ((Canvas, turtle.TurtleScreenBase), (Pen, turtle.RawTurtle)):
    for name, member in vars(ours).items():
        if not name.startswith("__"):
            setattr(theirs, name, member)
# The drawing must outlive `bye`.
turtle._Screen._destroy = lambda _screen: None
