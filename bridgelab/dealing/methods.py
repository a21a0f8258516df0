"""Pick the way to deal. The choice depends only on the constraint and the fixed cards."""

from __future__ import annotations

from collections.abc import Sequence

from bridgelab.constraints.nodes import Node, clauses
from bridgelab.dealing.conflicts import conflict_in
from bridgelab.dealing.exact_sampler import ExactSampler
from bridgelab.dealing.pack import Pack
from bridgelab.dealing.shuffler import Shuffler
from bridgelab.dealing.survey import Survey, survey
from bridgelab.errors import NoDealsError
from bridgelab.work.chunks import on_worker

SHUFFLE_ABOVE = 0.15
"""A try from an envelope costs about as much as six or seven plain shuffles."""


def sampler_for(where: Node | None, fixed: Sequence[int]) -> Shuffler:
    """The faster sampler. Raises `NoDealsError` if counting proves that no deal fits."""
    if where is None:
        return Shuffler(None, fixed)
    pack = Pack(tuple(fixed))
    return sampler_from(possible_survey(where, pack), where, pack)


def survey_of(where: Node, pack: Pack) -> Survey:
    return on_worker(lambda: survey(clauses(where), pack))


def possible_survey(where: Node, pack: Pack) -> Survey:
    found = survey_of(where, pack)
    if found.best is None:
        raise NoDealsError(conflict_in(where, pack).explanation)
    return found


def sampler_from(found: Survey, where: Node, pack: Pack) -> Shuffler:
    if found.best is None or found.chance > SHUFFLE_ABOVE:
        return Shuffler(where, pack.fixed)
    return ExactSampler(where, found.best, found.chance_of_fixed)
