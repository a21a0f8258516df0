-- The deal that the script is looking at.
--
-- `try` counts from 0 within `hands` and `seeds`, the bytes of a slice's deals and of what starts
-- math.random for each. While the scripts load there is no deal: `hands` is nil, and `seeds` is the
-- same in every state.

return { try = 0, hands = nil, seeds = nil }
