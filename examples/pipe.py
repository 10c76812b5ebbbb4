"""A flower that opens and closes: python3 examples/pipe.py | halation play -"""

import itertools
import math
import signal

# End quietly when the window closes.
if hasattr(signal, "SIGPIPE"):
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)


def point(angle: float, time: float) -> str:
    radius = 190 + 140 * math.sin(time) * math.sin(7 * angle / 3 + time)
    return f"{512 + radius * math.cos(angle):.2f} {384 + radius * math.sin(angle):.2f}"


# There is no need to sleep: the pipe holds the writer to 60 frames a second.
for frame in itertools.count():
    for n in range(601):
        print("line" if n else "move", point(6 * math.pi * n / 600, frame / 60))
    print("frame", flush=True)
