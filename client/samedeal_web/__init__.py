"""The browser client: static files, which the server hands out as they are."""
