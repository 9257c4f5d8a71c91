"""What runs in the page but is never committed: fetched once, cached, and published."""
