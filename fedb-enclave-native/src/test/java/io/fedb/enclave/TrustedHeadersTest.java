package io.fedb.enclave;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the core buildable for SGX on machines that lack the SDK. */
class TrustedHeadersTest {
    private static final Path SOURCES = Path.of("src", "main", "cpp");
    private static final String OUTSIDE_THE_CORE = "(jni|software|sgx)/.*";

    /** The standard headers that the SDK's libc++ and libc are known to have. */
    private static final String AVAILABLE =
            "algorithm|array|atomic|cfloat|climits|cmath|cstddef|cstdint|cstdio|cstdlib|cstring"
                    + "|deque|exception|functional|iterator|limits|list|map|memory|new|numeric|optional|queue|set|string|string_view"
                    + "|tuple|type_traits|unordered_map|unordered_set|utility|variant|vector";

    private static final Pattern UNAVAILABLE = Pattern.compile(
            "#include <(?!(" + AVAILABLE + ")>).*|#include \"" + OUTSIDE_THE_CORE + "|\\bthread_local\\b");

    @Test
    void theCoreUsesOnlyWhatAnEnclaveHas() throws IOException {
        List<Path> core;
        try (Stream<Path> files = Files.walk(SOURCES)) {
            core = files.filter(Files::isRegularFile)
                    .filter(file -> !SOURCES.relativize(file).toString().matches(OUTSIDE_THE_CORE))
                    .toList();
        }
        assertThat(core).contains(SOURCES.resolve("enclave/boundary.cc"));
        for (Path file : core) {
            assertThat(UNAVAILABLE.matcher(Files.readString(file)).results().map(found -> found.group()))
                    .as("%s", file)
                    .isEmpty();
        }
    }
}
