"""What a benchmark yields: rows of three tables."""

from dataclasses import dataclass

GROWTH = 10


def ms(seconds):
    return f"{seconds * 1000:,.{1 if seconds < 0.01 else 0}f} ms"


def mib(size):
    return f"{size:,.0f} MiB"


def _verdict(met):
    return {True: "met", False: "**missed**", None: "not compared"}[met]


@dataclass
class Target:
    measure: str
    figure: str
    target: str
    met: bool | None

    headings = "Measure", "Figure", "Target", "Result"

    @classmethod
    def ratio(cls, measure, seconds, other, others_name, limit):
        figure = f"{ms(seconds)} against {ms(other)}: {seconds / other:.2f} ×"
        return cls(measure, figure, f"{limit:g} × {others_name}", seconds <= limit * other)

    @classmethod
    def within(cls, measure, seconds, limit):
        return cls(measure, ms(seconds), f"{limit * 1000:g} ms", seconds <= limit)

    def cells(self):
        return self.measure, self.figure, self.target, _verdict(self.met)


@dataclass
class Growth:
    measure: str
    usual: float
    tenfold: float
    unit: object = ms

    headings = "Measure", "Usual", "Ten times", "Ratio", "Result"

    def cells(self):
        ratio = self.tenfold / self.usual
        return self.measure, self.unit(self.usual), self.unit(self.tenfold), f"{ratio:.1f} ×", _verdict(ratio <= GROWTH)


@dataclass
class Figure:
    measure: str
    figure: str

    headings = "Measure", "Figure"

    def cells(self):
        return self.measure, self.figure
