"""Points as they are stored."""


def tidy(points: float) -> float:
    """Points without the noise of binary sums, and whole ones as an int: 92, not 92.0."""
    rounded = round(float(points), 6)
    return int(rounded) if rounded.is_integer() else rounded
