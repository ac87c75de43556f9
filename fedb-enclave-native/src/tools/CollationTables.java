import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;

/**
 * Writes the enclave's collation tables as plain data, since an enclave has neither locales nor ICU.
 *
 * <p>The arguments are the file to write, the transform program, and icu4j's jars from oldest to newest.
 */
public final class CollationTables {
    private CollationTables() {}

    public static void main(String[] arguments) throws Exception {
        Path output = Path.of(arguments[0]).toAbsolutePath();
        List<String> jars = List.of(arguments).subList(2, arguments.length);
        List<Callable<String>> tasks = new ArrayList<>();
        tasks.add(() -> GlibcTable.order(Path.of(arguments[1]), output.getParent()));
        tasks.add(() -> fromIcu(jars.get(jars.size() - 1), "simpleCase"));
        jars.forEach(jar -> tasks.add(() -> fromIcu(jar, "release")));
        List<String> tables = new ArrayList<>();
        for (Future<String> table : ForkJoinPool.commonPool().invokeAll(tasks)) {
            tables.add(table.get());
        }
        Files.writeString(output, """
                #include "collation/table.h"

                namespace fedb::collation {
                const Table kGlibcOrder = %s;
                const Table kSimpleCase = %s;
                const IcuRelease kIcuReleases[] = {%s,
                {}};
                }
                """.formatted(
                        tables.get(0), tables.get(1), String.join(",\n", tables.subList(2, tables.size()))));
    }

    /** Each release gets a class loader of its own. */
    private static String fromIcu(String jar, String method) throws Exception {
        URL tools = CollationTables.class.getProtectionDomain().getCodeSource().getLocation();
        URL[] path = {tools, Path.of(jar).toUri().toURL()};
        try (var loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
            return (String) loader.loadClass("IcuTables").getMethod(method).invoke(null);
        }
    }
}
