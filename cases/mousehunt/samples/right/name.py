"""Which names Larry can pronounce."""


def is_valid_length(name: str) -> bool:
    return 1 <= len(name) <= 9


def is_valid_start(name: str) -> bool:
    return name[:1].isalpha()


def is_one_word(name: str) -> bool:
    return name != "" and name.count(" ") == 0


def is_valid_name(name: str) -> bool:
    return is_valid_length(name) and is_valid_start(name) and is_one_word(name)
