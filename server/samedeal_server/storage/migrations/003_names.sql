-- What the player calls the device that holds a token.
ALTER TABLE secrets ADD COLUMN device_name TEXT;
