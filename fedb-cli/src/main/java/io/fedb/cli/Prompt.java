package io.fedb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.impl.DefaultParser;
import org.jline.reader.impl.completer.StringsCompleter;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;
import org.jspecify.annotations.Nullable;

/** Lines from a terminal, with JLine's editing. Ctrl-C throws its UserInterruptException. */
final class Prompt implements Lines {
    private final Terminal terminal;
    private final LineReader reader;

    /** A paste comes in one piece. */
    private final Queue<String> pasted = new ArrayDeque<>();

    private int number;

    /** Statements hold secrets, so their history stays in memory unless a file is named. */
    Prompt(@Nullable Path history, Collection<String> names, Runnable onInterrupt) throws IOException {
        if (history != null && !Files.exists(history)) {
            PrivateFiles.write(history, "");
        }
        terminal = TerminalBuilder.builder()
                .system(true)
                .dumb(true)
                .encoding(UTF_8)
                // Newer JDKs set these from the locale, and JLine prefers them.
                .stdinEncoding(UTF_8)
                .stdoutEncoding(UTF_8)
                .stderrEncoding(UTF_8)
                .build();
        if (terminal.getSize().getColumns() == 0) {
            // As in a container that was started without one. JLine would show nothing.
            terminal.setSize(new Size(80, 24));
        }
        terminal.handle(Terminal.Signal.INT, signal -> onInterrupt.run());
        LineReaderBuilder builder = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(new DefaultParser().escapeChars(new char[0]).quoteChars(new char[0]))
                .completer(new StringsCompleter(names))
                // It would take ! and backslashes out of values.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.INSERT_TAB, true);
        reader = (history == null ? builder : builder.variable(LineReader.HISTORY_FILE, history)).build();
    }

    static boolean isPossible() throws IOException {
        TerminalProvider system = TerminalProvider.load("jni");
        return system.isSystemStream(SystemStream.Input) && system.isSystemStream(SystemStream.Output);
    }

    @Override
    public @Nullable String next(String prompt) throws IOException {
        if (pasted.isEmpty()) {
            try {
                pasted.addAll(List.of(reader.readLine(prompt.replace("%", "%%")).split("\n", -1)));
            } catch (EndOfFileException e) {
                return null;
            }
        }
        number++;
        String line = pasted.remove();
        if (line.contains("\uFFFD")) {
            throw new IOException("the terminal sent text that is not UTF-8; set it to UTF-8");
        }
        return line;
    }

    @Override
    public int number() {
        return number;
    }

    @Override
    public boolean dropPasted() {
        boolean any = pasted.stream().anyMatch(line -> !line.isBlank());
        pasted.clear();
        return any;
    }

    @Override
    public void close() throws IOException {
        terminal.close();
    }
}
