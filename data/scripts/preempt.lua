-- West opens three hearts. Should this North hand bid three notrump, or defend?
-- West's style is mixed: always with seven hearts, and one time in three with six good ones.

conf = { N = "AQ5.KJ4.KQ86.A72", num = 200 }

function filter()
  if not W:hcp_in_range(4, 9) or W:spades() > 3 then return false end
  if W:hearts() == 7 then return true end
  if W:hearts() == 6 and W:H():points(1, 1, 1, 1, 1) >= 3 then return 1 / 3 end
end

function stats()
  local theirs = tricks(W, "H")
  count("West's tricks in hearts", theirs)
  count("3H goes three down or more", theirs <= 6)
  count("3NT by North makes", cantake(9, N, "NT"))
  if theirs >= 9 then note("3H makes, with", W:H()) end
end
