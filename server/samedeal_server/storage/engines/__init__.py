"""SQLite and PostgreSQL behind one interface, and their files and addresses."""
