"""A club as pure logic: its members' rights, its weekly schedules and its seasons."""
