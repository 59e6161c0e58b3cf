"""Conversations with refunds, while everything around them breaks: `make faults`."""
