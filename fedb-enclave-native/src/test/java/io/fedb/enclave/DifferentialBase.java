package io.fedb.enclave;

import io.fedb.protocol.Type;
import java.io.IOException;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** A PostgreSQL and an enclave to compare. */
abstract class DifferentialBase {
    static final Set<Type> TYPES = EnumSet.range(Type.BOOLEAN, Type.TIMESTAMPTZ);
    static final Set<Type> NUMBERS = EnumSet.range(Type.SMALLINT, Type.NUMERIC);
    static final Set<Type> TEXTS = EnumSet.range(Type.CHAR, Type.TEXT);

    static Oracle oracle;
    static Enclave enclave;
    static Client client;

    @BeforeAll
    static void start() throws IOException, SQLException {
        oracle = new Oracle();
        enclave = Client.start(0);
        client = Client.of(enclave);
    }

    @AfterAll
    static void stop() throws IOException, SQLException {
        enclave.close();
        oracle.close();
    }

    static Set<Type> allTypes() {
        return TYPES;
    }

    static Set<Type> numbers() {
        return NUMBERS;
    }
}
