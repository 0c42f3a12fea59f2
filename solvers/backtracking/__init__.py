"""A search on the candidates of each cell, which learns nothing and so takes very quick steps."""
