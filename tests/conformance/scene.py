"""The game that a case plays, and the runner's own geometry. All in Unity's axes."""
import math

WIDTH = 1920  # pixels


def microseconds(seconds):
    return round(seconds * 1e6)


def plus(a, b, times=1):
    return [p + q * times for p, q in zip(a, b)]


def dot(a, b):
    return sum(p * q for p, q in zip(a, b))


def pixel_of(point, frame):
    """Right and up from the centre of the picture, or infinite if it is behind the camera."""
    x, y, z, w = frame["rotation"]
    right = (1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y))
    up = (2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x))
    forward = (2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y))
    offset = plus(point, frame["position"], -1)
    depth = dot(offset, forward)
    if not depth > 0:
        return math.inf, math.inf
    focal_length = WIDTH / frame["aspect"] / 2 / math.tan(math.radians(frame["fov"]) / 2)
    return [focal_length * dot(offset, axis) / depth for axis in (right, up)]


class Scene:
    def __init__(self, entities):
        self.entities = entities
        self.shifts = []  # of the origin: time in µs, offset
        self.level = None  # as `triangles_in` gives it

    def position(self, name, time_us):
        entity, time = self.entities[name], time_us / 1e6
        position = plus(entity.get("start", [0, 0, 0]), entity.get("velocity", [0, 0, 0]), time)
        if circle := entity.get("circle"):
            angle = self._angle(circle, time_us)
            position = plus(position, [-math.cos(angle), 0, math.sin(angle)], circle["radius"])
        jumps = [(microseconds(jump["at"]), jump["by"]) for jump in entity.get("jumps", [])]
        for since_us, offset in jumps + self.shifts:
            position = plus(position, offset, time_us >= since_us)
        return position

    def as_drawn(self, name, time_us, rate):
        """Where a client draws it: on the line between two snapshots."""
        step, share = divmod(time_us * rate / 1e6, 1)
        before, after = (self.position(name, microseconds(n / rate)) for n in (step, step + 1))
        return plus(before, plus(after, before, -1), share)

    def transform(self, name, step, rate):
        entity, time_us = self.entities[name], microseconds(step / rate)
        transform = {"id": entity["id"], "position": self.position(name, time_us)}
        if circle := entity.get("circle"):
            half = self._angle(circle, time_us) / 2
            transform["rotation"] = [0, math.sin(half), 0, math.cos(half)]
        elif "rotation" in entity:
            transform["rotation"] = entity["rotation"]
        if "aim" in entity:
            transform["aim"] = entity["aim"]
        if any(step - 1 < jump["at"] * rate <= step for jump in entity.get("jumps", [])):
            transform["teleported"] = True
        return transform

    def shows(self, frame, shot):
        """Whether the camera is at the shot's offset from its entity, and looks at it."""
        target = self.position(shot["entity"], frame["time_us"])
        return (math.dist(frame["position"], plus(target, shot["offset"])) < 1e-3
                and math.hypot(*pixel_of(target, frame)) < 0.1)

    @staticmethod
    def _angle(circle, time_us):
        return time_us / 1e6 * circle["speed"] / circle["radius"]


def triangles_in(corners):
    """To the centimetre, and whatever the order of triangles and of their corners."""
    points = [tuple(round(part, 2) for part in corners[i:i + 3]) for i in range(0, len(corners), 3)]
    return sorted(sorted(points[i:i + 3]) for i in range(0, len(points), 3))
