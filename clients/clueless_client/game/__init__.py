"""A game as a player sees it, in words. The plain and full-screen front ends both build on it."""
