"""The websocket protocol: its messages, their encodings, and the server."""
