"""Each feature's requests, replies and events. On the wire a request and its reply have an `id`."""
