"""Dividing whole points."""


def even_shares(points: int, among: int) -> list[int]:
    """Equal shares, with the odd points going to the first. Among nobody there are none."""
    if not among:
        return []
    each, odd = divmod(points, among)
    return [each + 1] * odd + [each] * (among - odd)
