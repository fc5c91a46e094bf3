"""Search: solvers, winnable deals, house bots, dead ends and post-mortems."""
