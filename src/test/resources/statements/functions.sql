-- Functions and operators on confidential values. Each statement must succeed and match the twin.

-- Strings
SELECT substr(name, ?{2}, ?{4}), substr(code, 2), substring(name FROM 0 FOR 3), substring(name FOR 2),
    substring(name FOR 3 FROM kids), substring(name, grade, 2), substring(name FOR badge) FROM chart
SELECT trim(name), trim(BOTH FROM name), trim(LEADING ?{' A'} FROM name), trim(TRAILING FROM name), trim(name, 't '),
    trim(FROM name, nick), trim(TRAILING 'e ' FROM name), ltrim(name), rtrim(name, 'tse'), btrim(code, 'a') FROM chart
SELECT position(?{'@'} IN name), strpos(name, nick), pg_catalog.position(name, 'e'), position(code IN 'xab'),
    starts_with(name, ?{'Zo'}) FROM chart
SELECT left(name, ?{2}), right(name, -2), replace(name, ?{'e'}, ''), reverse(name), repeat(code, kids) FROM chart
SELECT lpad(name, 12), rpad(code, ?{6}, ?{'.é'}), split_part(name, '@', 2), split_part(name, ' ', -2) FROM chart
SELECT overlay(name PLACING ?{'**'} FROM 2), overlay(name PLACING nick FROM 1 FOR kids) FROM chart
SELECT ascii(name), chr(age + 64), octet_length(name), octet_length(code), octet_length(photo), bit_length(code) FROM chart
SELECT concat(code, active, born, ?{'!'}), concat_ws(?{', '}, name, NULL, code, pay), concat_ws(nick, name, age) FROM chart
SELECT id FROM chart WHERE code ILIKE ?{'AB   '} OR code ILIKE ?{'aéq%%'} ESCAPE 'q'
SELECT name ILIKE 'zoë-ωX@%' ESCAPE 'X', name ILIKE '%@x.test' ESCAPE 'X', name ILIKE '%\%' ESCAPE '' FROM chart
SELECT substr(name, 1, 2), count(*) FROM chart WHERE substr(name, 1, 2) IN (?{'Zo'}, ' A') GROUP BY substr(name, 1, 2)
SELECT (position('e' IN substring(name FROM 8)) + (8) - 1) FROM chart
SELECT initcap(name), translate(name, ?{'ne@'}, ?{'Ж'}), md5(name), md5(code), md5(photo), encode(sha256(photo), 'hex'),
    decode(md5(name), ?{'hex'}), score::text, ratio || '%', concat(ratio, score) FROM chart
SELECT id, name ~* ?{'^zo'}, code !~ 'b$', name NOT SIMILAR TO ?{'%(#_|@)%'} ESCAPE ?{'#'}, name ~ NULL FROM chart
    WHERE name ~ ('^.*' || ?{'[eë]'}) OR digits SIMILAR TO '[0-9]+'
SELECT to_char(born, ?{'YYYY-MM'}), to_char(paid, 'fmDayfm, fmDDfm Mon YYYY HH24:MI:SS.MS TZH:TZM'), to_char(seen, ''),
    to_char(starts, 'HH12:MI AM') FROM chart
SELECT to_char(born, 'YYYY'), count(*) FROM chart GROUP BY to_char(born, 'YYYY')
SELECT make_date(1990 + age, grade, ?{28}), make_time(kids, age, ratio + 1), make_timestamp(age, 2, 3, kids, 5, 6.5),
    make_timestamptz(2021, 3, 28, kids, age, 0), to_timestamp(score), date_trunc(?{'day'}, seen - born) FROM chart
SELECT photo || photo, photo::text, age > ANY (ARRAY[?{3}, NULL]), pay <= ALL (ARRAY[kids, 0.5]) FROM chart

-- Numbers
SELECT div(pay, ?{0.7}), div(badge, age), div(-7.5, badge), div(badge * 3e30 - 1, 3), div(pay, 'Infinity'), div(pay, NULL),
    div(pay + 'Infinity', -badge), div(pay - 'Infinity', 'Infinity'), div(pay + 'NaN', 0) FROM chart
SELECT div(age, 10) * 10, count(*) FROM chart WHERE div(pay, 100) < ?{13} GROUP BY 1
SELECT power(pay, ?{2}), pay * 1.05 ^ age, age ^ ?{0.5}, pow(kids, 2), exp(pay / 100), exp(kids), ln(age), ln(pay + 1),
    log(pay + 1), log10(badge), log(?{2}, age), cbrt(pay), |/ age, ||/ age, @ pay FROM chart
SELECT sin(pay), cos(age), tan(ratio), cot(age), asin(ratio / 2), acos(ratio / 2), atan(score), atan2(age, ?{2}),
    sinh(kids), cosh(kids), tanh(kids), asinh(kids), acosh(age), atanh(ratio / 2), degrees(score), radians(age) * pi()
    FROM chart
SELECT age & ?{6}, kids | kids, badge # age, ~kids, ~badge, kids << 14, age << grade, badge >> ?{1} FROM chart
    WHERE age & 1 = 1 OR kids = 0
SELECT floor(pay), ceil(pay), ceiling(score), floor(age), trunc(pay), trunc(pay, ?{1}), trunc(ratio), round(score),
    round(age), round(age, -1), sign(pay), sign(age), mod(age, kids + 1), mod(pay, ?{7}), abs(ratio) FROM chart
SELECT sqrt(abs(pay)), sqrt(age), sign(score) * floor(abs(score) * 1e2) / 1e2 FROM chart
SELECT greatest(age, kids, ?{3}), least(pay, score, NULL), greatest(name, nick, 'B'), least(born, seen, due) FROM chart
SELECT id FROM chart WHERE greatest(age, ?{10}) = 10

SELECT id FROM chart WHERE pay BETWEEN decimal '0.06' - decimal '1.01' AND decimal '0.06' + decimal '0.01'

-- Casts
SELECT born::text, starts::varchar, seen::char(12), paid::text, token::varchar(8), 'on ' || born, pay::varchar FROM chart
SELECT digits::int, digits::numeric(4,1), digits::float8, CAST(digits AS bigint) + 1, (left(digits, 0) || 'y')::boolean,
    token::text::uuid, born::text::date, seen::text::timestamp, born::text::timestamptz FROM chart
SELECT paid::date, paid::timestamp(0), paid::time, seen::timestamptz, born::timestamptz, date(paid), date(seen) FROM chart

-- Intervals
SELECT id FROM chart WHERE born > current_date - interval '90 years'
SELECT id FROM chart WHERE born <= date '2020-04-01' - interval '90' day AND born < date '1991-11-01' + interval '3' month
SELECT id FROM chart WHERE born >= date '1992-01-01' AND born < date('1992-01-01') + interval '1' year
SELECT current_date - born FROM chart WHERE CAST(born + (?{18}) * interval '1 year' AS date) < date '2015-01-01'
SELECT born + interval '1 mon', interval '1' hour + born, seen - span, seen + '1 day', paid + span, due + age * span,
    starts + interval '90' minute, born + starts, born + kids, kids + born, born - '2000-01-01' FROM chart
SELECT seen - born, paid - seen, paid - due, starts - time '12:00', seen - '2020-01-01', -(paid - due) / 7,
    (seen - born) * pay, age(seen, born), age(paid, due), age(born, date '2021-03-01'), age(born) FROM chart
SELECT seen + CAST(?{'1 day 02:00'} AS interval), seen + '2'::interval hour, seen + interval '1:30' hour to minute,
    seen + (age) / 1e3 * interval '1 microsecond' FROM chart
SELECT id FROM chart WHERE seen - paid > interval '1 hour' AND paid - due <> ALL (ARRAY[span, interval '0'])
SELECT seen - born AS lived, count(*) FROM chart GROUP BY 1 ORDER BY lived DESC
SELECT min(paid - due), max(seen - born), max(seen) - min(seen) FROM chart
SELECT CASE WHEN active THEN span ELSE interval '1 week' END, coalesce(seen - born, '0') FROM chart

-- Fields
SELECT extract(year FROM born), count(*) FROM chart WHERE extract(month FROM born) = ?{1} GROUP BY extract(year FROM born)
SELECT extract(dow FROM seen) + 1, extract('second' FROM starts), extract(HOUR FROM paid), extract(epoch FROM paid - due),
    extract(timezone FROM paid), extract(year FROM age(seen, born)), extract(quarter FROM seen - born) FROM chart
SELECT date_part(?{'week'}, born), date_part('hour', born), date_part('epoch', born), date_part('second', paid) FROM chart
SELECT date_trunc(?{'month'}, born), date_trunc('day', paid), date_trunc('hour', seen),
    date_trunc('day', paid, ?{'Asia/Tokyo'}) FROM chart

-- Time zones
SELECT id FROM chart WHERE seen < now() AND born < current_timestamp AND paid > localtimestamp - interval '500 years'
SELECT id FROM chart WHERE paid = born OR seen > paid
SELECT id FROM chart WHERE paid >= ?{date '2020-01-02'} AND paid < ?{timestamp '2021-10-31 02:30'}
SELECT id FROM chart WHERE born IN (?{timestamptz '2020-01-01 23:00Z'}, ?{timestamp '1992-01-31 00:00'})
SELECT paid AT TIME ZONE ?{'America/New_York'}, seen AT TIME ZONE 'UTC', born AT TIME ZONE '+02:00',
    timezone('utc-3', paid), seen AT TIME ZONE 'UTC' AT TIME ZONE 'Asia/Kolkata' FROM chart
SELECT id FROM chart WHERE (born, paid) > (?{date '1992-01-31'}, due)

-- Writes
UPDATE chart SET seen = paid + interval '1 day', born = paid, paid = seen, name = left(name, 3) || born
    WHERE extract(year FROM born) > ?{1950} RETURNING *
INSERT INTO chart (id, name, born) VALUES (5, trim(?{' Cy '}), date '2000-03-31' - interval '1' month) RETURNING *
INSERT INTO chart (id, born, seen) VALUES (5, now() - interval '18 years', date_trunc('year', now() AT TIME ZONE 'UTC'))
    RETURNING born, seen
