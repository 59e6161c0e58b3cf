"""Checking a change before it meets customers, and measuring what customers have met."""
