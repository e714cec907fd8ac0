"""Each page's content and actions. Its HTML is in `pages/`."""
