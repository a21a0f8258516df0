"""Cards, hands, deals and contracts: their notation, measures and diagrams."""
