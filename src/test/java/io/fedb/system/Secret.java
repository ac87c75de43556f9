package io.fedb.system;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * A planted value, with every form in which it could show: as text, in PostgreSQL's binary format on the wire and on
 * disk, and each of those in hex. Every form has at least eight bytes, so none turns up by chance.
 *
 * @param forms bytes, one to a character
 */
record Secret(String type, String text, List<String> forms) {
    private static final int HASH_BITS = 16;

    static Secret word(String text) {
        List<String> forms = new ArrayList<>();
        for (String spelling : List.of(text, text.toUpperCase(Locale.ROOT))) {
            addForms(forms, spelling.getBytes(UTF_8));
        }
        return new Secret("text", text, forms);
    }

    static Secret bytes(byte[] bytes) {
        List<String> forms =
                new ArrayList<>(List.of(Base64.getEncoder().encodeToString(bytes), Arrays.toString(bytes)));
        addForms(forms, bytes);
        return new Secret("bytea", "\\x" + HexFormat.of().formatHex(bytes), forms);
    }

    /** One value of each type whose values are long enough to recognise. */
    static List<Secret> ofEachType(long seed) {
        Random random = new Random(seed);
        long big = random.nextLong(1L << 61, 1L << 62);
        double real = 1000 + random.nextDouble();
        int[] digits = random.ints(5, 1000, 10_000).toArray();
        String decimal = "%d%d%d.%d%d".formatted(digits[0], digits[1], digits[2], digits[3], digits[4]);
        UUID uuid = new UUID(random.nextLong(), random.nextLong());
        long micros = random.nextLong(1L << 45, 1L << 46) * 10 + 1;
        LocalDateTime time = LocalDateTime.of(2000, 1, 1, 0, 0).plus(micros, ChronoUnit.MICROS);
        byte[] bytes = new byte[16];
        random.nextBytes(bytes);
        Secret word = word("secret" + Long.toString(big, 36));
        return List.of(
                word,
                new Secret("varchar(30)", word.text, word.forms),
                new Secret("char(30)", word.text, word.forms),
                of("bigint", "" + big, buffer -> buffer.putLong(big)),
                of("double precision", "" + real, buffer -> buffer.putDouble(real)),
                of("numeric", decimal, buffer -> {
                    for (int digit : digits) {
                        buffer.putShort((short) digit);
                    }
                }),
                of(
                        "uuid",
                        uuid.toString(),
                        buffer -> buffer.put(
                                HexFormat.of().parseHex(uuid.toString().replace("-", "")))),
                of("timestamp", time.toString().replace('T', ' '), buffer -> buffer.putLong(micros)),
                of("bytea", "\\x" + HexFormat.of().formatHex(bytes), buffer -> buffer.put(bytes)));
    }

    /** Those of the secrets that show in the bytes. */
    static List<Secret> foundIn(byte[] bytes, List<Secret> secrets) {
        String haystack = new String(bytes, ISO_8859_1);
        BitSet windows = windows(haystack);
        return secrets.stream()
                .filter(secret ->
                        secret.forms.stream().anyMatch(form -> mayHold(windows, form) && haystack.contains(form)))
                .toList();
    }

    /** A hash of every four bytes in a row. One pass then rules out most forms. */
    private static BitSet windows(String bytes) {
        BitSet hashes = new BitSet(1 << HASH_BITS);
        int window = 0;
        for (int i = 0; i < bytes.length(); i++) {
            window = window << 8 | bytes.charAt(i);
            if (i >= 3) {
                hashes.set(hash(window));
            }
        }
        return hashes;
    }

    private static boolean mayHold(BitSet windows, String form) {
        int window = 0;
        for (int i = 0; i < form.length(); i++) {
            window = window << 8 | form.charAt(i);
            if (i >= 3 && !windows.get(hash(window))) {
                return false;
            }
        }
        return true;
    }

    private static int hash(int window) {
        return (window * 0x9E3779B1) >>> (Integer.SIZE - HASH_BITS);
    }

    String literal() {
        return "'" + text + "'";
    }

    @Override
    public String toString() {
        return type + " " + text;
    }

    private static Secret of(String type, String text, Consumer<ByteBuffer> binary) {
        List<String> forms = new ArrayList<>();
        addForms(forms, text.getBytes(UTF_8));
        for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
            ByteBuffer buffer = ByteBuffer.allocate(16).order(order);
            binary.accept(buffer);
            byte[] bytes = new byte[buffer.flip().remaining()];
            buffer.get(bytes);
            addForms(forms, bytes);
        }
        return new Secret(type, text, forms.stream().distinct().toList());
    }

    private static void addForms(List<String> forms, byte[] bytes) {
        forms.add(new String(bytes, ISO_8859_1));
        forms.add(HexFormat.of().formatHex(bytes));
        forms.add(HexFormat.of().withUpperCase().formatHex(bytes));
    }
}
