"""A picture of one bit a pixel, such as a line of text."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL import Image


class Mask(NamedTuple):
    """Each row is a number of `width` bits, with the highest on the left.

    `text` is what the mask spells, so that tests can read what was drawn.
    """

    width: int
    rows: tuple[int, ...]
    text: str | None = None

    @property
    def height(self) -> int:
        return len(self.rows)

    def enlarged(self, wide: int, tall: int) -> "Mask":
        widen = str.maketrans({"0": "0" * wide, "1": "1" * wide})
        rows = [int(f"{row:b}".translate(widen), 2) for row in self.rows] if wide > 1 else self.rows
        return Mask(self.width * wide, tuple(row for row in rows for _ in range(tall)), self.text)

    def columns(self, first: int, count: int) -> "Mask":
        """Return a strip of this mask. It is dark where it reaches beyond either side."""
        shift, kept = self.width - first - count, (1 << count) - 1
        if shift >= 0:
            return Mask(count, tuple([row >> shift & kept for row in self.rows]))
        return Mask(count, tuple([row << min(-shift, count) & kept for row in self.rows]))

    def image(self) -> "Image.Image":
        from PIL import Image  # The board in a browser has no Pillow.

        size, padding = (self.width + 7) // 8, -self.width % 8
        packed = b"".join([(row << padding).to_bytes(size) for row in self.rows])
        return Image.frombytes("1", (self.width, self.height), packed)
