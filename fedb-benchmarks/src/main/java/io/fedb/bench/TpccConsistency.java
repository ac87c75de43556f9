package io.fedb.bench;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** TPC-C's consistency conditions (clause 3.3.2), by district or warehouse. The client compares, so the SQL stays simple. */
record TpccConsistency(Connection connection, TpccProtection protection) {
    private static final String LINES = " FROM {order_line} WHERE ol_o_id >= " + Tpcc.FIRST_NEW_ORDER;
    private static final String ORDERS = " FROM {orders} WHERE o_id >= " + Tpcc.FIRST_NEW_ORDER;

    /** Both queries of a pair give the same figure for each group. Orders that were loaded as delivered never change. */
    private static final List<List<String>> PAIRS = List.of(
            List.of(
                    "SELECT w_id, 0, w_ytd FROM {warehouse}",
                    "SELECT d_w_id, 0, sum(d_ytd) FROM {district} GROUP BY 1"),
            List.of(
                    "SELECT d_w_id, d_id, d_next_o_id - 1 FROM {district}",
                    "SELECT o_w_id, o_d_id, max(o_id)" + ORDERS + " GROUP BY 1, 2"),
            List.of(
                    "SELECT d_w_id, d_id, d_next_o_id - 1 FROM {district}",
                    "SELECT no_w_id, no_d_id, min(no_o_id) + count(*) - 1 FROM {new_order} GROUP BY 1, 2"),
            List.of(
                    "SELECT o_w_id, o_d_id, sum(o_ol_cnt)" + ORDERS + " GROUP BY 1, 2",
                    "SELECT ol_w_id, ol_d_id, count(*)" + LINES + " GROUP BY 1, 2"),
            List.of(
                    "SELECT o_w_id, o_d_id, count(*)" + ORDERS + " AND o_carrier_id IS NULL GROUP BY 1, 2",
                    "SELECT no_w_id, no_d_id, count(*) FROM {new_order} GROUP BY 1, 2"),
            List.of(
                    "SELECT d_w_id, d_id, d_ytd FROM {district}",
                    "SELECT h_w_id, h_d_id, sum(h_amount) FROM {history} GROUP BY 1, 2"),
            List.of(
                    "SELECT s_w_id, 0, sum(s_ytd) FROM {stock} GROUP BY 1",
                    "SELECT ol_supply_w_id, 0, sum(ol_quantity)" + LINES + " AND ol_o_id > " + Tpcc.CUSTOMERS
                            + " GROUP BY 1"));

    private static final String OWED =
            "SELECT c_w_id, c_d_id, sum(c_balance + c_ytd_payment) FROM {customer} GROUP BY 1, 2";
    private static final String DELIVERED =
            "SELECT ol_w_id, ol_d_id, sum(ol_amount)" + LINES + " AND ol_delivery_d IS NOT NULL GROUP BY 1, 2";

    /** Checks the plain and the confidential tables of the connection's database. */
    void check() throws SQLException {
        List<Side> both = List.of(Side.DIRECT, Side.SERVER_CONFIDENTIAL);
        boolean shared = protection == TpccProtection.NAMES;
        for (Side side : shared ? List.of(Side.DIRECT) : both) {
            List<Side> own = List.of(side);
            for (List<String> pair : PAIRS) {
                compare(figures(pair.get(0), own), pair.get(1), own);
            }
            compare(figures(OWED, shared ? both : own), DELIVERED, own);
        }
    }

    private void compare(Map<List<Integer>, BigDecimal> expected, String sql, List<Side> sides) throws SQLException {
        if (!expected.equals(figures(sql, sides))) {
            throw new IllegalStateException("TPC-C's tables are inconsistent with " + sql);
        }
    }

    /** Added up over the sides' tables, and without the zeros. */
    private Map<List<Integer>, BigDecimal> figures(String sql, List<Side> sides) throws SQLException {
        Map<List<Integer>, BigDecimal> figures = new HashMap<>();
        for (Side side : sides) {
            try (Statement statement = connection.createStatement();
                    ResultSet row = statement.executeQuery(side.sql(protection.sql(sql)))) {
                while (row.next()) {
                    figures.merge(
                            List.of(row.getInt(1), row.getInt(2)),
                            row.getBigDecimal(3).setScale(2),
                            BigDecimal::add);
                }
            }
        }
        figures.values().removeIf(figure -> figure.signum() == 0);
        return figures;
    }
}
