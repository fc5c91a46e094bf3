"""The browser client: `built/` holds what the build makes of `client/web/src`."""
