from .importing import import_posts as import_posts
