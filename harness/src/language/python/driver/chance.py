"""Seeds or scripts the draws of `random` and `numpy.random`."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any, NoReturn


class Seed:
    """Asking for a fresh seed, as random.seed() and Random() do, gets the next whole number."""

    def __init__(self, seed: int) -> None:
        self.first, self.last = seed, seed - 1
        self.generators: list[Any] = []

    def restart(self) -> None:
        self.last = self.first - 1
        for module in self.generators:
            module.seed()

    def state(self) -> object:
        """Changes when `random` is drawn from, or a new generator is made."""
        return self.last, self.generators[0].getstate()

    def or_next(self, given: Any) -> Any:
        if given is not None:
            return given
        self.last += 1
        return self.last

    def take_over(self, random: Any) -> None:
        original = random.Random.seed
        random.Random.seed = lambda generator, a=None, version=2: original(generator, self.or_next(a), version)
        random.seed = random._inst.seed
        self.generators.append(random)
        random.seed()

    def take_over_numpy(self, random: Any) -> None:
        start, original, generator = self.last % 2**32, random.seed, random.default_rng
        random.seed = lambda seed=None: original(start if seed is None else seed)
        random.default_rng = lambda seed=None: generator(abs(self.or_next(None)) if seed is None else seed)
        self.generators.append(random)
        random.seed()


class Draws:
    def __init__(self, script: str, run_out: Callable[[], NoReturn]) -> None:
        self.left = [float(draw) for draw in reversed(script.split(",")) if draw]
        self.run_out = run_out

    def fraction(self) -> float:
        if not self.left:
            self.run_out()
        return self.left.pop()

    def below(self, count: int) -> int:
        if count <= 0:
            return 0
        if count < 2**53:
            return min(int(self.fraction() * count), count - 1)
        top, bottom = self.fraction().as_integer_ratio()
        return top * count // bottom

    def take_over(self, random: Any) -> None:
        """Every other function of the module is built on these three."""
        for kind in (random.Random, random.SystemRandom):
            kind.random = lambda _: self.fraction()
            kind._randbelow = lambda _, count: self.below(count)
        random.Random.getrandbits = lambda _, bits: self.below(1 << bits)
        random.random, random.getrandbits = random._inst.random, random._inst.getrandbits

    def take_over_numpy(self, random: Any) -> None:
        numpy = sys.modules["numpy"]

        def shaped(size: Any, draw: Callable[[], Any]) -> Any:
            if size is None:
                return draw()
            return numpy.array([draw() for _ in range(int(numpy.prod(size)))]).reshape(size)

        def uniform(low: float = 0.0, high: float = 1.0, size: Any = None) -> Any:
            return shaped(size, lambda: low + (high - low) * self.fraction())

        def integers(low: int, high: Any = None, size: Any = None, dtype: Any = int, endpoint: bool = False) -> Any:
            values = range(low + endpoint) if high is None else range(low, high + endpoint)
            return shaped(size, lambda: values[self.below(len(values))])

        def choice(a: Any, size: Any = None, replace: bool = True, p: Any = None) -> Any:
            pool = list(range(a) if numpy.ndim(a) == 0 else a)
            weights = [1] * len(pool) if p is None else list(p)

            def pick() -> Any:
                totals = numpy.cumsum(weights)
                index = numpy.searchsorted(totals, self.fraction() * totals[-1], side="right")
                weights[index] *= replace
                return pool[index]

            return shaped(size, pick)

        def fractions(size: Any = None) -> Any:
            return shaped(size, self.fraction)

        shared = {"random": fractions, "uniform": uniform, "choice": choice}
        generator = type(sys)("Generator")
        vars(generator).update(shared, integers=integers)
        vars(random).update(shared, randint=integers, random_sample=fractions, ranf=fractions, sample=fractions)
        random.rand = lambda *size: fractions(size or None)
        random.default_rng = lambda seed=None: generator


def when_imported(name: str, change: Callable[[ModuleType], None]) -> None:
    """Changes a module as soon as the student imports it, without paying to import it for everyone."""

    class Finder:
        def find_spec(self, wanted: str, path: Any = None, target: Any = None) -> Any:
            if wanted != name:
                return None
            sys.meta_path.remove(self)
            spec: Any = next(filter(None, (finder.find_spec(name, path) for finder in sys.meta_path)), None)
            if spec:
                execute = spec.loader.exec_module

                def execute_and_change(module: ModuleType) -> None:
                    execute(module)
                    change(module)

                spec.loader.exec_module = execute_and_change
            return spec

    sys.meta_path.insert(0, Finder())
