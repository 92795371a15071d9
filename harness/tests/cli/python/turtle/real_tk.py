"""Runs a turtle program on real Tk, and prints what is on its canvas as the shapes of docs/protocol.md."""

import json
import random
import runpy
import sys
import tkinter
import turtle

tkinter.Tk.mainloop = turtle.TurtleScreenBase.mainloop = lambda *_: None
random.seed(1)
runpy.run_path(sys.argv[1], run_name="__main__")
screen = turtle.Screen()
for each in screen.turtles():
    each.hideturtle()
screen.update()
canvas = screen.getcanvas()

shapes = []
for item in canvas.find_all():
    kind = canvas.type(item)
    if kind == "image":
        continue
    pixels = canvas.coords(item)
    # turtle writes one pixel to the left.
    points = [[(x + (kind == "text")) / screen.xscale, -y / screen.yscale] for x, y in zip(pixels[::2], pixels[1::2])]
    parts = [("fill", "fill", points), ("line", "outline", points + points[:1])]
    for name, option, path in parts if kind == "polygon" else [(kind, "fill", points)]:
        if colour := canvas.itemcget(item, option):
            value = "#" + "".join(f"{channel >> 8:02x}" for channel in canvas.winfo_rgb(colour))
            size = float(canvas.itemcget(item, "width")) / screen.xscale if name == "line" else None
            shapes.append({"kind": name, "points": path, "colour": value, "size": size})
print(json.dumps({"shapes": shapes}))
