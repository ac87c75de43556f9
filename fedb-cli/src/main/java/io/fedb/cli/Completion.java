package io.fedb.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        description = "Prints the script that completes commands and options in bash and zsh.",
        footer = "  fedb completion > ~/.local/share/bash-completion/completions/fedb")
@SuppressWarnings("NullAway.Init") // picocli sets the field.
final class Completion implements Runnable {
    @Spec
    private CommandSpec command;

    @Override
    public void run() {
        command.commandLine()
                .getOut()
                .println(AutoComplete.bash("fedb", command.root().commandLine()));
    }
}
