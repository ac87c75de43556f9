package io.fedb.packaging;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The code blocks of a page, to be followed in order. A block that changes a file names it after its language. */
final class Guide {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w+) ?(\\S*)\n(.*?)^```$");

    private final Queue<MatchResult> blocks;

    Guide(String page) {
        blocks = new ArrayDeque<>(BLOCK.matcher(page).results().toList());
    }

    String next(String language) {
        MatchResult block = blocks.remove();
        assertThat(block.group(1)).as(block.group()).isEqualTo(language);
        return block.group(3);
    }

    /** Makes the changes to files that come next. */
    void edit(Path directory) throws IOException {
        while (!blocks.element().group(2).isEmpty()) {
            MatchResult block = blocks.remove();
            Path file = directory.resolve(block.group(2));
            Files.writeString(
                    file,
                    block.group(1).equals("diff") ? patch(Files.readString(file), block.group(3)) : block.group(3));
        }
    }

    boolean isFinished() {
        return blocks.isEmpty();
    }

    private static String patch(String text, String diff) {
        for (String hunk : diff.split("@@\n", -1)) {
            String before = side(hunk, "+");
            assertThat(text).containsOnlyOnce(before);
            text = text.replace(before, side(hunk, "-"));
        }
        return text;
    }

    private static String side(String hunk, String without) {
        return hunk.lines()
                .filter(line -> !line.startsWith(without))
                .map(line -> line.substring(Math.min(1, line.length())) + "\n")
                .collect(joining());
    }
}
