"""The store's write tools. Each judges a request and, once the gates are passed, commits it."""
