-- The deal that the script is looking at.
--
-- `try` counts from 0 within `hands` and `luck`, the bytes of a slice of deals. While the scripts
-- load there is no deal: `hands` is nil, and `luck` is the same in every state.

return { try = 0, hands = nil, luck = nil }
