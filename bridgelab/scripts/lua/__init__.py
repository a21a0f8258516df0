"""bdeal's Lua scripts. `main.lua` is the way in to the Lua half, and `host.py` the way out."""
