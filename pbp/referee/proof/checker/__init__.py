"""One HTML page that checks a thread's dice in the browser: a second implementation of docs/dice.md."""
