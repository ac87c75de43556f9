package io.fedb.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A process that appends both of its output streams to a file. Closing it is {@code kill -9}. */
public final class ChildProcess implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final int POLL_MILLIS = 20;

    private final Process process;
    private final Path file;
    private final int outputStart;

    public ChildProcess(ProcessBuilder builder, Path file) throws IOException {
        this.file = file;
        outputStart = Files.exists(file) ? Math.toIntExact(Files.size(file)) : 0;
        process = builder.redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(file.toFile()))
                .start();
    }

    /** Starts a JVM on this one's class path. The arguments are JVM options, the main class, then its arguments. */
    public static ChildProcess java(Path outputFile, List<String> arguments) throws IOException {
        return java(outputFile, Map.of(), arguments);
    }

    /** Likewise, with further environment variables. */
    public static ChildProcess java(Path outputFile, Map<String, String> environment, List<String> arguments)
            throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("--enable-native-access=ALL-UNNAMED");
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().putAll(environment);
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        return new ChildProcess(builder, outputFile);
    }

    /** What this process has printed so far. */
    public String output() throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        return new String(bytes, outputStart, bytes.length - outputStart, UTF_8);
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public long pid() {
        return process.pid();
    }

    /** Sends a signal, such as {@code STOP} or {@code CONT}. */
    public void signal(String name) throws IOException {
        new ChildProcess(new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid()), file).awaitSuccess();
    }

    /** Waits until the output has a match. Fails, with the output, if the process ends first. */
    public Matcher awaitOutput(Pattern pattern) throws IOException {
        long start = System.nanoTime();
        while (true) {
            boolean alive = isAlive();
            Matcher matcher = pattern.matcher(output());
            if (matcher.find()) {
                return matcher;
            }
            if (!alive) {
                throw failure("exited with status " + process.exitValue());
            }
            pause(start);
        }
    }

    /** Waits for the process to end, and gives its status. */
    public int awaitExit() throws IOException {
        long start = System.nanoTime();
        while (isAlive()) {
            pause(start);
        }
        return process.exitValue();
    }

    /** Waits for the process to end. Fails, with the output, unless its status is 0. */
    public void awaitSuccess() throws IOException {
        int status = awaitExit();
        if (status != 0) {
            throw failure("exited with status " + status);
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private void pause(long start) throws IOException {
        if (System.nanoTime() - start > PATIENCE.toNanos()) {
            close();
            throw failure("was killed after " + PATIENCE.toSeconds() + " s");
        }
        try {
            Thread.sleep(POLL_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for process " + pid());
        }
    }

    private IOException failure(String what) throws IOException {
        return new IOException("Process " + pid() + " " + what + ". Its output:\n" + output());
    }
}
