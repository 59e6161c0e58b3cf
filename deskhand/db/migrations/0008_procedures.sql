-- What workers sweep for, and what `deskhand work` lists.

CREATE INDEX ON deskhand.actions (asked_at) WHERE state IN ('queued', 'awaiting_report');
CREATE INDEX ON deskhand.requests (accepted_at)
    WHERE status IN ('waiting', 'needs_confirmation', 'awaiting_approval');
