package io.fedb.packaging;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.methods;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import io.fedb.protocol.channel.Channel;
import io.fedb.protocol.channel.Handshake;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who may depend on whom. docs/architecture.md gives the reasons. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BoundariesTest {
    /** For each module's package, the others that it may use. */
    private static final Map<String, List<String>> MODULES = Map.ofEntries(
            Map.entry("protocol", List.of()),
            Map.entry("attestation", List.of("protocol")),
            Map.entry("sql", List.of("protocol")),
            Map.entry("enclave", List.of("protocol")),
            Map.entry("server", List.of("protocol", "attestation", "enclave")),
            Map.entry("jdbc", List.of("protocol", "attestation", "sql")),
            Map.entry("cli", List.of("protocol", "attestation", "sql", "enclave", "server", "jdbc")),
            Map.entry("flyway", List.of("jdbc")),
            Map.entry("hibernate", List.of("jdbc")),
            Map.entry("spring", List.of("attestation", "jdbc", "hibernate", "testkit")),
            Map.entry("testkit", List.of("cli")));

    private JavaClasses product;

    @BeforeAll
    void readClasses() {
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        String tests = Location.of(
                        getClass().getProtectionDomain().getCodeSource().getLocation())
                .asURI()
                .getPath();
        product = new ClassFileImporter()
                .withImportOption(location -> !location.contains(tests))
                .importPackages("io.fedb");
    }

    @Test
    void modulesUseOnlyThoseBelowThem() {
        assertThat(product.getPackage("io.fedb").getSubpackages())
                .extracting(JavaPackage::getRelativeName)
                .containsExactlyInAnyOrderElementsOf(MODULES.keySet());
        MODULES.forEach((module, used) -> requireUsesOnly("io.fedb.", module, used));
    }

    /** Any of these may also use the classes directly in its module's package. */
    @ParameterizedTest
    @CsvSource(delimiter = ':', textBlock = """
            sql     : syntax     :
            sql     : catalog    : syntax
            sql     : bind       : syntax catalog
            sql     : copy       : syntax catalog bind
            sql     : view       : syntax catalog bind
            sql     : plan       : syntax catalog bind
            sql     : ddl        : syntax catalog bind view plan
            jdbc    : key        :
            jdbc    : metrics    :
            jdbc    : pattern    :
            jdbc    : value      :
            jdbc    : liquibase  :
            jdbc    : session    : key metrics pattern value
            server  : checkpoint :
            server  : collection :
            server  : store      : checkpoint collection
            server  : session    : checkpoint collection store
            server  : embedded   : store session
            server  : net        : store session
            """)
    void packagesUseOnlyThoseBelowThem(String module, String part, String used) {
        requireUsesOnly("io.fedb." + module + ".", part, used == null ? List.of() : List.of(used.split(" ")));
    }

    /** In fedb-sql the top package has both the entry points and what all its parts share, so it is left out. */
    @Test
    void packagesFormNoCycle() {
        slices().matching("io.fedb.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(resideInAPackage("io.fedb.sql"), alwaysTrue())
                .check(product);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ':', textBlock = """
            io.netty..            : io.fedb.server.net
            org.hibernate..       : io.fedb.hibernate io.fedb.spring..
            org.springframework.. : io.fedb.spring..
            org.flywaydb..        : io.fedb.flyway
            liquibase..           : io.fedb.jdbc.liquibase
            picocli..             : io.fedb.cli
            io.fedb.jdbc.key..    : io.fedb.jdbc.. io.fedb.cli
            io.fedb.testkit..     : io.fedb.testkit io.fedb.spring.test
            """)
    void staysInItsPackages(String confined, String users) {
        noClasses()
                .that(resideOutsideOfPackages(users.split(" ")))
                .should()
                .dependOnClassesThat(resideInAPackage(confined))
                .check(product);
    }

    @Test
    void thePlannerDoesNoInputOrOutput() {
        noClasses()
                .that(resideInAPackage("io.fedb.sql.."))
                .should()
                .dependOnClassesThat(resideInAnyPackage(
                                "java.io",
                                "java.net..",
                                "java.nio.file..",
                                "java.nio.channels..",
                                "java.sql",
                                "org.postgresql..")
                        .and(not(belongToAnyOf(ByteArrayOutputStream.class)))
                        .or(belongToAnyOf(System.Logger.class)))
                .orShould(ACCESS_STANDARD_STREAMS)
                .check(product);
    }

    /** The module rule keeps the master keys from it. This keeps it from the other end of the channel too. */
    @Test
    void theServerHasNoCipherOfItsOwn() {
        noClasses()
                .that(resideInAnyPackage("io.fedb.server..", "io.fedb.enclave"))
                .should()
                .dependOnClassesThat(resideInAnyPackage("javax.crypto..", "org.bouncycastle..")
                        .or(belongToAnyOf(Channel.class, Handshake.class)))
                .check(product);
    }

    @Test
    void nativeCodeIsReachedFromOnePackage() {
        methods()
                .that()
                .haveModifier(JavaModifier.NATIVE)
                .should()
                .beDeclaredInClassesThat(resideInAPackage("io.fedb.enclave"))
                .check(product);
        noClasses()
                .that()
                .doNotHaveFullyQualifiedName("io.fedb.enclave.NativeLibrary")
                .should()
                .callMethod(System.class, "load", String.class)
                .orShould()
                .callMethod(System.class, "loadLibrary", String.class)
                .check(product);
    }

    /** Of the packages directly beneath the parent, the one named uses only itself and those listed. */
    private void requireUsesOnly(String parent, String name, List<String> used) {
        List<String> allowed = new ArrayList<>(List.of(parent + name + ".."));
        used.forEach(other -> allowed.add(parent + other + ".."));
        noClasses()
                .that(resideInAPackage(parent + name + ".."))
                .should()
                .dependOnClassesThat(
                        resideInAPackage(parent + "*..").and(resideOutsideOfPackages(allowed.toArray(String[]::new))))
                .check(product);
    }
}
