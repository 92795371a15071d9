"""The title screen."""

title = "Mousehunt"
logo = r"""       ____()()
      /      @@
`~~~~~\_;m__m._>o"""
author = "An INFO1110/COMP9001 Student"
credits = f"""Inspired by Mousehunt© Hitgrab
Programmer - {author}
Mice art - Joan Stark"""

print(title)
print()
print(logo)
print()
print(credits)
