"""Shoot the meteors before they land: halation run python3 examples/meteors.py"""

import math
import random
import sys
from dataclasses import dataclass

# The game's own coordinates, with the ground at y = 0.
print("view -2 -0.2 2 2.8")
print("align center")


@dataclass
class Meteor:
    x: float
    y: float = 3.0


def polygon(x: float, y: float, radii: list[float], turn: float) -> None:
    for n, radius in enumerate(radii + radii[:1]):
        angle = turn + math.tau * n / len(radii)
        print("line" if n else "move", x + radius * math.cos(angle), y + radius * math.sin(angle))


ship, score, lives, reload = 0.0, 0, 3, 0
meteors: list[Meteor] = []
shots: list[tuple[float, float]] = []

# Halation sends one line before each frame, such as `keys left fire`, and none after it quits.
for line in sys.stdin:
    keys = line.split()
    if lives > 0:
        for key, step in ("left", -0.035), ("right", 0.035):
            if key in keys:
                ship = max(-1.85, min(ship + step, 1.85))
                print("sound thrust 0.5", ship / 2)
        reload -= 1
        if "fire" in keys and reload <= 0:
            shots.append((ship, 0.25))
            reload = 12
            print("sound fire 1", ship / 2)
        shots = [(x, y + 0.06) for x, y in shots if y < 3]
        if not meteors or random.random() < 0.01 + score / 5000:
            meteors.append(Meteor(random.uniform(-1.8, 1.8)))
        for meteor in meteors[:]:
            meteor.y -= 0.007 + score / 10000
            hits = [shot for shot in shots if math.dist(shot, (meteor.x, meteor.y)) < 0.17]
            if hits:
                shots.remove(hits[0])
                meteors.remove(meteor)
                score += 1
                print("sound explosion 1", meteor.x / 2)
            elif meteor.y < 0.12:
                meteors.remove(meteor)
                lives -= 1
                print("sound large-explosion")
    else:
        print("text 0 1.5 0.2 GAME OVER\ntext 0 1.2 0.08 PRESS ENTER OR UP")
        if "start" in keys or "up" in keys:
            score, lives, meteors, shots = 0, 3, [], []

    print("move -2 0\nline 2 0")
    print(f"text 0 2.6 0.1 SCORE {score}   LIVES {max(lives, 0)}")
    polygon(ship, 0.1, [0.16, 0.11, 0.11], math.pi / 2)
    for meteor in meteors:
        polygon(meteor.x, meteor.y, [0.16, 0.12, 0.17, 0.15, 0.1, 0.16, 0.14], 3 * meteor.y)
    for x, y in shots:
        print("dot", x, y)
    print("frame", flush=True)
