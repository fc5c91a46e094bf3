"""Several nodes as one server. PostgreSQL says who owns a room, and NATS reaches the owner."""
