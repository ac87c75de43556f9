CREATE INDEX CONCURRENTLY person_salary ON person (salary);
