package io.fedb.sql.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.sql.Database;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Versions that the tests' PostgreSQL does not have. */
class CollationLibraryTest {
    @ParameterizedTest
    @CsvSource({"2.28,1", "2.42,1", "2.27,", "2.43,", "2.26-59.amzn2,", "43.0,", "'1539.5,1539.5',", ","})
    void matchesOnlyTheKnownVersionsOfGlibc(String version, Integer option) {
        CollationLibrary library = CollationLibrary.libc(new Answers(version, List.of()));
        assertThat(library.option()).isEqualTo(option);
        assertThat(library.description()).contains(version == null ? "unknown" : version);
    }

    @ParameterizedTest
    @CsvSource({"153.120,f,t,72", "153.120,t,t,", "153.128,t,t,76", "153.128,t,f,", "153.14,f,t,67", "153.88,f,t,"})
    void matchesOnlyTheKnownDataOfIcu(String version, String oneApostrophe, String hanByRadical, Integer option) {
        CollationLibrary library = CollationLibrary.icu(new Answers(version, List.of(oneApostrophe, hanByRadical)));
        assertThat(library.option()).isEqualTo(option);
        assertThat(library.description()).contains(version);
    }

    private record Answers(String version, List<String> traits) implements Database {
        @Override
        public List<List<String>> query(String sql, String... parameters) {
            return List.of(sql.contains("version") ? Arrays.asList(version) : traits);
        }

        @Override
        public Description describe(String sql, List<Integer> parameterTypes) {
            throw new UnsupportedOperationException();
        }
    }
}
