"""Write the made-up played boards that the tutorial reviews.

`bid` makes the auctions. `play_out` plays the cards without peeking, so it makes real mistakes.
"""

import bridgelab as bl
from bridgelab.manual import shipped

BOARDS = 8

if __name__ == "__main__":
    boards = bl.bid(bl.deal(BOARDS, seed=19))
    played = bl.play_out(boards, boards.contract, seed=19)
    games = boards.assign(play=played.blind_play, result=played.blind_result)
    bl.write(games, shipped("data") / "played-boards.lin")
