-- How good is North-South's best fit? This needs no solver, so it can look at many deals.

conf = { num = 100000, format = "none" }

function stats()
  local fit = math.max((N + S):shape())
  count("cards in the best fit", fit)
  count("points, with tens and nines", (N + S):points(4, 3, 2, 1, 0.4, 0.15))
  count("eight cards or more in some suit", fit >= 8)
  count("eight or more in a major", math.max(#(N:S() + S:S()), #(N:H() + S:H())) >= 8)
end
