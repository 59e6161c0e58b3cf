-- What was asked for before the last restore may have been carried out since its backup was made.
ALTER TABLE deskhand.installation
    ADD restored_at timestamptz,
    ADD lacks_workflows boolean NOT NULL DEFAULT false;  -- until a worker has started them again
