CREATE OR REPLACE VIEW senior AS SELECT id, full_name FROM person WHERE grade = 'migrated senior';
