-- fedb status adds a row, the active server fills in its answer, and the command takes the row out.
CREATE UNLOGGED TABLE IF NOT EXISTS fedb.inquiry (
    id uuid NOT NULL DEFAULT pg_catalog.gen_random_uuid(),
    asked timestamptz NOT NULL DEFAULT pg_catalog.now(),
    answer text
);
