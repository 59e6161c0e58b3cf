-- Staff tokens from before such a restore are in doubt too: any may have been ended since the backup.
ALTER TABLE deskhand.installation RENAME replies_in_doubt_before TO in_doubt_before;
