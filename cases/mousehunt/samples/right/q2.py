"""Larry tries to pronounce a name."""

print("Larry: What's ye name, Hunter?")
name = input()

is_valid_length = 1 <= len(name) <= 9
is_valid_start = name[:1].isalpha()
is_one_word = name != "" and name.count(" ") == 0
is_valid_name = is_valid_length and is_valid_start and is_one_word

print(f"Larry: Is '{name}' a name I can pronounce?")
print(f"It has a length of {len(name)} which is between 1 to 9 characters? {is_valid_length}!")
print(f"It starts with an alphabet? {is_valid_start}")
print(f"It is a single word? {is_one_word}")
print(f"Larry: I can pronounce this name --- {is_valid_name}")
