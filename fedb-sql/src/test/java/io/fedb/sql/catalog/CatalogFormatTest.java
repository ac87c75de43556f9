package io.fedb.sql.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.sql.catalog.Catalog.CaseRule;
import io.fedb.sql.catalog.Catalog.Check;
import io.fedb.sql.catalog.Catalog.Collation;
import io.fedb.sql.catalog.Catalog.Column;
import io.fedb.sql.catalog.Catalog.Table;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class CatalogFormatTest {
    private static final Catalog CATALOG = new Catalog(
            7,
            List.of(new Table(
                    "s",
                    "é",
                    List.of(
                            new Column("a", 1, Type.VARCHAR, 14, new Collation("C", true, CaseRule.ASCII), "'x'"),
                            new Column("b", 2, Type.DATE, -1, new Collation("", false, CaseRule.UNKNOWN), null)),
                    List.of(new Catalog.Key("k", 3, List.of("a", "p"), "t")),
                    List.of(new Check("c", "a>p")))));

    /** Databases hold these bytes, so they must stay readable. */
    private static final byte[] VERSION_1 = HexFormat.of().parseHex("""
            00000001 0000000000000007 00000001 0000000173 00000002c3a9
            00000002
            0000000161 00000001 00000413 0000000e 0000000143 01 01 00000003277827
            0000000162 00000002 0000043a ffffffff 00000000 00 00 00000000
            00000001 000000016b 00000003 00000002 0000000161 0000000170 0000000174
            00000001 0000000163 00000003613e70""".replaceAll("\\s", ""));

    private static final Catalog EXTENDED = new Catalog(
            7,
            List.of(new Table(
                    "s",
                    "t",
                    List.of(),
                    List.of(new Catalog.Key(
                            "k",
                            3,
                            List.of("a"),
                            "t",
                            List.of("-a"),
                            "a>0",
                            Catalog.KeyKind.NULLS_NOT_DISTINCT,
                            List.of("p"))),
                    List.of(),
                    new Catalog.TableName("s", "u"),
                    new Layout(List.of("a", "p"), List.of("p")))),
            List.of(new Catalog.View("s", "v", List.of("a"), "TABLE t", List.of("s"), List.of("o"))));

    private static final byte[] VERSION_2 = HexFormat.of().parseHex("""
            00000002 0000000000000007 00000001 0000000173 0000000174 00000000
            00000001 000000016b 00000003 00000001 0000000161 0000000174
            00000001 000000022d61 00000003613e30 01 00000001 0000000170
            00000000 0000000173 0000000175 00000002 0000000161 0000000170 00000001 0000000170
            00000001 0000000173 0000000176 00000001 0000000161 000000075441424c452074
            00000001 0000000173 00000001 000000016f""".replaceAll("\\s", ""));

    private static final Catalog OPTIONAL = new Catalog(
            7,
            List.of(new Table(
                    "s",
                    "t",
                    List.of(new Column("b", 2, Type.DATE, -1, new Collation("", false, CaseRule.UNKNOWN), null, "c")),
                    List.of(),
                    List.of())));

    private static final byte[] VERSION_3 = HexFormat.of().parseHex("""
            00000003 0000000000000007 00000001 0000000173 0000000174
            00000001 0000000162 00000002 0000043a ffffffff 00000000 00 00 00000000 0000000163
            00000000 00000000 00000000 00000000 00000000 00000000
            00000000""".replaceAll("\\s", ""));

    @Test
    void keepsTheDocumentedLayout() {
        assertThat(CatalogFormat.encode(OPTIONAL)).isEqualTo(VERSION_3);
        assertThat(CatalogFormat.decode(VERSION_3)).isEqualTo(OPTIONAL);
        assertThat(CatalogFormat.decode(CatalogFormat.encode(EXTENDED))).isEqualTo(EXTENDED);
        assertThat(CatalogFormat.decode(CatalogFormat.encode(CATALOG))).isEqualTo(CATALOG);
    }

    @Test
    void readsEarlierFormats() {
        assertThat(CatalogFormat.decode(VERSION_2)).isEqualTo(EXTENDED);
        assertThat(CatalogFormat.decode(VERSION_1)).isEqualTo(CATALOG);
    }

    @Test
    void refusesAnUnknownVersion() {
        byte[] newer = VERSION_1.clone();
        newer[3] = 4;
        assertThatThrownBy(() -> CatalogFormat.decode(newer))
                .isInstanceOf(FedbException.class)
                .hasMessageContaining("format 4");
    }

    @Test
    void refusesAnyOtherLength() {
        for (int length = 0; length < VERSION_1.length + 4; length++) {
            byte[] resized = Arrays.copyOf(VERSION_1, length);
            if (length != VERSION_1.length) {
                assertThatThrownBy(() -> CatalogFormat.decode(resized))
                        .hasFieldOrPropertyWithValue("sqlState", "XX001");
            }
        }
    }

    @Test
    void printsNoLiteral() {
        assertThat(CATALOG.toString()).doesNotContain("'x'", "a>p");
        assertThat(EXTENDED.toString()).doesNotContain("-a", "a>0", "TABLE t");
    }
}
