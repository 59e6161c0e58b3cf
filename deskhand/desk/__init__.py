"""What staff do: work the queue, answer customers and act for them, and read the figures."""
