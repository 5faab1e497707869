"""Each column's kind and role, from its name, its unit and its values.

When in doubt, a column neither tells mixes apart nor gives a result away.
"""

from collections.abc import Callable, Mapping
from functools import cache

import pandas as pd

from mixlab.concrete.arithmetic import Mixes
from mixlab.concrete.identity import equal_rows
from mixlab.concrete.kinds import Kind
from mixlab.concrete.properties import CAPACITY, OTHER, STRENGTH
from mixlab.concrete.roles import AMOUNTS, BINDERS, EXTRAS, KIND_OF_ROLE, TIME
from mixlab.config.table import ColumnSpec
from mixlab.proposing import ingredients, results, vocabulary, within_mix
from mixlab.proposing.ages import holds_ages, time_among
from mixlab.proposing.draft import FEW_LEVELS, Draft, Guess
from mixlab.proposing.labels import label_guess, marks_who_filled_it_in
from mixlab.proposing.leaks import leak_by_name, leak_by_values

UNNAMED = Guess(Kind.material, "nothing says what it is", doubtful=True)
VARIED = Guess(Kind.condition, "nothing says what it is, and it differs within a mix")
PARTS_EQUAL_ROWS = Guess(Kind.condition, "rows that differ in little else are held out together")
OF_EACH_SPECIMEN = "it differs within a mix, as a measurement of each specimen does"


class Guesser:
    """Guesses the kinds that `stated` leaves open. It holds every column but the target's."""

    def __init__(self, draft: Draft, stated: Mapping[str, ColumnSpec], *, has_time: bool) -> None:
        self.draft, self.stated, self.has_time = draft, stated, has_time
        self.open = [name for name, column in stated.items() if not column.kind]
        self.guesses: dict[str, Guess] = {}

    def guess(self) -> dict[str, Guess]:
        """Each step sees the columns that those before it have left."""
        draft = self.draft
        self._try(lambda name: label_guess(draft, name) or leak_by_name(draft, name))
        if self._is_about_concrete():
            of_mixes = self._has_recipe_names() and draft.property is not CAPACITY
            self._try(lambda name: results.result_by_name(draft, name, of_mixes))
        self._find_time()
        self._try(lambda name: ingredients.role_guess(draft, name))
        wanted = {n: g for n, g in self.guesses.items() if self.stated[n].input is not False}
        taken = {column.role for column in self.stated.values() if column.role}
        self.guesses |= ingredients.one_quantity_a_role(draft, wanted, taken)
        if self._is_of_mixes() or draft.property is CAPACITY:
            self._try(lambda name: results.result_by_unit(draft, name))
        self._try(self._by_other_words)
        if self._is_of_mixes():
            # Each dose that is found makes its neighbour stand beside the amounts too.
            self._try(lambda n: ingredients.unnamed_dose_guess(draft, n, self._with_role(*AMOUNTS)))
        self._try(lambda name: UNNAMED)
        for name, guess in self.guesses.items():
            if guess.kind == Kind.material:
                self.guesses[name] = marks_who_filled_it_in(draft, name) or guess
        self._find_leaks_by_values()
        if self._is_of_mixes():
            self._find_results_by_place()
        self._settle_doubts()
        return self.guesses

    def unknown(self) -> list[str]:
        """The columns that might be ingredients, but are not taken for any."""
        names = [name for name, guess in self.guesses.items() if guess in (UNNAMED, VARIED)]
        return names if len(self._recipe()) > 1 and self._is_of_mixes() else []

    def _try(self, rule: Callable[[str], Guess | None]) -> None:
        for name in self._left():
            if guess := rule(name):
                self.guesses[name] = guess

    def _left(self) -> list[str]:
        return [name for name in self.open if name not in self.guesses]

    def _find_time(self) -> None:
        wanted = [name for name in self._left() if self.stated[name].input is not False]
        if not self.has_time and (time := time_among(self.draft, wanted)):
            self.guesses[time] = Guess(Kind.condition, "it gives the age or the time", TIME)

    def _by_other_words(self, name: str) -> Guess | None:
        if guess := ingredients.dose_guess(self.draft, name):
            return guess
        if vocabulary.is_condition(name):
            return Guess(Kind.condition, "its header says how a mix was kept or tested")
        if vocabulary.is_specimen_form(name):
            return Guess(Kind.condition, "its header describes the specimen", doubtful=True)
        is_named = vocabulary.is_of_a_material(name) or vocabulary.result_in(name)
        if is_named or vocabulary.is_quality(name):
            return Guess(Kind.material, "its header describes a material", doubtful=not is_named)
        return None

    def _find_results_by_place(self) -> None:
        recipe = self._recipe()
        mixes = len(self.draft.frame[recipe].drop_duplicates())
        for name in [name for name, guess in self.guesses.items() if guess == UNNAMED]:
            self.guesses[name] = results.result_by_place(self.draft, name, recipe, mixes) or UNNAMED

    def _find_leaks_by_values(self) -> None:
        frame = self.draft.frame
        named = [name for name in self._inputs() if self._role(name) and name in self.draft.numeric]
        binders = Mixes(frame, {"binder": self._with_role(*BINDERS)}, {}).amount("binder")
        partners = [*(frame[name].to_numpy() for name in named), binders]
        for name, guess in self.guesses.items():
            is_suspect = name in self.draft.numeric and (guess.doubtful or not guess.role)
            if is_suspect and guess.kind.is_input:
                self.guesses[name] = leak_by_values(self.draft, name, partners) or guess

    def _settle_doubts(self) -> None:
        """A column that differs within mixes is a measurement, or else a condition."""
        frame, of_mixes = self.draft.frame, self._is_of_mixes()
        ages = next((frame[name] for name in self._with_role(TIME) if of_mixes), None)
        ages = ages if ages is not None and ages.nunique() > 1 else None
        doubtful = [n for n in self._inputs() if n in self.guesses and self._is_doubtful(n, ages)]
        described = [n for n in self._inputs() if n in doubtful or self._kind(n) != Kind.condition]
        is_sure = self._has_recipe_names() or (self.draft.property.of_a_mix and ages is not None)
        search = within_mix.PerRowSearch(frame[described], ages, of_mixes, large_mixes=is_sure)
        measured = Guess(Kind.result, OF_EACH_SPECIMEN) if of_mixes else PARTS_EQUAL_ROWS
        self.guesses |= dict.fromkeys(search.among(doubtful), measured)
        if of_mixes:
            self._settle_factors([n for n in doubtful if self.guesses[n] != measured], ages)

    def _is_doubtful(self, name: str, ages: pd.Series | None) -> bool:
        """A measurement may be named like an ingredient, but a dose is the same at every age."""
        guess = self.guesses[name]
        is_minor = guess.kind == Kind.ingredient and guess.role in (None, *EXTRAS)
        return guess.doubtful or (is_minor and ages is not None)

    def _settle_factors(self, doubtful: list[str], ages: pd.Series | None) -> None:
        frame = self.draft.frame
        sure = [n for n in self._inputs() if n not in doubtful and self._role(n) != TIME]
        recipe = [name for name in self._recipe() if name in sure]
        mixes = cache(lambda *names: equal_rows(frame[list(names)]))
        for name in doubtful:
            # With no recipe to go by, a mix is what all the other columns agree on.
            others = sure if len(recipe) > 1 else [n for n in (*sure, *doubtful) if n != name]
            is_factor = len(recipe) > 1 or frame[name].nunique() <= FEW_LEVELS
            if is_factor and within_mix.follows_no_plan(frame[name], mixes(*others), ages):
                kind = Kind.result if name in self.draft.numeric else Kind.other
                self.guesses[name] = Guess(kind, OF_EACH_SPECIMEN)
            elif self.guesses[name] == UNNAMED and len(recipe) > 1:
                is_varied = within_mix.differs_within(frame[name], mixes(*recipe))
                self.guesses[name] = VARIED if is_varied else UNNAMED

    def _is_about_concrete(self) -> bool:
        if self.draft.property is not OTHER or self._has_recipe_names():
            return True
        return any(results.measured_property(self.draft, n) is STRENGTH for n in self.draft.numeric)

    def _has_recipe_names(self) -> bool:
        roles = [self.stated[n].role or vocabulary.role_of(n) for n in self.draft.numeric]
        return sum(KIND_OF_ROLE.get(role or "") == Kind.ingredient for role in roles) >= 2

    def _is_of_mixes(self) -> bool:
        """Whether the target, the headers or the ages say so."""
        if self.draft.property is not OTHER:
            return self.draft.property.of_a_mix
        aged = any(holds_ages(self.draft.frame[name]) for name in self._with_role(TIME))
        return aged or self._has_recipe_names()

    def _inputs(self) -> list[str]:
        """Those that describe a mix or its test, as far as they are known."""
        known = [name for name in self.stated if name in self.guesses or name not in self.open]
        return [n for n in known if self._kind(n).is_input and self.stated[n].input is not False]

    def _recipe(self) -> list[str]:
        return [name for name in self._inputs() if self._kind(name) == Kind.ingredient]

    def _kind(self, name: str) -> Kind:
        return self.stated[name].kind or self.guesses[name].kind

    def _role(self, name: str) -> str | None:
        return self.guesses[name].role if name in self.guesses else self.stated[name].role

    def _with_role(self, *roles: str) -> list[str]:
        return [n for n in self._inputs() if self._role(n) in roles and n in self.draft.numeric]
