"""Postgres: connections, migrations, the event log and its projections."""
