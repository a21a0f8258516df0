"""Repeat two published simulations."""

import bridgelab as bl
from bridgelab import NS, E, N, S, W, presets


def points_for_game():
    """Bower, taigabridge.net: 3NT with two flat hands and no major-suit fit."""
    flat = N.semibalanced & S.semibalanced & (NS.spades < 8) & (NS.hearts < 8)
    makes = {}
    for south in (12, 13, 14):
        deals = bl.deal(4000, flat & (S.hcp == south) & (N.hcp == 12), seed=south)
        makes[f"{south}+12"] = bl.solve(deals, "NT by S", progress=False).NT_by_S >= 9
    print(bl.summary(makes).round(3))


def choice_of_games():
    """Pavlicek, rpbridge.net, 8z21: 3NT or 4S with a four-four fit."""
    opening = presets.one_notrump(S) & (S.spades >= 4)
    quiet = presets.silent(W) & presets.silent(E)
    deals = bl.deal(4000, opening & quiet, N="J743.K54.QJ.A972", seed=1)
    print(bl.compare(deals, ["3NT by S", "4S by S"], progress=False))


if __name__ == "__main__":
    points_for_game()
    choice_of_games()
