from samedeal_server.notifying.push_keys import new_push_key


async def push_key_at_once():
    """It stands in for `make_push_key`, which starts another process."""
    return new_push_key()
