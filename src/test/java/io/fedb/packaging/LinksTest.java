package io.fedb.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the manual's links whole. */
class LinksTest {
    private static final Path CHECKOUT = Path.of("..", "..");
    private static final Path DOCS = CHECKOUT.resolve("docs");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)\\s]+)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");

    @Test
    void everyLinkLeadsToAFileAndToOneHeadingInIt() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Path page :
                pagesIn(CHECKOUT, DOCS, CHECKOUT.resolve("samples/clinic"), CHECKOUT.resolve("samples/tracks"))) {
            for (String link : find(LINK, page)) {
                if (!resolves(page, link)) {
                    broken.add(page.getFileName() + ": " + link);
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void theReadmeListsEveryPage() throws IOException {
        assertThat(pagesIn(DOCS))
                .extracting(page -> "docs/" + page.getFileName())
                .isNotEmpty()
                .isSubsetOf(find(LINK, CHECKOUT.resolve("README.md")));
    }

    private static boolean resolves(Path page, String link) throws IOException {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        if (!Files.exists(target)) {
            return false;
        }
        return parts.length == 1
                || find(HEADING, target).stream()
                                .filter(heading -> anchor(heading).equals(parts[1]))
                                .count()
                        == 1;
    }

    /** As GitHub makes it. */
    private static String anchor(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
    }

    /** The first group of each match outside the page's code blocks. */
    private static List<String> find(Pattern pattern, Path page) throws IOException {
        String prose = Files.readString(page).replaceAll("(?s)```.*?```", "");
        return pattern.matcher(prose).results().map(found -> found.group(1)).toList();
    }

    private static List<Path> pagesIn(Path... directories) throws IOException {
        List<Path> pages = new ArrayList<>();
        for (Path directory : directories) {
            try (Stream<Path> files = Files.list(directory)) {
                files.filter(file -> file.toString().endsWith(".md")).forEach(pages::add);
            }
        }
        return pages;
    }
}
