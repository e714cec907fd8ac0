from .thread_check import verify as verify
