"""What the activities do: plan a request, call its tools, and write its reply."""
