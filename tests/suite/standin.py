"""standin.py FOLDER SET: writes a program of our own that MAME runs in place of a set's ROMs.

Once a refresh it writes a display list, starts the generator, and then overwrites the list's first
word with a halt. The picture is a frame, two dots whose dwell differs 64-fold, and one bar for
each input that the program reads. A bar's y is 300 plus the byte that was read.
"""

import os
import struct
import subprocess
import sys
from pathlib import Path

HALT = 0xB000
# Every ROM of a set gets copies of one image, so the program is there wherever the CPU starts.
IMAGE_BYTES = 1024
# The generator's state PROM is no larger than this. It is left blank, as MAME draws nothing.
PROM_BYTES = 256
BAR_BOTTOM = 300

# The inputs that each board's bars show, from the left.
ASTEROIDS_INPUTS = [0x2407, 0x2406, 0x2405, 0x2004, 0x2003, 0x2403, 0x2404, 0x2400]
LANDER_INPUTS = [0x2407, 0x2406, 0x2C00, 0x2405, 0x2400, 0x2404, 0x2401]
OMEGA_INPUTS = [0x11, 0x12, 0x15]


def move_to(x: int, y: int) -> list[int]:
    return [0xA000 | y, x]


def vector(dx: int, dy: int, brightness: int, scale: int = 9) -> list[int]:
    x, y = (abs(travel) | (0x400 if travel < 0 else 0) for travel in (dx, dy))
    return [scale << 12 | y, brightness << 12 | x]


def display_list(inputs: list[int]) -> tuple[bytes, dict[int, int]]:
    """The list, and the input that goes into each of its variable bytes."""
    words = move_to(100, 200)
    for dx, dy in [(800, 0), (0, 500), (-800, 0), (0, -500)]:
        words += vector(dx, dy, 7)
    words += move_to(400, 650) + vector(0, 0, 15, scale=7)
    words += move_to(600, 650) + vector(0, 0, 15, scale=1)
    variable = {}
    for number, source in enumerate(inputs):
        words += move_to(150 + 90 * number, BAR_BOTTOM)
        variable[2 * len(words)] = source
        words += vector(0, 0, 0) + vector(60, 0, 12)
    words.append(HALT)
    return struct.pack(f"<{len(words)}H", *words), variable


def instruction(opcode: int, operand: int) -> bytes:
    return struct.pack("<BH", opcode, operand)


def image_for_6502(inputs: list[int]) -> bytes:
    origin, memory, go, watchdog = 0x7C00, 0x4000, 0x3000, 0x3400
    load, load_value, store, jump, return_from_interrupt = 0xAD, 0xA9, 0x8D, 0x4C, b"\x40"
    keep_top_bit = bytes.fromhex("29 80")  # AND #$80, as a switch is read in that bit
    idle = instruction(jump, origin)
    # Each interrupt feeds the watchdog, and all but every fourth return at once.
    count_and_test = bytes.fromhex("e6 00  a5 00  29 03  f0 01")  # INC 0; LDA 0; AND #3; BEQ +1
    code = idle + instruction(store, watchdog) + count_and_test + return_from_interrupt
    picture, variable = display_list(inputs)
    for offset, byte in enumerate(picture):
        if offset in variable:
            code += instruction(load, variable[offset]) + keep_top_bit
        else:
            code += bytes([load_value, byte])
        code += instruction(store, memory + offset)
    code += instruction(store, go) + bytes([load_value, HALT >> 8]) + instruction(store, memory + 1)
    vectors = struct.pack("<3H", origin + len(idle), origin, origin)
    return (code + return_from_interrupt).ljust(IMAGE_BYTES - len(vectors), b"\0") + vectors


def image_for_z80(inputs: list[int]) -> bytes:
    memory, go, watchdog = 0x8000, 0x08, 0x09
    read_port, load_value, store, load_counter, jump = 0xDB, 0x3E, 0x32, 0x01, 0xC3
    code = b""
    picture, variable = display_list(inputs)
    for offset, byte in enumerate(picture):
        code += bytes([read_port, variable[offset]] if offset in variable else [load_value, byte])
        code += instruction(store, memory + offset)
    code += bytes([read_port, go, read_port, watchdog, load_value, HALT >> 8])
    code += instruction(store, memory + 1)
    # This many turns of the loop take about 1/40 s.
    code += instruction(load_counter, 2820) + bytes.fromhex("0b 78 b1 20 fb")  # DEC BC; LD A,B; OR C; JR NZ
    return (code + instruction(jump, 0)).ljust(IMAGE_BYTES, b"\0")


def ask_mame(*arguments: str) -> list[list[str]]:
    """The words of each line that MAME prints."""
    environment = {**os.environ, "PATH": os.environ["PATH"] + ":/usr/games"}
    listing = subprocess.check_output(["mame", *arguments], env=environment, text=True)
    return [line.split() for line in listing.splitlines()]


def write_set(folder: Path, name: str) -> None:
    sizes = {words[0]: int(words[1]) for words in ask_mame("-listroms", name) if words[1:] and words[1].isdigit()}
    if name.startswith(("omegrace", "deltrace")):
        image = image_for_z80(OMEGA_INPUTS)
    else:
        image = image_for_6502(LANDER_INPUTS if name.startswith("llander") else ASTEROIDS_INPUTS)
    (folder / name).mkdir(parents=True, exist_ok=True)
    for rom, size in sizes.items():
        content = bytes(size) if size <= PROM_BYTES else image * (size // IMAGE_BYTES)
        (folder / name / rom).write_bytes(content)


if __name__ == "__main__":
    write_set(Path(sys.argv[1]), sys.argv[2])
