package io.fedb.bench;

import static io.fedb.bench.Answers.check;
import static io.fedb.bench.Patients.money;
import static io.fedb.bench.Tpcc.DISTRICTS;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** TPC-C's five transactions (clauses 2.4 to 2.8) without think times, under READ COMMITTED with row locks. */
public class TpccBenchmark extends Client {
    private static final String CUSTOMER = " WHERE c_w_id = ? AND c_d_id = ? AND c_id = ?";
    private static final String ORDER = " WHERE o_w_id = ? AND o_d_id = ? AND o_id = ?";
    private static final String LINES = " WHERE ol_w_id = ? AND ol_d_id = ? AND ol_o_id = ?";
    private static final List<String> STOCK_BY_DISTRICT = Stream.iterate(1, d -> d + 1)
            .limit(DISTRICTS)
            .map(
                    "SELECT s_quantity, s_data, s_dist_%02d FROM {stock} WHERE s_w_id = ? AND s_i_id = ? FOR UPDATE"
                            ::formatted)
            .toList();

    private interface Transaction {
        void run(int warehouse) throws SQLException;
    }

    private record Line(int supplier, int item, int quantity) {}

    @Param("NAMES")
    public TpccProtection protection = TpccProtection.NAMES;

    @Param("1")
    public int warehouses;

    /** What is left of each side's deck. */
    private final Map<Side, List<Transaction>> decks = new EnumMap<>(Side.class);

    /** One transaction. */
    @Benchmark
    public void mix() throws SQLException {
        List<Transaction> deck = decks.computeIfAbsent(side, each -> new ArrayList<>());
        if (deck.isEmpty()) {
            // Clause 5.2.4.2: ten new orders, ten payments, and one of each other kind.
            deck.addAll(List.of(this::orderStatus, this::delivery, this::stockLevel));
            deck.addAll(Collections.nCopies(10, this::newOrder));
            deck.addAll(Collections.nCopies(10, this::payment));
            Collections.shuffle(deck, ThreadLocalRandom.current());
        }
        connection.setAutoCommit(false);
        deck.remove(deck.size() - 1).run(between(1, warehouses));
        connection.setAutoCommit(true);
    }

    @Override
    String translate(String sql) {
        return side.sql(protection.sql(sql));
    }

    private void newOrder(int w) throws SQLException {
        int d = between(1, DISTRICTS);
        int c = Tpcc.customer(ThreadLocalRandom.current());
        List<Line> lines = lines(w);
        List<Object> customer = row(
                "SELECT c_discount, c_last, c_credit, w_tax FROM {customer}, {warehouse}" + CUSTOMER + " AND w_id = ?",
                w,
                d,
                c,
                w);
        check(((BigDecimal) customer.get(0)).doubleValue() <= 0.5);
        int o = (int) row("SELECT d_next_o_id, d_tax FROM {district} WHERE d_w_id = ? AND d_id = ? FOR UPDATE", w, d)
                .get(0);
        writeOne("UPDATE {district} SET d_next_o_id = ? WHERE d_w_id = ? AND d_id = ?", o + 1, w, d);
        int local = lines.stream().allMatch(line -> line.supplier() == w) ? 1 : 0;
        writeOne("INSERT INTO {orders} VALUES (?, ?, ?, ?, ?, NULL, ?, ?)", w, d, o, c, now(), lines.size(), local);
        writeOne("INSERT INTO {new_order} VALUES (?, ?, ?)", w, d, o);
        for (int number = 1; number <= lines.size(); number++) {
            Line line = lines.get(number - 1);
            List<List<Object>> item = rows("SELECT i_price, i_name, i_data FROM {item} WHERE i_id = ?", line.item());
            check(item.isEmpty() == (line.item() > Tpcc.ITEMS));
            if (item.isEmpty()) {
                connection.rollback();
                return;
            }
            check(money(Tpcc.price(line.item()))
                            .compareTo((BigDecimal) item.get(0).get(0))
                    == 0);
            BigDecimal amount = money((long) line.quantity() * Tpcc.price(line.item()));
            Object note = takeFromStock(w, d, line);
            writeOne(
                    "INSERT INTO {order_line} VALUES (?, ?, ?, ?, ?, ?, NULL, ?, ?, ?)",
                    w,
                    d,
                    o,
                    number,
                    line.item(),
                    line.supplier(),
                    line.quantity(),
                    amount,
                    note);
        }
    }

    /** In the order in which all clients lock stock. One order in a hundred ends with an item that does not exist. */
    private List<Line> lines(int w) {
        List<Line> lines = new ArrayList<>();
        for (int left = between(5, 15); left > 0; left--) {
            int supplier = between(1, 100) == 1 ? otherThan(w) : w;
            lines.add(new Line(supplier, Tpcc.item(ThreadLocalRandom.current()), between(1, 10)));
        }
        lines.sort(Comparator.comparingInt(Line::supplier).thenComparingInt(Line::item));
        if (between(1, 100) == 1) {
            lines.set(lines.size() - 1, new Line(w, Tpcc.ITEMS + 1, 1));
        }
        return lines;
    }

    private Object takeFromStock(int w, int d, Line line) throws SQLException {
        List<Object> stock = row(STOCK_BY_DISTRICT.get(d - 1), line.supplier(), line.item());
        int quantity = (int) stock.get(0);
        check(quantity >= 10 && quantity <= 100);
        int left = quantity - line.quantity();
        writeOne(
                "UPDATE {stock} SET s_quantity = ?, s_ytd = s_ytd + ?, s_order_cnt = s_order_cnt + 1,"
                        + " s_remote_cnt = s_remote_cnt + ? WHERE s_w_id = ? AND s_i_id = ?",
                left >= 10 ? left : left + 91,
                line.quantity(),
                line.supplier() == w ? 0 : 1,
                line.supplier(),
                line.item());
        return stock.get(2);
    }

    private void payment(int w) throws SQLException {
        int d = between(1, DISTRICTS);
        boolean remote = between(1, 100) > 85;
        int cw = remote ? otherThan(w) : w;
        int cd = remote ? between(1, DISTRICTS) : d;
        BigDecimal amount = money(between(100, 500_000));
        List<Object> warehouse = row(
                "UPDATE {warehouse} SET w_ytd = w_ytd + ? WHERE w_id = ?"
                        + " RETURNING w_name, w_street_1, w_street_2, w_city, w_state, w_zip",
                amount,
                w);
        List<Object> district = row(
                "UPDATE {district} SET d_ytd = d_ytd + ? WHERE d_w_id = ? AND d_id = ?"
                        + " RETURNING d_name, d_street_1, d_street_2, d_city, d_state, d_zip",
                amount,
                w,
                d);
        int c = pickCustomer(cw, cd);
        List<Object> customer = row(
                "SELECT c_credit, c_middle, c_zip, c_first, c_last, c_street_1, c_street_2, c_city, c_state, c_phone,"
                        + " c_since, c_credit_lim, c_discount, c_balance FROM {customer}" + CUSTOMER + " FOR UPDATE",
                cw,
                cd,
                c);
        check(customer.get(1).equals("OE") && customer.get(2).toString().endsWith("11111"));
        String pay = "UPDATE {customer} SET c_balance = c_balance - ?, c_ytd_payment = c_ytd_payment + ?,"
                + " c_payment_cnt = c_payment_cnt + 1";
        if (customer.get(0).equals("BC")) {
            String note = c + " " + cd + " " + cw + " " + d + " " + w + " " + amount + " ";
            writeOne(pay + ", c_data = left(? || c_data, 500)" + CUSTOMER, amount, amount, note, cw, cd, c);
        } else {
            writeOne(pay + CUSTOMER, amount, amount, cw, cd, c);
        }
        String names = warehouse.get(0) + "    " + district.get(0);
        writeOne("INSERT INTO {history} VALUES (?, ?, ?, ?, ?, ?, ?, ?)", cw, cd, c, w, d, now(), amount, names);
    }

    /** Six times in ten by last name, and then the middle one by first name. */
    private int pickCustomer(int w, int d) throws SQLException {
        if (between(1, 100) > 60) {
            return Tpcc.customer(ThreadLocalRandom.current());
        }
        String name = Tpcc.nameToFind(ThreadLocalRandom.current());
        List<List<Object>> found = rows(
                "SELECT c_id, c_first, c_last FROM {customer} WHERE c_w_id = ? AND c_d_id = ? AND c_last = ?"
                        + " ORDER BY c_first",
                w,
                d,
                name);
        check(!found.isEmpty());
        String previous = "";
        for (List<Object> customer : found) {
            check(customer.get(2).equals(name) && previous.compareTo((String) customer.get(1)) <= 0);
            previous = (String) customer.get(1);
        }
        return (int) found.get((found.size() - 1) / 2).get(0);
    }

    private void orderStatus(int w) throws SQLException {
        int d = between(1, DISTRICTS);
        int c = pickCustomer(w, d);
        check(row("SELECT c_middle, c_first, c_last, c_balance FROM {customer}" + CUSTOMER, w, d, c)
                .get(0)
                .equals("OE"));
        List<Object> order = row(
                "SELECT o_id, o_ol_cnt, o_entry_d, o_carrier_id FROM {orders}"
                        + " WHERE o_w_id = ? AND o_d_id = ? AND o_c_id = ? ORDER BY o_id DESC LIMIT 1",
                w,
                d,
                c);
        List<List<Object>> lines = rows(
                "SELECT ol_i_id, ol_supply_w_id, ol_quantity, ol_amount, ol_delivery_d FROM {order_line}" + LINES,
                w,
                d,
                order.get(0));
        check(order.get(1).equals(lines.size()));
    }

    private void delivery(int w) throws SQLException {
        int carrier = between(1, 10);
        for (int d = 1; d <= DISTRICTS; d++) {
            List<List<Object>> oldest = rows(
                    "SELECT no_o_id FROM {new_order} WHERE no_w_id = ? AND no_d_id = ? ORDER BY no_o_id LIMIT 1"
                            + " FOR UPDATE",
                    w,
                    d);
            if (oldest.isEmpty()) {
                continue;
            }
            Object o = oldest.get(0).get(0);
            writeOne("DELETE FROM {new_order} WHERE no_w_id = ? AND no_d_id = ? AND no_o_id = ?", w, d, o);
            List<Object> order = row(
                    "UPDATE {orders} SET o_carrier_id = ?" + ORDER + " RETURNING o_c_id, o_ol_cnt", carrier, w, d, o);
            check(order.get(1).equals(update("UPDATE {order_line} SET ol_delivery_d = ?" + LINES, now(), w, d, o)));
            Object total = row("SELECT sum(ol_amount) FROM {order_line}" + LINES, w, d, o)
                    .get(0);
            writeOne(
                    "UPDATE {customer} SET c_balance = c_balance + ?, c_delivery_cnt = c_delivery_cnt + 1" + CUSTOMER,
                    total,
                    w,
                    d,
                    order.get(0));
        }
    }

    private void stockLevel(int w) throws SQLException {
        int d = between(1, DISTRICTS);
        int next = (int) row("SELECT d_next_o_id FROM {district} WHERE d_w_id = ? AND d_id = ?", w, d)
                .get(0);
        int threshold = between(10, 20);
        long low = (long) row(
                        "SELECT count(DISTINCT s_i_id) FROM {order_line}, {stock} WHERE ol_w_id = ? AND ol_d_id = ?"
                                + " AND ol_o_id >= ? AND ol_o_id < ? AND s_w_id = ? AND s_i_id = ol_i_id"
                                + " AND s_quantity < ?",
                        w,
                        d,
                        next - 20,
                        next,
                        w,
                        threshold)
                .get(0);
        // No quantity falls below 10, and about one in nine is below 20.
        check(low <= (threshold == 10 ? 0 : 100));
    }

    private void writeOne(String sql, Object... values) throws SQLException {
        check(update(sql, values) == 1);
    }

    private List<Object> row(String sql, Object... values) throws SQLException {
        List<List<Object>> rows = rows(sql, values);
        check(rows.size() == 1);
        return rows.get(0);
    }

    private List<List<Object>> rows(String sql, Object... values) throws SQLException {
        try (ResultSet result = bind(sql, values).executeQuery()) {
            int width = result.getMetaData().getColumnCount();
            List<List<Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<Object> row = new ArrayList<>(width);
                for (int column = 1; column <= width; column++) {
                    row.add(result.getObject(column));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    private int otherThan(int warehouse) {
        return warehouses == 1 ? warehouse : (warehouse + random(warehouses - 1)) % warehouses + 1;
    }

    private static int between(int low, int high) {
        return Tpcc.between(ThreadLocalRandom.current(), low, high);
    }

    private static LocalDateTime now() {
        return LocalDateTime.now(ZoneOffset.UTC);
    }
}
