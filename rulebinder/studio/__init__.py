"""What the studio asks of Python. It runs in the author's browser, on a copy of the project. Start at `api.py`."""
