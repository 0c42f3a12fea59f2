"""The games: pure states, two front ends, and what is kept between games."""
