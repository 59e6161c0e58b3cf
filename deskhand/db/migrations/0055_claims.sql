-- Which attempt is at work on an activity that may call the model. A row lasts only as long as that work.
CREATE UNLOGGED TABLE deskhand.claims (
    activity text PRIMARY KEY,  -- Temporal's ids of the run and of the activity
    attempt integer NOT NULL,
    backend_pid integer NOT NULL DEFAULT pg_backend_pid(),
    at timestamptz NOT NULL DEFAULT now()
);
