"""The exit statuses that mean the same for every command."""

USER_MISTAKE = 2
INTERRUPTED = 130
