package io.fedb.system;

import static java.lang.String.CASE_INSENSITIVE_ORDER;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.cli.Fedb;
import io.fedb.server.Setting;
import io.fedb.server.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Keeps docs/reference.md true. With {@code -Dfedb.rewrite=true} it first writes the commands' part anew. */
class ReferenceTest {
    private static final String PAGE = "reference.md";
    private static final String GENERATED = "## Exit codes\n";

    private final CommandSpec fedb = Fedb.commandLine().getCommandSpec();
    private final List<CommandSpec> commands = leaves(fedb).toList();

    @Test
    void hasEveryCommandAndOption() throws IOException {
        Path page = Manual.DOCS.resolve(PAGE);
        String text = Files.readString(page);
        String expected = text.substring(0, text.indexOf(GENERATED)) + GENERATED + exitCodes() + commands();
        if (Boolean.getBoolean("fedb.rewrite")) {
            Files.writeString(page, expected);
        }
        assertThat(page).as("%s; -Dfedb.rewrite=true updates it", PAGE).hasContent(expected);
    }

    @Test
    void hasEverySettingWithItsVariableAndDefault() throws IOException {
        assertThat(Manual.codeIn(PAGE, "## Settings", "\\w+"))
                .containsExactlyInAnyOrderElementsOf(
                        Settings.ALL.stream().map(Setting::name).toList());
        String section = Manual.section(PAGE, "## Settings");
        for (Setting<?> setting : Settings.ALL) {
            String start = "| `" + setting.name() + "` | `" + setting.variable() + "` | ";
            assertThat(section).contains(start);
            String fallback = section.substring(section.indexOf(start) + start.length());
            if (fallback.startsWith("`")) {
                assertThat(setting.parser().apply(fallback.split("`", 3)[1]))
                        .as(setting.name())
                        .isEqualTo(setting.fallback());
            }
        }
    }

    @Test
    void everyCommandHasExamplesOfItsOwnOptionsAndCompletes() {
        String completion = Ran.fedb("completion").exitedWith(0);
        for (CommandSpec command : commands) {
            String name = command.qualifiedName();
            String help = Ran.fedb((Object[]) (name.substring("fedb ".length()) + " --help").split(" "))
                    .exitedWith(0);
            assertThat(help).containsSubsequence("Usage: " + name, "Examples:", name);
            assertThat(completion).contains("_picocli_" + name.replace(' ', '_').replace("-", ""));
            for (String example : command.usageMessage().footer()) {
                assertThat(Stream.of(example.split(" ")).filter(word -> word.startsWith("--")))
                        .as(example)
                        .isSubsetOf(command.optionsMap().keySet());
            }
        }
    }

    private String exitCodes() {
        StringBuilder table = new StringBuilder("\n| Code | Meaning |\n|---|---|\n");
        fedb.usageMessage().exitCodeList().forEach((code, meaning) -> table.append(row(code, meaning)));
        return table.toString();
    }

    private String commands() {
        StringBuilder text = new StringBuilder("""

                ## Commands

                Each also takes `--help`, which gives examples, `--version`, and `--stack-trace`. `--database` and `--url` can be left
                out only where they have a default.

                | Command | Does |
                |---|---|
                """);
        for (CommandSpec command : commands) {
            String synopsis = arguments(command)
                    .map(argument -> " " + (isNeeded(argument) ? usage(argument) : "[" + usage(argument) + "]"))
                    .collect(joining());
            text.append(row(
                    "`" + command.qualifiedName() + synopsis + "`",
                    String.join(" ", command.usageMessage().description())));
        }
        return text + options();
    }

    /** Each option once, in alphabetical order, or once for each meaning if commands differ on it. */
    private String options() {
        Map<String, Map<String, List<String>>> users =
                new TreeMap<>(comparing((String name) -> name.replaceAll("^`-\\w`, |\\W", ""), CASE_INSENSITIVE_ORDER));
        for (CommandSpec command : commands) {
            arguments(command)
                    .forEach(argument -> users.computeIfAbsent(name(argument), name -> new LinkedHashMap<>())
                            .computeIfAbsent(String.join(" ", argument.description()), meaning -> new ArrayList<>())
                            .add(command.qualifiedName().substring("fedb ".length())));
        }
        StringBuilder table = new StringBuilder("\n| Option | Of | Meaning |\n|---|---|---|\n");
        users.forEach((name, meanings) ->
                meanings.forEach((meaning, of) -> table.append(row(name + " | " + String.join(", ", of), meaning))));
        return table.toString();
    }

    private static Stream<CommandSpec> leaves(CommandSpec command) {
        return command.subcommands().isEmpty()
                ? Stream.of(command).filter(leaf -> !(leaf.userObject() instanceof HelpCommand))
                : command.subcommands().values().stream()
                        .distinct()
                        .map(CommandLine::getCommandSpec)
                        .flatMap(ReferenceTest::leaves);
    }

    private static Stream<ArgSpec> arguments(CommandSpec command) {
        return command.args().stream()
                .filter(argument -> !argument.hidden() && !argument.inherited())
                .filter(argument ->
                        !(argument instanceof OptionSpec option && (option.usageHelp() || option.versionHelp())));
    }

    /** One that has a default in the environment counts as optional, whether or not that is set here. */
    private static boolean isNeeded(ArgSpec argument) {
        return argument.required()
                && argument.group() == null
                && !String.join(" ", argument.description()).contains("Default:");
    }

    private static String usage(ArgSpec argument) {
        return argument instanceof OptionSpec option
                ? option.longestName() + (option.arity().max() > 0 ? " " + option.paramLabel() : "")
                : argument.paramLabel() + (argument.isMultiValue() ? "..." : "");
    }

    private static String name(ArgSpec argument) {
        String alias = argument instanceof OptionSpec option && option.names().length > 1
                ? "`" + option.shortestName() + "`, "
                : "";
        return alias + "`" + usage(argument) + "`";
    }

    private static String row(String name, String meaning) {
        return "| " + name + " | " + meaning.replace("|", "\\|") + " |\n";
    }
}
