--liquibase formatted sql

--changeset test:view
ALTER TABLE pass ADD COLUMN pin text CONFIDENTIAL DEFAULT 'migrated pin';
CREATE VIEW senior AS SELECT id, full_name FROM person WHERE grade = 'migrated senior';
--rollback DROP VIEW senior;
--rollback ALTER TABLE pass DROP COLUMN pin;
