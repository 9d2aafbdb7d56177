-- What pcalab adds to nbgrader's gradebook.

-- For each submission, the digest of each answer that formgrader shows.
CREATE TABLE IF NOT EXISTS pcalab_shown (submission TEXT PRIMARY KEY, stamp TEXT, answers TEXT);

-- The grades, comments and submissions that a person has changed, until the ledger has them.
CREATE TABLE IF NOT EXISTS pcalab_edited (id TEXT);

CREATE TRIGGER IF NOT EXISTS pcalab_grade AFTER UPDATE OF manual_score, extra_credit, needs_manual_grade ON grade
BEGIN INSERT INTO pcalab_edited VALUES (new.id); END;

CREATE TRIGGER IF NOT EXISTS pcalab_comment AFTER UPDATE OF manual_comment ON comment
BEGIN INSERT INTO pcalab_edited VALUES (new.id); END;

CREATE TRIGGER IF NOT EXISTS pcalab_extension AFTER UPDATE OF extension ON submitted_assignment
BEGIN INSERT INTO pcalab_edited VALUES (new.id); END;

CREATE TRIGGER IF NOT EXISTS pcalab_penalty AFTER UPDATE OF late_submission_penalty ON submitted_notebook
BEGIN INSERT INTO pcalab_edited VALUES (new.assignment_id); END;

-- Without these, each of formgrader's pages scans the whole term.
CREATE INDEX IF NOT EXISTS pcalab_grades ON grade (notebook_id);
CREATE INDEX IF NOT EXISTS pcalab_comments ON comment (notebook_id);
CREATE INDEX IF NOT EXISTS pcalab_notebooks ON submitted_notebook (assignment_id);
