"""A tournament as pure logic: who may play what, how it moves on, and its table."""
