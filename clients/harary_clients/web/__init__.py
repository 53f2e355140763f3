"""The page that `harary serve` shows: static files, and the few HTTP routes that they need."""
