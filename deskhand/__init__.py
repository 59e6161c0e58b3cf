"""Deskhand: a customer-service agent for shops, built on durable Temporal workflows."""
