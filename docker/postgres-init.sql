-- PostgreSQL's image runs this once. The clinic and fedb-server share a role that is no superuser.
\set password `printenv CLINIC_PASSWORD`
CREATE ROLE clinic LOGIN PASSWORD :'password';
CREATE DATABASE clinic OWNER clinic;
