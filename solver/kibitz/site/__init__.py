"""The web app as static files, with the engine in the browser."""
