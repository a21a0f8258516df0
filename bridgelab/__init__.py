"""Deal bridge hands that fit a description, solve them double dummy, and study the results.

Only the names in `__all__` are public.
"""

import importlib
from typing import TYPE_CHECKING, Any

import bridgelab.frames.accessor  # noqa: F401  (registers the dtype and `.hand`)
from bridgelab import manille
from bridgelab.analysis.scoring import imps, score
from bridgelab.cards.card import Card
from bridgelab.cards.contract import Contract
from bridgelab.cards.deal import Deal
from bridgelab.cards.deck import Deck
from bridgelab.cards.hand import Hand
from bridgelab.cards.seats import Seat, Strain
from bridgelab.constraints import presets
from bridgelab.constraints.expression import when
from bridgelab.constraints.holders import EW, NS, E, N, S, W
from bridgelab.errors import BridgelabError, Interrupted, NoDealsError
from bridgelab.frames.lessons import mix
from bridgelab.frames.rotation import rotate
from bridgelab.frames.show import show
from bridgelab.frames.table import frame
from bridgelab.notices import ipython_shell
from bridgelab.work.interrupts import partial

if TYPE_CHECKING:
    from bridgelab import plot
    from bridgelab.analysis.compare import compare
    from bridgelab.analysis.comparison import Comparison
    from bridgelab.analysis.events.standings import Standings, standings
    from bridgelab.analysis.leads import leads
    from bridgelab.analysis.makes import makes
    from bridgelab.analysis.par import par
    from bridgelab.analysis.practice import in_practice
    from bridgelab.analysis.review import review
    from bridgelab.bidding.auction import auction
    from bridgelab.bidding.bid import bid
    from bridgelab.bidding.system import System
    from bridgelab.dealing.deal import deal
    from bridgelab.dealing.frequencies import frequencies
    from bridgelab.dealing.odds import Odds, odds
    from bridgelab.formats.read import read
    from bridgelab.formats.write import write
    from bridgelab.scripts.dealer.statements import from_dealer
    from bridgelab.scripts.run import run, run_dealer, run_lua
    from bridgelab.scripts.simulation import Simulation
    from bridgelab.single_dummy.lines import lines
    from bridgelab.single_dummy.play_out import play_out
    from bridgelab.single_dummy.played import played
    from bridgelab.single_dummy.suits.report import SuitPlay
    from bridgelab.single_dummy.suits.suit_play import suit_play
    from bridgelab.solver.one_deal import can_take, card_tricks, trick_table, tricks
    from bridgelab.solver.solve import solve
    from bridgelab.stats import summary
    from bridgelab.widgets.deal_viewer import DealViewer
    from bridgelab.widgets.workbench import Workbench

__version__ = "0.1.0"

__all__ = [
    "EW",
    "NS",
    "BridgelabError",
    "Card",
    "Comparison",
    "Contract",
    "Deal",
    "DealViewer",
    "Deck",
    "E",
    "Hand",
    "Interrupted",
    "N",
    "NoDealsError",
    "Odds",
    "S",
    "Seat",
    "Simulation",
    "Standings",
    "Strain",
    "SuitPlay",
    "System",
    "W",
    "Workbench",
    "auction",
    "bid",
    "can_take",
    "card_tricks",
    "compare",
    "deal",
    "frame",
    "frequencies",
    "from_dealer",
    "imps",
    "in_practice",
    "leads",
    "lines",
    "makes",
    "manille",
    "mix",
    "odds",
    "par",
    "partial",
    "play_out",
    "played",
    "plot",
    "presets",
    "read",
    "review",
    "rotate",
    "run",
    "run_dealer",
    "run_lua",
    "score",
    "show",
    "solve",
    "standings",
    "suit_play",
    "summary",
    "trick_table",
    "tricks",
    "when",
    "write",
]

# These need Numba, SciPy, matplotlib, Parquet, ipywidgets or Lua, which take time to load.
_LOADED_ON_FIRST_USE = {
    "DealViewer": "widgets.deal_viewer",
    "Workbench": "widgets.workbench",
    "Simulation": "scripts.simulation",
    "System": "bidding.system",
    "auction": "bidding.auction",
    "bid": "bidding.bid",
    "can_take": "solver.one_deal",
    "card_tricks": "solver.one_deal",
    "compare": "analysis.compare",
    "Comparison": "analysis.comparison",
    "deal": "dealing.deal",
    "frequencies": "dealing.frequencies",
    "from_dealer": "scripts.dealer.statements",
    "in_practice": "analysis.practice",
    "leads": "analysis.leads",
    "lines": "single_dummy.lines",
    "makes": "analysis.makes",
    "odds": "dealing.odds",
    "Odds": "dealing.odds",
    "par": "analysis.par",
    "play_out": "single_dummy.play_out",
    "played": "single_dummy.played",
    "plot": "plot",
    "read": "formats.read",
    "review": "analysis.review",
    "run": "scripts.run",
    "run_dealer": "scripts.run",
    "run_lua": "scripts.run",
    "solve": "solver.solve",
    "standings": "analysis.events.standings",
    "Standings": "analysis.events.standings",
    "suit_play": "single_dummy.suits.suit_play",
    "SuitPlay": "single_dummy.suits.report",
    "summary": "stats",
    "trick_table": "solver.one_deal",
    "tricks": "solver.one_deal",
    "write": "formats.write",
}

if not TYPE_CHECKING:  # or type checkers would accept any name

    def __getattr__(name: str) -> Any:
        if name not in _LOADED_ON_FIRST_USE:
            raise AttributeError(f"module 'bridgelab' has no attribute {name!r}")
        place = _LOADED_ON_FIRST_USE[name]
        module = importlib.import_module(f"bridgelab.{place}")
        globals()[name] = module if place == name else getattr(module, name)
        return globals()[name]


def load_ipython_extension(shell: Any) -> None:
    """Give IPython the cell magics. Importing bridgelab calls this, and so does `%load_ext`."""
    for name in ("bdeal", "dealer"):  # the module is loaded when a cell first uses one
        shell.magics_manager.register_lazy(name, "bridgelab.scripts.magics")


if _shell := ipython_shell():
    load_ipython_extension(_shell)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
