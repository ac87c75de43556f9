package io.fedb.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.cli.Fedb;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs {@code fedb keys} in this JVM, on one database and with one key file. */
record KeyHolder(String uri, Path key) {
    /** A command in progress. */
    record Running(Background<Integer> exit, StringWriter output) {
        Running awaitOutput(String text) throws Exception {
            Sql.await("the command says " + text, () -> {
                boolean ended = exit.isDone();
                boolean said = output.toString().contains(text);
                assertThat(said || !ended).as("%s has %s", output, text).isTrue();
                return said;
            });
            return this;
        }

        String succeed() throws Exception {
            assertThat(exit.join()).as("%s", output).isZero();
            return output.toString();
        }

        String fail() throws Exception {
            assertThat(exit.join()).as("%s", output).isNotZero();
            return output.toString();
        }
    }

    KeyHolder with(Path other) {
        return new KeyHolder(uri, other);
    }

    Running start(String command) {
        List<String> arguments = new ArrayList<>(List.of(("keys " + command).split(" ")));
        arguments.addAll(List.of("--database", uri, "--key", key.toString()));
        StringWriter output = new StringWriter();
        return new Running(
                new Background<>(() -> Fedb.run(new PrintWriter(output, true), arguments.toArray(String[]::new))),
                output);
    }

    String run(String command) throws Exception {
        return start(command).succeed();
    }

    void assertRefused(String command, String reason) throws Exception {
        assertThat(start(command).fail()).contains(reason);
    }
}
