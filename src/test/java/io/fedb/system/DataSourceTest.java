package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.fedb.attestation.Policy;
import io.fedb.jdbc.FedbDataSource;
import io.fedb.jdbc.FedbDriver;
import io.fedb.jdbc.FedbXADataSource;
import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.beans.Introspector;
import java.beans.PropertyDescriptor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import javax.naming.spi.NamingManager;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.postgresql.PGProperty;

class DataSourceTest {
    @ParameterizedTest
    @EnumSource
    void survivesSerializationAndJndi(Route route) throws Exception {
        FedbDataSource source = new FedbDataSource();
        source.setUrl(route.url() + "&largeObjects=true");
        source.setApplicationName("a & b");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(source);
        }
        Object read = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        Object lookedUp = NamingManager.getObjectInstance(source.getReference(), null, null, null);

        for (Object copy : List.of(read, lookedUp)) {
            assertThat(((FedbDataSource) copy).getUrl()).isEqualTo(source.getUrl());
            try (Connection connection = ((DataSource) copy).getConnection()) {
                assertThat(FedbDriver.confidentialColumns(connection)).isNotNull();
                assertThat(row(connection, "SHOW application_name")).isEqualTo("a & b");
            }
        }
    }

    @Test
    @SoftwareMode
    void aPoolSetsItUpAsABean() throws SQLException {
        LocalFedb fedb = Shared.embedded();
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setDataSourceClassName(FedbDataSource.class.getName());
            pool.setMaximumPoolSize(1);
            Map.of(
                            "serverName",
                            LocalPostgres.HOST,
                            "portNumber",
                            "" + Shared.postgres().port(),
                            "databaseName",
                            fedb.database(),
                            "user",
                            LocalPostgres.USER,
                            "password",
                            Shared.postgres().password(),
                            "embedded",
                            "true",
                            "keyFile",
                            fedb.keyFile().toString())
                    .forEach(pool::addDataSourceProperty);
            try (Connection connection = pool.getConnection();
                    PreparedStatement insert = connection.prepareStatement("INSERT INTO beans VALUES (?)")) {
                execute(connection, "CREATE TABLE beans (word text CONFIDENTIAL UNIQUE)");
                for (int i = 0; i < 2; i++) {
                    Sql.bind(insert, "unspeakable").addBatch();
                }
                assertThat((Throwable) assertFails("23505", insert::executeBatch))
                        .hasMessageNotContaining("unspeakable");
            }
        }
    }

    /** Spring Boot's binder passes over a property that has no setter, which would turn a check off unnoticed. */
    @Test
    void everyPropertyOfTheDriverHasASetter() throws Exception {
        Stream<String> own = Stream.of(new FedbDriver().getPropertyInfo("jdbc:fedb://host/db", new Properties()))
                .map(property -> property.name)
                .filter(name -> PGProperty.forName(name) == null);
        assertThat(Introspector.getBeanInfo(FedbXADataSource.class).getPropertyDescriptors())
                .filteredOn(property -> property.getWriteMethod() != null)
                .extracting(PropertyDescriptor::getName)
                .containsAll(
                        Stream.concat(own, Policy.PROPERTIES.keySet().stream()).toList());
    }

    @Test
    void itsUrlHoldsNoSecretAndIsAlwaysFedbs() {
        FedbDataSource source = new FedbDataSource();
        source.setUrl("jdbc:fedb://a:1,b:2/db?password=hunter2&keyFile=/my%20key");
        source.setKeyPassphrase("hunter2");
        assertThat(source.getUrl()).isEqualTo("jdbc:fedb://a:1,b:2/db?logServerErrorDetail=false&keyFile=%2Fmy+key");
        assertThatThrownBy(() -> source.setUrl("jdbc:postgresql://a/db?password=hunter2"))
                .hasMessageContaining("jdbc:fedb:")
                .hasMessageNotContaining("hunter2");
    }
}
