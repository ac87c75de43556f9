package io.fedb.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.testkit.ChildProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A user's terminal: what one command exports, the next has. */
final class Shell {
    private final Path home;
    private final Path exports;
    private final Map<String, String> environment;

    Shell(Path home, Map<String, String> environment) throws IOException {
        this.home = home;
        this.environment = environment;
        exports = Files.createTempFile(home, "exports", ".sh");
    }

    /** Gives all that the commands printed. They must succeed. */
    String run(Path directory, String commands) throws IOException, InterruptedException {
        Process process = bash(directory, commands + "\nexport -p >'" + exports + "'")
                .redirectErrorStream(true)
                .start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as("%s%n%s", commands, output).isZero();
        return output;
    }

    /** For a command that goes on running. */
    ChildProcess start(Path directory, String command) throws IOException {
        return new ChildProcess(bash(directory, "exec " + command), Files.createTempFile(home, "output", ".log"));
    }

    private ProcessBuilder bash(Path directory, String commands) {
        ProcessBuilder builder = new ProcessBuilder(
                "bash", "-ec", "source \"$1\"; cd \"$2\"\n" + commands, "bash", "" + exports, "" + directory);
        builder.environment().keySet().removeIf(name -> name.equals("CLASSPATH") || name.startsWith("FEDB_"));
        builder.environment().putAll(environment);
        builder.environment().put("HOME", home.toString());
        return builder;
    }
}
