"""From a thread's pages to its posts."""
