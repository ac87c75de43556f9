package io.fedb.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.cli.Fedb;
import io.fedb.testkit.LocalFedb;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.stream.Stream;

/** A run of the fedb command in this JVM. */
record Ran(int exit, String output) {
    static Ran fedb(Object... arguments) {
        StringWriter output = new StringWriter();
        int exit = Fedb.run(
                new PrintWriter(output),
                Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new Ran(exit, output.toString());
    }

    /** A command that takes {@code --database}, on the shared PostgreSQL. */
    static Ran on(LocalFedb fedb, String command, Object... more) {
        return fedb(Stream.concat(
                        Stream.of(command, "--database", Shared.postgres().uri(fedb.database())), Stream.of(more))
                .toArray());
    }

    static void confirmRestore(String uri, LocalFedb keyHolder) {
        fedb("confirm-restore", "--database", uri, "--key", keyHolder.keyFile()).exitedWith(0);
    }

    /** Asserts the exit code and that there is no stack trace, and gives the output. */
    String exitedWith(int expected) {
        assertThat(exit).as(output).isEqualTo(expected);
        assertThat(output).doesNotContain("\tat ");
        return output;
    }
}
