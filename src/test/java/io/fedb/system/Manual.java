package io.fedb.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the pages under docs/, for the tests that keep them true. */
final class Manual {
    static final Path DOCS = Path.of("..", "..", "docs");

    private Manual() {}

    /** From a heading, given with its hashes, to the next of its level or above. */
    static String section(String page, String heading) throws IOException {
        String text = Files.readString(DOCS.resolve(page));
        assertThat(text).as(page).contains("\n" + heading + "\n");
        String rest = text.substring(text.indexOf("\n" + heading + "\n") + heading.length() + 1);
        return rest.split("\n#{2," + heading.indexOf(' ') + "} ", 2)[0];
    }

    /** The spans of code that match, in the first column of a section's tables. */
    static List<String> codeIn(String page, String heading, String pattern) throws IOException {
        Pattern span = Pattern.compile("`(" + pattern + ")[^`]*`");
        return section(page, heading)
                .lines()
                .filter(line -> line.startsWith("| "))
                .flatMap(row -> span.matcher(row.split(" \\| ", 2)[0]).results())
                .map(found -> found.group(1))
                .toList();
    }

    /** A section's fenced blocks in one language. */
    static List<String> blocks(String page, String heading, String language) throws IOException {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(section(page, heading))
                .results()
                .map(found -> found.group(1))
                .toList();
    }
}
