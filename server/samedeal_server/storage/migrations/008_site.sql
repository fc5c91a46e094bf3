-- What the operator last chose with a flag. It has one row at most. With none, the server is open.
CREATE TABLE site (members_only INTEGER NOT NULL);

-- Earlier releases did not store the choice, but only a members-only server has a use for an invite.
INSERT INTO site SELECT DISTINCT 1 FROM site_invite;
