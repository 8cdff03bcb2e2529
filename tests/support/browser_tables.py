"""Small tables for the browser tests, whose rulings can be worked out by eye. All in mm."""

STAND = {"length": 20, "width": 20}


def broadside(target_y=300, **extras):
    """The galleon's right arc is the strip from y = 250 to 350; the sloop is 50 long."""
    return {
        "rules": "armada",
        "size": [800, 600],
        "models": [
            {"id": "galleon", "side": "blue", "base": "large", "at": [200, 300]},
            {"id": "sloop", "side": "red", "base": "small", "at": [500, target_y]},
        ],
        **extras,
    }


def stand(id, side, x, y, **extras):
    return {"id": id, "side": side, "base": STAND, "at": [x, y], **extras}


def corridor():
    """A 100 mm table: the guard and its 30 mm zone span 80 mm of it, which shuts out a stand."""
    return {
        "rules": "netepic",
        "size": [100, 300],
        "models": [
            stand("runner", "orks", 80, 70, move=200),
            stand("boy", "orks", 50, 70, move=100),
            stand("guard", "imperium", 50, 150),
        ],
    }


def open_ground():
    """A zone that keeps the ork's centre 50 mm from (300, 200)."""
    disc = {"diameter": 20}
    return {
        "rules": "netepic",
        "size": [600, 400],
        "models": [
            {"id": "ork", "side": "orks", "base": disc, "at": [200, 200], "move": 250},
            {"id": "marine", "side": "imperium", "base": disc, "at": [300, 200]},
        ],
    }
