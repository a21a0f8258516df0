-- The bidding went one spade by South, two spades, four spades. What should West lead?

conf = { W = "762.QJT4.A93.K85", num = 300 }

local function opener(hand)
  return hand:spades() >= 5 and hand:pattern() == hand:spades() and hand:hcp_in_range(17, 20)
end

local function raiser(hand)
  local support = hand:spades()
  return support >= 3 and support <= 4 and hand:hcp_in_range(6, 9)
end

function filter()
  return opener(S) and raiser(N)
end

function stats()
  for lead in W:cards() do
    local made = tricks(S, "S", lead)
    count(lead .. " beats it", made < 10)
    count("defence's tricks on " .. lead, 13 - made)
  end
end
