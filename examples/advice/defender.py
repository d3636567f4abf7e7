#!/usr/bin/env python3
"""Prints Forestall's advice and, with --robots, drives each advised robot to its point.

It needs only Python 3.8. It drives in straight lines and avoids nothing, so it is for simulators:
in a team's software, hand each point to the path planner in place of `velocity_for`.
"""
import argparse
import json
import math
import select
import socket
import struct

PATIENCE = 0.15  # seconds of silence after which the last advice no longer holds
TOP_SPEED = 1.3  # m/s, which is legal in a stop
GAIN = 2.0  # m/s for each metre still to go; low enough for robots that respond late
STOP = (0.0, 0.0)


def newest_counter(listener):
    """The `counter` list of the newest message, which replaces all before it."""
    counter, wait = [], PATIENCE
    while select.select([listener], [], [], wait)[0]:
        counter, wait = json.loads(listener.recv(65536))["counter"], 0
    return counter


def velocity_for(cover):
    """Forward and left, in the robot's own frame."""
    (x, y), (to_x, to_y) = cover["position"], cover["point"]
    speed = min(TOP_SPEED, GAIN * math.hypot(to_x - x, to_y - y))
    direction = math.atan2(to_y - y, to_x - x) - cover["heading"]
    return speed * math.cos(direction), speed * math.sin(direction)


def robot_control(velocities):
    """A RobotControl of the league's simulation protocol: so small that it needs no library."""

    def nested(field, body):
        return bytes([field << 3 | 2, len(body)]) + body

    def command(robot, forward, left):
        local = struct.pack("<BfBfBf", 1 << 3 | 5, forward, 2 << 3 | 5, left, 3 << 3 | 5, 0)
        return nested(1, bytes([1 << 3, robot]) + nested(2, nested(2, local)))

    return b"".join(command(robot, *velocity) for robot, velocity in velocities.items())


def in_words(cover):
    whom = "the goal" if cover["receiver"] is None else f"their {cover['receiver']}"
    return f"robot {cover['robot']}: {cover['job']}, for {whom}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--listen", type=int, default=10100, help="the port given to --advise")
    parser.add_argument("--robots", type=int, help="the simulator's port for our team, on loopback")
    ports = parser.parse_args()
    listener, sender = (socket.socket(socket.AF_INET, socket.SOCK_DGRAM) for _ in range(2))
    listener.bind(("127.0.0.1", ports.listen))
    print(f"Listening on port {listener.getsockname()[1]}", flush=True)

    driven, said = set(), None

    def drive(counter):
        # A simulator may keep the last command, so a robot that has lost its advice is told to stop.
        driven.update(cover["robot"] for cover in counter)
        velocities = dict.fromkeys(driven, STOP)
        velocities.update({cover["robot"]: velocity_for(cover) for cover in counter})
        if ports.robots and velocities:
            sender.sendto(robot_control(velocities), ("127.0.0.1", ports.robots))

    try:
        while True:
            counter = newest_counter(listener)
            drive(counter)
            words = "; ".join(sorted(map(in_words, counter))) or "no advice"
            if words != said:
                print(said := words, flush=True)
    except KeyboardInterrupt:
        pass
    finally:
        drive([])


if __name__ == "__main__":
    main()
