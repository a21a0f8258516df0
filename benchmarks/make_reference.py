"""Write the reference results in `data/`, which the tests use in place of DDS itself."""

from pathlib import Path

import pandas as pd

import bridgelab as bl
from benchmarks import peers, samples

DATA = Path(__file__).parent.parent / "data"


def write_endings():
    texts = [*samples.random_endings(300, seed=3)]
    results = [
        [peers.dds_tricks(pbn, strain, seat) for strain in bl.Strain for seat in bl.Seat]
        for pbn in texts
    ]
    table = pd.DataFrame(results, index=texts, columns=peers.COLUMNS)
    table.to_csv(DATA / "dds_endings.csv", index_label="deal")


def write_whole_deals():
    deals = pd.concat([samples.random_deals(250, seed=1), samples.deals_with_voids(50, seed=2)])
    texts = peers.pbn_texts(deals)
    tables = pd.DataFrame(map(peers.dds_table, texts), index=texts, columns=peers.COLUMNS)
    tables.to_csv(DATA / "dds_tables.csv", index_label="deal")

    pars = map(peers.dds_par, bl.frame(texts).join(tables.reset_index(drop=True)).itertuples())
    rows = [(score, ", ".join(sorted(contracts))) for score, contracts in pars]
    pd.DataFrame(rows, columns=["par_score", "par_contract"]).to_csv(
        DATA / "dds_par.csv", index=False
    )

    plays = []
    for pbn in texts[:30] + texts[-10:]:
        strain, declarer, cards = samples.random_play(pbn)
        leads = peers.dds_leads(pbn, strain, declarer)
        plays.append(
            {
                "deal": pbn,
                "target": f"{strain} by {declarer}",
                "leads": " ".join(f"{card}={tricks}" for card, tricks in leads.items()),
                "play": " ".join(cards),
                "totals": " ".join(map(str, peers.dds_trace(pbn, strain, declarer, cards))),
            }
        )
    pd.DataFrame(plays).to_csv(DATA / "dds_plays.csv", index=False)


if __name__ == "__main__":
    write_endings()
    write_whole_deals()
