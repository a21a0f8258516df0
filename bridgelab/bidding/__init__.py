"""Bidding systems, and reading and making auctions by them."""
