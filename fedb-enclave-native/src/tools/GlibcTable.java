import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Compiles glibc's en_US.UTF-8 locale, and reads its weights from the sort keys of single characters. */
final class GlibcTable {
    private static final Path SOURCE = Path.of("/usr/share/i18n/locales/iso14651_t1_common");
    private static final String LOCALE = "en_US.UTF-8";
    private static final Pattern CHARACTER = Pattern.compile("<U(\\p{XDigit}+)>");
    private static final Pattern ELEMENT = Pattern.compile("(<U\\p{XDigit}+>) |collating-element \\S+ from \"(.*?)\"");

    /** Of all the keys that are read. The table is only made from the weights that the enclave is tested on. */
    private static final String SHA_256 = "6335114097843e4001bf518aab38979d7ea9d4b11210ee20431506c65491445c";

    private static final String SEPARATOR = "\u0001";
    private static final String ACUTE = "\u0301";
    private static final String GRAVE = "\u0300";

    // At the last level a weight counts for more after an element without one, and more still within an element.
    // Weights are written as UTF-8, so they hold neither of these bytes.
    private static final String SKIPPED = "\u00FE";
    private static final String CONTINUED = "\u00FF";
    private static final Pattern NEXT_WEIGHT = Pattern.compile("(?<!^)(?=[^\\x80-\\xBF])");

    private GlibcTable() {}

    /** An initialiser of a Table. */
    static String order(Path transform, Path directory) throws Exception {
        if (!Files.exists(SOURCE)) {
            throw new IOException(SOURCE + " is missing: install glibc's locale sources (Debian's package `locales`)");
        }
        List<String> elements = elements();
        List<String> texts = new ArrayList<>(List.of(ACUTE));
        elements.forEach(element -> texts.addAll(List.of(element, ACUTE + element + GRAVE)));
        byte[] output = transform(texts, transform, directory);
        String digest =
                HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(output));
        if (!digest.equals(SHA_256)) {
            System.err.println("This C library's " + LOCALE + " is not the one of glibc 2.28 and later (" + digest
                    + "), so this build will refuse to order text by it.");
            return "{}";
        }
        String[] keys = new String(output, ISO_8859_1).split("\0");
        String acute = levels(keys[0])[1];
        Set<Integer> starters = elements.stream()
                .filter(element -> element.codePoints().count() > 1)
                .map(element -> element.codePointAt(0))
                .collect(Collectors.toSet());

        // Each byte of a character that the locale does not list weighs as its first character, U+0001, does.
        TableWriter table = new TableWriter(
                new TableWriter.Entry(TableWriter.BYTEWISE | TableWriter.BACKWARD, 0, 0, levels(keys[1])));
        for (int i = 0; i < elements.size(); i++) {
            String element = elements.get(i);
            // Accents are read backward, so they swap places around an element that is too.
            boolean backward = !levels(keys[2 * i + 2])[1].startsWith(acute);
            int flags = (backward ? TableWriter.BACKWARD : 0)
                    | (starters.contains(element.codePointAt(0)) ? TableWriter.STARTS_CONTRACTION : 0);
            table.put(element, new TableWriter.Entry(flags, 0, 0, levels(keys[2 * i + 1])));
        }
        return table.write();
    }

    /** The characters and contractions that the locale lists, from U+0001 on. */
    private static List<String> elements() throws IOException {
        Set<String> elements = new TreeSet<>();
        for (String line : Files.readAllLines(SOURCE, ISO_8859_1)) {
            Matcher element = ELEMENT.matcher(line);
            if (element.lookingAt()) {
                elements.add(CHARACTER
                        .matcher(element.group(element.group(1) == null ? 2 : 1))
                        .results()
                        .map(name -> Character.toString(Integer.parseInt(name.group(1), 16)))
                        .collect(Collectors.joining()));
            }
        }
        // iso14651_t1 adds the Han characters as a range.
        IntStream.rangeClosed(0x4E00, 0x9FA5).mapToObj(Character::toString).forEach(elements::add);
        elements.remove("\0");
        return List.copyOf(elements);
    }

    /** In a key, 1 parts the levels. In the last it also comes before the weights, as their position. */
    private static String[] levels(String key) {
        String[] levels = Arrays.copyOf((key + SEPARATOR).split(SEPARATOR, 4), 4);
        String last = NEXT_WEIGHT.matcher(levels[3].replace(SEPARATOR, "")).replaceAll(CONTINUED);
        levels[3] = last.isEmpty() ? SKIPPED : last;
        return levels;
    }

    private static byte[] transform(List<String> texts, Path transform, Path directory) throws Exception {
        run(new ProcessBuilder(
                "localedef",
                "-i",
                "en_US",
                "-f",
                "UTF-8",
                directory.resolve(LOCALE).toString()));
        Path input = Files.writeString(directory.resolve("texts"), String.join("\0", texts) + "\0");
        Path output = directory.resolve("keys");
        ProcessBuilder filter = new ProcessBuilder(transform.toString());
        filter.environment().put("LOCPATH", directory.toString());
        filter.environment().put("LC_ALL", LOCALE);
        run(filter.redirectInput(input.toFile()).redirectOutput(output.toFile()));
        return Files.readAllBytes(output);
    }

    private static void run(ProcessBuilder program) throws Exception {
        if (program.redirectError(ProcessBuilder.Redirect.INHERIT).start().waitFor() != 0) {
            throw new IOException(program.command().get(0) + " failed");
        }
    }
}
