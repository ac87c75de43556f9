package io.fedb.bench;

import static io.fedb.bench.Patients.money;
import static io.fedb.bench.Tpcc.CUSTOMERS;
import static io.fedb.bench.Tpcc.DISTRICTS;
import static io.fedb.bench.Tpcc.FIRST_NEW_ORDER;
import static io.fedb.bench.Tpcc.ITEMS;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Creates and fills TPC-C's tables for one side, as clauses 1.3 and 4.3 describe. Each side gets the same rows. */
final class TpccLoader {
    private static final String ADDRESS =
            "#_street_1 varchar(20) DATA, #_street_2 varchar(20) DATA, #_city varchar(20) DATA, #_state char(2) DATA,"
                    + " #_zip char(9) DATA";
    private static final String LOADED = "2020-01-01 00:00:00";
    private static final String NULL = "\\N";
    private static final String LETTERS = new Random(3)
            .ints(1 << 16, 'a', 'z' + 1)
            .mapToObj(Character::toString)
            .collect(Collectors.joining());

    private interface InDistrict {
        Stream<String> lines(int warehouse, int district);
    }

    private final Connection connection;
    private final Side side;
    private final TpccProtection protection;
    private final int warehouses;
    private final SplittableRandom random = new SplittableRandom(4);

    TpccLoader(Connection connection, Side side, TpccProtection protection, int warehouses) {
        this.connection = connection;
        this.side = side;
        this.protection = protection;
        this.warehouses = warehouses;
    }

    void load() throws SQLException {
        loadCustomers();
        if (protection == TpccProtection.ALL || !side.isConfidential()) {
            loadStock();
            loadPlaces();
            loadOrders();
        }
    }

    private void loadCustomers() throws SQLException {
        String columns = """
                c_w_id int, c_d_id int, c_id int, c_first varchar(16) CONFIDENTIAL, c_middle char(2) CONFIDENTIAL,
                c_last varchar(16) CONFIDENTIAL, %s, c_phone char(16) DATA, c_since timestamp DATA, c_credit char(2) DATA,
                c_credit_lim numeric(12,2) DATA, c_discount numeric(4,4) DATA, c_balance numeric(12,2) DATA,
                c_ytd_payment numeric(12,2) DATA, c_payment_cnt int DATA, c_delivery_cnt int DATA, c_data varchar(500) DATA""".formatted(ADDRESS.replace('#', 'c').replace("DATA", "CONFIDENTIAL"));
        table(
                "customer",
                "c_w_id, c_d_id, c_id",
                columns,
                inDistricts((w, d) -> upTo(CUSTOMERS, c -> customer(w, d, c))));
        execute("CREATE INDEX ON {customer} (c_w_id, c_d_id, c_last, c_first)");
    }

    private String customer(int w, int d, int c) {
        String name = line(text(8, 16), "OE", Tpcc.nameToLoad(random, c));
        String contact = line(address(), random.nextLong(1_000_000_000_000_000L, 10_000_000_000_000_000L), LOADED);
        String credit = line(between(1, 10) == 1 ? "BC" : "GC", 50_000, rate(5000));
        return line(w, d, c, name, contact, credit, -10, 10, 1, 0, text(300, 500));
    }

    private void loadStock() throws SQLException {
        table(
                "item",
                "i_id",
                "i_id int, i_im_id int DATA, i_name varchar(24) DATA, i_price numeric(5,2) DATA,"
                        + " i_data varchar(50) DATA",
                upTo(ITEMS, i -> line(i, between(1, 10_000), text(14, 24), money(Tpcc.price(i)), brand())));
        String notes = upTo(DISTRICTS, "s_dist_%02d char(24) DATA"::formatted).collect(Collectors.joining(", "));
        table(
                "stock",
                "s_w_id, s_i_id",
                "s_w_id int, s_i_id int, s_quantity int DATA, " + notes + ", s_ytd int DATA, s_order_cnt int DATA,"
                        + " s_remote_cnt int DATA, s_data varchar(50) DATA",
                inWarehouses(w -> upTo(ITEMS, i -> line(w, i, between(10, 100), notes(), 0, 0, 0, brand()))));
    }

    private void loadPlaces() throws SQLException {
        String place = "#_name varchar(10) DATA, " + ADDRESS + ", #_tax numeric(4,4) DATA, #_ytd numeric(12,2) DATA";
        table(
                "warehouse",
                "w_id",
                "w_id int, " + place.replace('#', 'w'),
                upTo(warehouses, w -> line(w, text(6, 10), address(), rate(2000), 300_000)));
        table(
                "district",
                "d_w_id, d_id",
                "d_w_id int, d_id int, " + place.replace('#', 'd') + ", d_next_o_id int DATA",
                inDistricts(
                        (w, d) -> Stream.of(line(w, d, text(6, 10), address(), rate(2000), 30_000, CUSTOMERS + 1))));
        table(
                "history",
                "",
                "h_c_w_id int, h_c_d_id int, h_c_id int, h_w_id int, h_d_id int, h_date timestamp DATA,"
                        + " h_amount numeric(6,2) DATA, h_data varchar(24) DATA",
                inDistricts((w, d) -> upTo(CUSTOMERS, c -> line(w, d, c, w, d, LOADED, 10, text(12, 24)))));
    }

    private void loadOrders() throws SQLException {
        table(
                "orders",
                "o_w_id, o_d_id, o_id",
                "o_w_id int, o_d_id int, o_id int, o_c_id int, o_entry_d timestamp DATA, o_carrier_id int DATA,"
                        + " o_ol_cnt int DATA, o_all_local int DATA",
                inDistricts((w, d) -> upTo(CUSTOMERS, o -> order(w, d, o))));
        execute("CREATE INDEX ON {orders} (o_w_id, o_d_id, o_c_id, o_id)");
        table(
                "new_order",
                "no_w_id, no_d_id, no_o_id",
                "no_w_id int, no_d_id int, no_o_id int",
                inDistricts((w, d) -> upTo(CUSTOMERS, o -> line(w, d, o)).skip(FIRST_NEW_ORDER - 1)));
        table(
                "order_line",
                "ol_w_id, ol_d_id, ol_o_id, ol_number",
                "ol_w_id int, ol_d_id int, ol_o_id int, ol_number int, ol_i_id int, ol_supply_w_id int,"
                        + " ol_delivery_d timestamp DATA, ol_quantity int DATA, ol_amount numeric(6,2) DATA,"
                        + " ol_dist_info char(24) DATA",
                inDistricts((w, d) -> IntStream.rangeClosed(1, CUSTOMERS)
                        .boxed()
                        .flatMap(o -> upTo(lineCount(w, d, o), number -> orderLine(w, d, o, number)))));
    }

    private String order(int w, int d, int o) {
        int customer = (o * 1_237 + 97 * w + d) % CUSTOMERS + 1;
        return line(w, d, o, customer, LOADED, o < FIRST_NEW_ORDER ? between(1, 10) : NULL, lineCount(w, d, o), 1);
    }

    private String orderLine(int w, int d, int o, int number) {
        boolean delivered = o < FIRST_NEW_ORDER;
        BigDecimal amount = money(delivered ? 0 : between(1, 999_999));
        return line(w, d, o, number, between(1, ITEMS), w, delivered ? LOADED : NULL, 5, amount, text(24, 24));
    }

    private static int lineCount(int w, int d, int o) {
        return Tpcc.between(new SplittableRandom(((long) w * DISTRICTS + d) * CUSTOMERS + o), 5, 15);
    }

    private void table(String name, String key, String columns, Stream<String> lines) throws SQLException {
        Tables.create(connection, translate("{" + name + "}"), translate(columns), lines);
        if (!key.isEmpty()) {
            execute("ALTER TABLE {" + name + "} ADD PRIMARY KEY (" + key + ")");
        }
    }

    private void execute(String sql) throws SQLException {
        Deployment.execute(connection, translate(sql));
    }

    private String translate(String sql) {
        return side.sql(protection.sql(sql));
    }

    private Stream<String> inWarehouses(IntFunction<Stream<String>> lines) {
        return IntStream.rangeClosed(1, warehouses).boxed().flatMap(lines::apply);
    }

    private Stream<String> inDistricts(InDistrict each) {
        return inWarehouses(w -> IntStream.rangeClosed(1, DISTRICTS).boxed().flatMap(d -> each.lines(w, d)));
    }

    private static Stream<String> upTo(int last, IntFunction<String> line) {
        return IntStream.rangeClosed(1, last).mapToObj(line);
    }

    private static String line(Object... fields) {
        StringJoiner line = new StringJoiner("\t");
        for (Object field : fields) {
            line.add(field.toString());
        }
        return line.toString();
    }

    private String notes() {
        return upTo(DISTRICTS, d -> text(24, 24)).collect(Collectors.joining("\t"));
    }

    private String address() {
        return line(text(10, 20), text(10, 20), text(10, 20), text(2, 2), between(1000, 9999) + "11111");
    }

    private String brand() {
        return between(1, 10) == 1 ? text(9, 21) + "ORIGINAL" + text(9, 21) : text(26, 50);
    }

    private BigDecimal rate(int most) {
        return BigDecimal.valueOf(between(0, most), 4);
    }

    private String text(int shortest, int longest) {
        int start = random.nextInt(LETTERS.length() - longest);
        return LETTERS.substring(start, start + between(shortest, longest));
    }

    private int between(int low, int high) {
        return Tpcc.between(random, low, high);
    }
}
