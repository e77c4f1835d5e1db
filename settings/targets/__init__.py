"""What is made from the declarations. Each module has a `files` function that gives its files' paths and texts."""
