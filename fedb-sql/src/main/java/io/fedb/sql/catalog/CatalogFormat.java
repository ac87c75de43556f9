package io.fedb.sql.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.sql.catalog.Catalog.CaseRule;
import io.fedb.sql.catalog.Catalog.Check;
import io.fedb.sql.catalog.Catalog.Collation;
import io.fedb.sql.catalog.Catalog.Column;
import io.fedb.sql.catalog.Catalog.KeyKind;
import io.fedb.sql.catalog.Catalog.Order;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.catalog.Catalog.TableName;
import io.fedb.sql.catalog.Catalog.View;
import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The catalog as bytes, before sealing. They hold the literals of DEFAULTs and CHECKs. See docs/formats.md. */
public final class CatalogFormat {
    private static final int VERSION = 3;

    /** Stored by position here, so that the enum's order is free to change. */
    private static final List<CaseRule> CASE_RULES =
            List.of(CaseRule.UNKNOWN, CaseRule.ASCII, CaseRule.UNICODE, CaseRule.ICU_ROOT);

    private static final List<Order> ORDERS =
            List.of(Order.UNKNOWN, Order.CODE_POINT, Order.LIBC_EN_US, Order.ICU_ROOT);

    private static final List<KeyKind> KEY_KINDS = List.of(KeyKind.UNIQUE, KeyKind.NULLS_NOT_DISTINCT, KeyKind.PRIMARY);

    private CatalogFormat() {}

    public static byte[] encode(Catalog catalog) {
        Writer writer = new Writer();
        writer.catalog(catalog);
        return writer.out.toByteArray();
    }

    public static Catalog decode(byte[] bytes) {
        try {
            ByteBuffer in = ByteBuffer.wrap(bytes);
            return new Reader(in, in.getInt()).catalog();
        } catch (BufferUnderflowException e) {
            throw new FedbException("XX001", "the catalog of confidential columns is cut short", e);
        }
    }

    private static final class Writer {
        private final ByteArrayOutputStream out = new ByteArrayOutputStream();

        void catalog(Catalog catalog) {
            number(VERSION);
            out.writeBytes(
                    ByteBuffer.allocate(Long.BYTES).putLong(catalog.version()).array());
            list(catalog.tables(), this::table);
            list(catalog.views(), this::view);
        }

        private void view(View view) {
            text(view.schema());
            text(view.name());
            list(view.columns(), this::text);
            text(view.sql());
            list(view.confidential(), this::text);
            list(view.options(), this::text);
        }

        private void table(Table table) {
            text(table.schema());
            text(table.name());
            list(table.columns(), this::column);
            list(table.keys(), this::key);
            list(table.checks(), this::check);
            TableName parent = table.parent();
            text(parent == null ? "" : parent.schema());
            text(parent == null ? "" : parent.name());
            list(table.layout().columns(), this::text);
            list(table.layout().generated(), this::text);
        }

        private void column(Column column) {
            text(column.name());
            number(column.partition());
            number(column.type().oid());
            number(column.typeModifier());
            text(column.collation().name());
            out.write(ORDERS.indexOf(column.collation().order()));
            out.write(CASE_RULES.indexOf(column.collation().caseRule()));
            text(column.defaultSql() == null ? "" : column.defaultSql());
            text(column.companion() == null ? "" : column.companion());
        }

        private void key(Catalog.Key key) {
            text(key.name());
            number(key.id());
            list(key.columns(), this::text);
            text(key.tagColumn());
            list(key.parts(), this::text);
            text(key.predicate() == null ? "" : key.predicate());
            out.write(KEY_KINDS.indexOf(key.kind()));
            list(key.routing(), this::text);
        }

        private void check(Check check) {
            text(check.name());
            text(check.sql());
            text(check.valid() ? "" : "not valid");
        }

        private <T> void list(List<T> items, Consumer<T> item) {
            number(items.size());
            items.forEach(item);
        }

        private void text(String text) {
            byte[] utf8 = text.getBytes(UTF_8);
            number(utf8.length);
            out.writeBytes(utf8);
        }

        private void number(int number) {
            out.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(number).array());
        }
    }

    private record Reader(ByteBuffer in, int format) {
        Catalog catalog() {
            if (format < 1 || format > VERSION) {
                throw FedbException.unsupported("the catalog of confidential columns has format " + format
                        + ", but this driver reads only up to format " + VERSION + "; upgrade the driver");
            }
            Catalog catalog = new Catalog(in.getLong(), list(this::table), format == 1 ? List.of() : list(this::view));
            if (in.hasRemaining()) {
                throw damaged();
            }
            return catalog;
        }

        private Table table() {
            return new Table(
                    text(),
                    text(),
                    list(this::column),
                    list(this::key),
                    list(() -> new Check(text(), text(), format == 1 || text().isEmpty())),
                    format == 1 ? null : parent(),
                    format == 1 ? Layout.UNKNOWN : new Layout(list(this::text), list(this::text)));
        }

        private @Nullable TableName parent() {
            TableName parent = new TableName(text(), text());
            return parent.name().isEmpty() ? null : parent;
        }

        private View view() {
            return new View(text(), text(), list(this::text), text(), list(this::text), list(this::text));
        }

        private Column column() {
            String name = text();
            int partition = in.getInt();
            Type type = Type.ofOid(in.getInt());
            if (type == null) {
                throw damaged();
            }
            int typeModifier = in.getInt();
            Collation collation =
                    new Collation(text(), ORDERS.get(choice(ORDERS.size())), CASE_RULES.get(choice(CASE_RULES.size())));
            return new Column(
                    name, partition, type, typeModifier, collation, optionalText(), format < 3 ? null : optionalText());
        }

        private Catalog.Key key() {
            return format == 1
                    ? new Catalog.Key(text(), in.getInt(), list(this::text), text())
                    : new Catalog.Key(
                            text(),
                            in.getInt(),
                            list(this::text),
                            text(),
                            list(this::text),
                            optionalText(),
                            KEY_KINDS.get(choice(KEY_KINDS.size())),
                            list(this::text));
        }

        private @Nullable String optionalText() {
            String text = text();
            return text.isEmpty() ? null : text;
        }

        private <T> List<T> list(Supplier<T> item) {
            List<T> items = new ArrayList<>();
            for (int left = count(); left > 0; left--) {
                items.add(item.get());
            }
            return List.copyOf(items);
        }

        private String text() {
            byte[] utf8 = new byte[count()];
            in.get(utf8);
            return new String(utf8, UTF_8);
        }

        private int count() {
            int count = in.getInt();
            if (count < 0 || count > in.remaining()) {
                throw damaged();
            }
            return count;
        }

        private int choice(int choices) {
            int choice = in.get();
            if (choice < 0 || choice >= choices) {
                throw damaged();
            }
            return choice;
        }

        private static FedbException damaged() {
            return new FedbException("XX001", "the catalog of confidential columns is damaged");
        }
    }
}
