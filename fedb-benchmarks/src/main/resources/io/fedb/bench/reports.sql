SELECT extract(year FROM l_shipdate), l_shipmode, sum(l_extendedprice * l_tax), count(*)
FROM lineitem WHERE l_returnflag = 'R' AND l_quantity > 40 GROUP BY 1, 2 ORDER BY 1, 2;

SELECT n_name, c_name, c_acctbal FROM (
    SELECT n_name, c_name, c_acctbal, rank() OVER (PARTITION BY n_name ORDER BY c_acctbal DESC) AS place
    FROM customer JOIN nation ON n_nationkey = c_nationkey) ranked
WHERE place <= 3 ORDER BY n_name, c_acctbal DESC, c_name;

SELECT s_name, avg(l_receiptdate - l_shipdate), count(*) FILTER (WHERE l_receiptdate > l_commitdate)
FROM supplier JOIN lineitem ON l_suppkey = s_suppkey WHERE s_acctbal > 9000 GROUP BY s_name ORDER BY s_name;

SELECT o_orderpriority, sum(l_quantity), max(l_extendedprice)
FROM customer JOIN orders ON o_custkey = c_custkey JOIN lineitem ON l_orderkey = o_orderkey
WHERE c_phone LIKE '17-5%' AND c_mktsegment = 'HOUSEHOLD' AND o_orderdate >= DATE '1995-06-01' AND l_discount < 0.05
GROUP BY o_orderpriority ORDER BY o_orderpriority;

SELECT o_orderstatus, count(DISTINCT o_clerk), min(o_orderdate), sum(o_totalprice)
FROM orders WHERE o_totalprice BETWEEN 100000 AND 200000 GROUP BY o_orderstatus ORDER BY o_orderstatus;

SELECT p_mfgr, count(*), min(ps_supplycost) FROM part JOIN partsupp ON ps_partkey = p_partkey
WHERE p_retailprice > (SELECT avg(p_retailprice) FROM part) AND ps_availqty < 1000 GROUP BY p_mfgr ORDER BY p_mfgr
